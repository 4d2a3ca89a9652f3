"""A rush of code submissions on gunicorn, PostgreSQL and Redis. With `--full`, all 2,000 students submit."""

import sys

from benchmarks.figures import Figure, report
from tests.support.stack import Stack


def measure(students: int = 200, submissions: int = 600, item: str = "code-cluster-trial") -> list[Figure]:
    with Stack() as stack:
        from benchmarks.deadline_night import Night, percentile_95

        seen = Night(stack, students, item).rush(submissions, at_once=False)
    failed = submissions - seen.right + sum(page.status != 200 for page in seen.pages)
    return [
        Figure(f"Marking a rush of {submissions:,} to {item}, over the fits with no grader",
               seen.marked_a_minute / seen.bare_a_minute, at_least=0.5, detail=seen.detail),
        Figure("A student's assignment page meanwhile, 95th percentile", percentile_95(seen.pages), "ms", at_most=250,
               detail=f"of {len(seen.pages)}"),
        Figure("An acknowledgement meanwhile, 95th percentile", percentile_95(seen.acknowledgements), "ms"),
        Figure("Submissions not marked right, and pages that failed", failed, "", at_most=0),
    ]  # fmt: skip


if __name__ == "__main__":
    report(measure(2000, 2000) if "--full" in sys.argv else measure())
