"""A measured figure, its target, and how both are printed."""

import resource
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def is_met(self) -> bool:
        too_low = self.at_least is not None and not self.value >= self.at_least
        too_high = self.at_most is not None and not self.value <= self.at_most
        return not (too_low or too_high)

    def __str__(self) -> str:
        bounds = [
            f"{sign} {bound:g}" for sign, bound in (("≥", self.at_least), ("≤", self.at_most)) if bound is not None
        ]
        target = f" (target {', '.join(bounds)}: {'met' if self.is_met else 'MISSED'})" if bounds else ""
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"{self.name}: {value} {self.unit}{target}  {self.detail}".rstrip()


def cpu_seconds(work: Callable[[], object]) -> float:
    """CPU time of this process, and of the children that it waits for, while the work is done."""

    def used() -> float:
        return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))

    before = used()
    work()
    return used() - before


def report(figures: Iterable[Figure]) -> None:
    """Print each figure, and fail if any misses its target."""
    measured = list(figures)
    print(*measured, sep="\n", flush=True)
    if not all(figure.is_met for figure in measured):
        sys.exit(1)
