"""The marks of the insight plots, as inline SVG that the page's own styles colour.

Each is hidden from screen readers, as its numbers stand beside it or in a table below.
"""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from grading.insight.findings import Estimate
from grading.insight.mistakes import MistakePeriod, MistakeTally

register = template.Library()

_GRID = format_html_join("", '<line class="rule" x1="{0}%" x2="{0}%" y2="100%"/>', ((x,) for x in range(0, 101, 25)))
FEW_ANSWERS = 10


def _svg(kind: str, *marks: str) -> SafeString:
    return format_html('<svg class="{}" aria-hidden="true">{}</svg>', kind, format_html_join("", "{}", zip(marks)))


def _at(share: float) -> str:
    return f"{100 * share:.1f}%"


@register.filter
def whole_percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def signed(value: float, scale: int = 1) -> str:
    """A correlation to two places or, with a scale of 100, a difference in whole percentage points."""
    return f"{value * scale:+z.{2 if scale == 1 else 0}f}".replace("-", "−")


@register.simple_tag
def bar(count: int, out_of: int, solid: int | None = None) -> SafeString:
    """A share from 0 to 100%. With `solid`, only that many are filled in."""
    rectangle = '<rect class="{}" y="20%" height="60%" width="{}"/>'
    filled = format_html(rectangle, "solid", _at((count if solid is None else solid) / out_of))
    return _svg("strip", _GRID, format_html(rectangle, "hollow", _at(count / out_of)), filled)


@register.simple_tag
def interval(estimate: Estimate | None, lowest: int = 0, flagged: object = False) -> SafeString:
    """A point and its interval, on a scale from `lowest` (0 or -1) to 1. A flagged point is a square."""
    zero = format_html('<line class="zero" x1="{0}" x2="{0}" y2="100%"/>', "50%") if lowest else ""
    if estimate is None:
        return _svg("strip", _GRID, zero)
    low, value, high = (_at((x - lowest) / (1 - lowest)) for x in (estimate.low, estimate.value, estimate.high))
    square = '<rect class="solid" x="{}" y="50%" width="12" height="12" transform="translate(-6 -6)"/>'
    point = format_html(square if flagged else '<circle class="solid" cx="{}" cy="50%" r="5"/>', value)
    reach = format_html('<line class="reach" x1="{}" x2="{}" y1="50%" y2="50%"/>', low, high)
    return _svg("strip flagged" if flagged else "strip", _GRID, zero, reach, point)


@register.simple_tag
def highest_rate(mistakes: Sequence[MistakeTally] | MistakeTally) -> float:
    """The top of a scale that these share: a round number that holds every period with enough answers."""
    periods = [p for one in ([mistakes] if isinstance(mistakes, MistakeTally) else mistakes) for p in one.over_time]
    periods = [period for period in periods if period.out_of >= FEW_ANSWERS] or periods
    most = max((period.answers / period.out_of for period in periods if period.out_of), default=0)
    return next(top for top in (0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1) if top >= most)


@register.simple_tag
def columns(periods: Sequence[MistakePeriod], top: float) -> SafeString:
    """A column for each period with answers, hollow where they were few. A period with none has no mark."""
    width, marks = 1 / len(periods), []
    for at, period in enumerate(periods):
        if period.out_of:
            height = max(min(period.answers / period.out_of / top, 1), 0.015)
            marks.append(
                format_html(
                    '<rect class="{}" x="{}" width="{}" y="{}" height="{}"><title>{}: {} of {}</title></rect>',
                    "solid" if period.out_of >= FEW_ANSWERS else "hollow",
                    *map(_at, ((at + 0.15) * width, 0.7 * width, 1 - height, height)),
                    *(f"{period.start:%-d %b}", period.answers, period.out_of),
                )
            )
    return _svg("columns", *marks)
