"""A typed submission against a bare authenticated request that inserts one row, and a class's scores against reading
its marks. On a throwaway SQLite, or on NESTMARK_TEST_DATABASE_URL."""

import json
import os
import statistics
import time
from collections.abc import Callable
from io import BytesIO
from typing import Any

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report

ITEM = "icc-and-design-effect"
ROUNDS = 10


def _poster(token: str) -> Callable[[str, dict[str, Any]], float]:
    """Times a request through the whole WSGI stack, with none of the test client's work counted."""
    from django.core.wsgi import get_wsgi_application
    from django.test import RequestFactory

    application = get_wsgi_application()
    factory = RequestFactory(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})

    def post(path: str, body: dict[str, Any]) -> float:
        environ, statuses = factory.post(path, json.dumps(body), "application/json").environ, list[str]()
        environ["wsgi.input"] = BytesIO(json.dumps(body).encode())
        started = time.perf_counter()
        application(environ, lambda status, _: statuses.append(status)).close()  # type: ignore[arg-type]
        took = time.perf_counter() - started
        assert statuses == ["201 Created"], statuses
        return took

    return post


def _submitting() -> list[Figure]:
    from django.urls import path
    from rest_framework.decorators import api_view
    from rest_framework.response import Response

    from accounts.tokens import issue_token
    from grading.models import Notice
    from nestmark import urls
    from tests.support.courses import make_assignment, make_class
    from tests.support.grading import open_question, right_answers

    @api_view(["POST"])
    def insert_one(request: Any, question_id: int) -> Response:
        return Response({"id": Notice.objects.create(question_id=question_id, text=request.data["text"]).pk}, 201)

    urls.urlpatterns.append(path("api/v1/bare/<int:question_id>/", insert_one))
    room = make_class(students=10)
    assignment = make_assignment(room.course, ITEM, attempt_limit=100)
    times: dict[str, list[float]] = {"bare": [], "one": [], "right": [], "all": []}
    for student in room.students:
        question, post = open_question(assignment, student), _poster(issue_token(student.user, "benchmark"))
        right = right_answers(question)
        parts, url = list(right), f"/api/v1/questions/{question.pk}/submissions/"
        for n in range(ROUNDS):
            times["bare"].append(post(f"/api/v1/bare/{question.pk}/", {"text": "0.31"}))
            times["one"].append(post(url, {"answers": {parts[0]: f"0.{10 + n}"}}))
            times["right"].append(post(url, {"answers": right}))
            times["all"].append(post(url, {"answers": dict.fromkeys(parts, f"0.{50 + n}")}))
    bare, one, all_right, every = (statistics.median(taken) for taken in times.values())
    return [
        Figure("A typed answer, over a bare insert", one / bare, at_most=4,
               detail=f"{one * 1000:.1f} ms against {bare * 1000:.1f} ms"),
        Figure(f"{len(parts)} right answers in one submission, over a bare insert", all_right / bare, at_most=4,
               detail=f"{all_right * 1000:.1f} ms"),
        Figure(f"{len(parts)} wrong answers, each tried for follow-through, over a bare insert", every / bare,
               at_most=4, detail=f"{every * 1000:.1f} ms"),
    ]  # fmt: skip


def _scoring() -> list[Figure]:
    from benchmarks.large_class import STUDENTS, SUBMISSIONS_EACH, large_class
    from grading.models import Mark
    from grading.scoring.totals import assignment_scores

    room, assignments = large_class()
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
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    from django.conf import settings

    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    django.setup()
    call_command("migrate", verbosity=0)
    return _submitting() + _scoring()


if __name__ == "__main__":
    report(measure())
