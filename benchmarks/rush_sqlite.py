"""200 simultaneous code submissions on the default set-up: SQLite, and a queue in the data folder."""

from benchmarks.figures import Figure, report
from tests.support.stack import Stack

AT_ONCE = 200


def measure() -> list[Figure]:
    with Stack(servers=False) as stack:
        from benchmarks.deadline_night import Night

        seen = Night(stack, AT_ONCE).rush(AT_ONCE, at_once=True)
        locked = sum(log.count("OperationalError") for log in stack.logs().values())
    return [
        Figure(f"Marking {AT_ONCE} simultaneous submissions on SQLite, over the fits with no grader",
               seen.marked_a_minute / seen.bare_a_minute, at_least=0.5, detail=seen.detail),
        Figure("The slowest acknowledgement", max(reply.seconds for reply in seen.acknowledgements), "s"),
        Figure("Submissions refused or not marked right", AT_ONCE - seen.right, "", at_most=0),
        Figure("Database errors in the logs, such as “database is locked”", locked, "", at_most=0),
    ]  # fmt: skip


if __name__ == "__main__":
    report(measure())
