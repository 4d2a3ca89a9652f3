"""The rush, to an item that fits random slopes. Its fits take longer, and what Nestmark adds stays the same."""

from benchmarks import rush
from benchmarks.figures import Figure, report


def measure() -> list[Figure]:
    return rush.measure(100, 300, "code-variance-over-time")


if __name__ == "__main__":
    report(measure())
