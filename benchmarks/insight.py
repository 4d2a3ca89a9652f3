"""How often insight finds what was planted in a simulated class, and how often it flags a class with nothing."""

from collections import Counter
from functools import partial

import numpy as np

from benchmarks.figures import Figure, cpu_seconds, report
from grading.insight.statistics.analysis import analyse
from tests.support.simulated_classes import PLANTS, findings_in, flags_in, is_found, simulate

# Seeds that the tests do not use.
FIRST_SEED = 10_000
PLAIN_CLASSES = {12: 150, 30: 300, 100: 200, 400: 40}
PLANTED_CLASSES, PLANTED_SIZE = 40, 100


def false_alarms(size: int, classes: int) -> Figure:
    flagged = [flags_in(findings_in(FIRST_SEED + seed, size)) for seed in range(classes)]
    by_kind = Counter(kind for flags in flagged for kind, found in flags.items() if found)
    share = 100 * sum(any(flags.values()) for flags in flagged) / classes
    detail = f"of {classes} classes: " + ", ".join(f"{kind} {by_kind[kind]}" for kind in flagged[0])
    return Figure(f"Classes of {size} with nothing planted and any flag", share, "%", at_most=5, detail=detail)


def found(plant: str) -> Figure:
    seeds = range(FIRST_SEED, FIRST_SEED + PLANTED_CLASSES)
    share = 100 * sum(is_found(findings_in(seed, PLANTED_SIZE, plant), plant) for seed in seeds) / PLANTED_CLASSES
    detail = f"of {PLANTED_CLASSES} classes of {PLANTED_SIZE}"
    return Figure(f"Planted {plant} found", share, "%", at_least=80, detail=detail)


def growth() -> Figure:
    classes = {size: simulate(np.random.default_rng(size), size) for size in (200, 2000)}
    small, large = (min(cpu_seconds(partial(analyse, work, size)) for _ in range(3)) for size, work in classes.items())
    detail = f"{small * 1000:.0f} ms and {large * 1000:.0f} ms for five questions"
    return Figure("Analysis of 2,000 students against 200", large / small, at_most=12, detail=detail)


def measure() -> list[Figure]:
    return [*(false_alarms(*plain) for plain in PLAIN_CLASSES.items()), *map(found, PLANTS), growth()]


if __name__ == "__main__":
    report(measure())
