"""How a part's key is spread over variants, as a small histogram."""

from collections import Counter
from dataclasses import dataclass

from question_bank.variants.report import Report, Spread

BARS = 16
HEIGHT = 32


@dataclass(frozen=True)
class Histogram:
    """Numeric keys are binned from `least` to `most`; others are counted, commonest first."""

    spread: Spread
    heights: list[int]
    least: str = ""
    most: str = ""


def histograms_of(report: Report) -> list[Histogram]:
    return [_histogram(spread) for spread in report.spreads]


def _histogram(spread: Spread) -> Histogram:
    try:
        values = sorted(map(float, spread.keys))
        width = values[-1] - values[0] or 1
        bins = Counter(min(int((value - values[0]) / width * BARS), BARS - 1) for value in values)
    except ValueError:
        return Histogram(spread, _heights([count for _, count in Counter(spread.keys).most_common(BARS)]))
    return Histogram(spread, _heights([bins[bar] for bar in range(BARS)]), f"{values[0]:g}", f"{values[-1]:g}")


def _heights(counts: list[int]) -> list[int]:
    return [-(-count * HEIGHT // max(counts)) for count in counts]
