"""The review queue and the marking screen in a course of 200,000 submissions, against one of 2,000."""

import os
import time
from statistics import median
from typing import Any

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.figures import Figure, report

ASSIGNMENTS, ATTEMPTS = 20, 10
SMALL, LARGE = 10, 1000
APART = 1000


def _copy_first_students_work(first: int, last: int, enrolment_before: int) -> None:
    """Copy number n of a row has the id n * APART + id, and so has each row that it points at."""
    from courses.models import Allocation
    from grading.models import Answer, Mark, Question, Submission

    moved = ("id", "allocation_id", "question_id", "submission_id", "answer_id")
    copies = f"WITH RECURSIVE copies(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM copies WHERE n < {last})"
    with connection.cursor() as cursor:
        for model in (Allocation, Question, Submission, Answer, Mark):
            table, columns = model._meta.db_table, [f'"{field.column}"' for field in model._meta.fields]
            values = {f'"{name}"': f'n * {APART} + "{name}"' for name in moved}
            values['"enrolment_id"'] = f"n + {enrolment_before}"
            chosen = ", ".join(values.get(column, column) for column in columns)
            cursor.execute(
                f"{copies} INSERT INTO {table} ({', '.join(columns)}) "
                f"SELECT {chosen} FROM copies, {table} WHERE id < {APART} ORDER BY n, id"
            )


def measure() -> list[Figure]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    call_command("migrate", verbosity=0)

    from django.test import Client, override_settings

    from accounts.models import User
    from courses.models import Enrolment
    from tests.support.bank import make_version
    from tests.support.courses import make_assignment, make_class
    from tests.support.grading import given, open_question
    from tests.support.review import EXPLAIN, answered

    room, version = make_class(students=1), make_version(EXPLAIN)
    student = room.students[0]
    for number in range(ASSIGNMENTS):
        homework = make_assignment(room.course, version, attempt_limit=None)
        slip = answered(homework, student, total=given(open_question(homework, student)))
        for attempt in range(ATTEMPTS - 2):
            answered(homework, student, total=attempt)
        essay = answered(homework, student, **({"why": "They share a clinic."} if number >= 17 else {"total": 9}))
    users = User.objects.bulk_create(User(username=f"student-{n}") for n in range(1, LARGE))
    Enrolment.objects.bulk_create(Enrolment(course=room.course, user=user, name=user.username) for user in users)

    client, queue = Client(), f"/courses/{room.course.pk}/review/"
    client.force_login(room.ta.user)
    item = slip.question.assignment_item_id
    pages = {
        "What needs a person (3,000 essays)": queue,
        "The queue of everything": f"{queue}?show=all",
        "One assignment's answers": f"{queue}?show=all&assignment={homework.pk}",
        "One student's answers": f"{queue}?student={student.pk}",
        "Answers with one mistake": f"{queue}?mistake=variance-ratio",
        "A filter that matches nothing": f"{queue}?outcome=partial",
        "The queue by API": f"/api/v1{queue}",
        "The marking screen": f"/answers/{essay.pk}/?show=needs&item={item}&part=why",
        "Finding the next answer": f"{queue}open/?show=needs&after={essay.pk}",
        "The preview of marking together": f"{queue}together/?item={item}&part=total&mistake=variance-ratio",
    }

    def milliseconds(path: str) -> float:
        before = time.process_time()
        reply: Any = client.get(path)
        assert reply.status_code in (200, 302), path
        return 1000 * (time.process_time() - before)

    timings = []
    with override_settings(ALLOWED_HOSTS=["testserver"]):
        for first, last in ((1, SMALL - 1), (SMALL, LARGE - 1)):
            _copy_first_students_work(first, last, student.pk)
            timings.append({name: median([milliseconds(path) for _ in range(7)][2:]) for name, path in pages.items()})
    small, large = timings
    return [
        Figure(f"{name}, at 200,000 submissions", large[name], "ms", at_most=300, detail=f"{small[name]:.0f} at 2,000")
        for name in pages
    ]


if __name__ == "__main__":
    report(measure())
