"""A typed submission against a bare authenticated request that inserts one row, and a class's scores against reading
its marks. On gunicorn and PostgreSQL, in the large class."""

import statistics
import sys
from typing import Any

from benchmarks.figures import Figure, cpu_seconds, report
from tests.support.stack import Stack, token_headers

ITEM = "icc-and-design-effect"
SUBMITTERS, ROUNDS = 30, 5


def _submitting(stack: Stack, students: list[Any], assignment: Any) -> list[Figure]:
    from tests.support.grading import open_question, right_answers

    times: dict[str, list[float]] = {"bare": [], "one": [], "right": [], "all": []}

    def post(kind: str, path: str, body: dict[str, Any]) -> None:
        reply = stack.call("POST", path, headers, body)
        assert reply.status == 201, reply
        times[kind].append(reply.seconds)

    for student in students:
        question, headers = open_question(assignment, student), token_headers(student.user)
        right = right_answers(question)
        parts, url = list(right), f"/api/v1/questions/{question.pk}/submissions/"
        for n in range(ROUNDS):
            post("bare", f"/api/v1/bare/{question.pk}/", {"text": "0.31"})
            post("one", url, {"answers": {parts[0]: f"0.{10 + n}"}})
            post("right", url, {"answers": right})
            post("all", url, {"answers": dict.fromkeys(parts, f"0.{50 + n}")})
    bare, one, all_right, every = (statistics.median(taken) for taken in times.values())
    return [
        Figure("A typed answer, over a bare insert", one / bare, at_most=4,
               detail=f"{one * 1000:.1f} ms against {bare * 1000:.1f} ms"),
        Figure(f"{len(parts)} right answers in one submission, over a bare insert", all_right / bare, at_most=4,
               detail=f"{all_right * 1000:.1f} ms"),
        Figure(f"{len(parts)} wrong answers, each tried for follow-through, over a bare insert", every / bare,
               at_most=4, detail=f"{every * 1000:.1f} ms"),
    ]  # fmt: skip


def _scoring(room: Any, assignments: list[Any]) -> list[Figure]:
    from benchmarks.large_class import STUDENTS, SUBMISSIONS_EACH
    from grading.models import Mark
    from grading.scoring.totals import assignment_scores

    everyone = room.students
    marks = Mark.objects.values_list("answer__question", "answer__part", "answer__arrived_at", "outcome", "credit")
    reading = cpu_seconds(lambda: list(marks))
    few = cpu_seconds(lambda: assignment_scores(assignments, everyone[: STUDENTS // 10]))
    scores: list[Any] = []
    many = cpu_seconds(lambda: scores.extend(assignment_scores(assignments, everyone).values()))
    assert {score.points for score in scores} == {1}
    return [
        Figure(f"Scoring {STUDENTS:,} students' {STUDENTS * SUBMISSIONS_EACH:,} submissions, over reading their marks",
               many / reading, at_most=5, detail=f"{many:.1f} s"),
        Figure(f"Scoring {STUDENTS:,} students, over {STUDENTS // 10}", many / few, at_most=13),
    ]  # fmt: skip


def measure() -> list[Figure]:
    with Stack() as stack:
        from benchmarks.large_class import STUDENTS, grow, large_class
        from tests.support.courses import make_assignment

        stack.start_web(program=[sys.executable, "-m", "benchmarks.bare_insert"])
        room, assignments = large_class(1)
        homework = make_assignment(room.course, ITEM, attempt_limit=100)
        homework.items.get().allocations.all().delete()
        grow(room, STUDENTS)
        stack.wait_until_ready()
        return _submitting(stack, room.students[-SUBMITTERS:], homework) + _scoring(room, assignments)


if __name__ == "__main__":
    report(measure())
