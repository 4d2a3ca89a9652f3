"""Insight in a class of 2,000 with 200,000 submissions, against reading its marks. On a throwaway SQLite."""

import os
from functools import partial

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report


def measure() -> list[Figure]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test import Client

    from benchmarks.large_class import large_class
    from grading.insight.reports import work_out
    from grading.models import Mark

    room, assignments = large_class()
    client = Client(headers={"Host": "localhost"})
    client.force_login(room.instructor.user)

    def fetch(url: str) -> None:
        assert client.get(url).status_code == 200

    marks = Mark.objects.values_list("answer__question", "answer__part", "answer__arrived_at", "outcome", "credit")
    reading = cpu_seconds(lambda: list(marks))
    work_out(room.instructor, assignments[0].pk)
    one = cpu_seconds(partial(work_out, room.instructor, assignments[1].pk))
    took = {"A worker's analysis of one of the 20 assignments": (one, 1.0)}
    for assignment in assignments[2:]:
        work_out(room.instructor, assignment.pk)
    course, first = f"/courses/{room.course.pk}/insight/", f"/assignments/{assignments[0].pk}/insight/"
    pattern = client.get(f"/api/v1{first}").json()["wrong_answers"][0]["id"]
    urls = {
        "The course's page": course,
        "The course in the API": f"/api/v1{course}",
        "An assignment's parts": first,
        "The 2,000 students who gave one answer": f"{first}wrong-answers/{pattern}/",
    }
    took |= {name: (min(cpu_seconds(partial(fetch, url)) for _ in range(3)), 0.15) for name, url in urls.items()}
    return [
        Figure(f"{name}, over reading all 200,000 marks", seconds / reading, at_most=most, detail=f"{seconds:.2f} s")
        for name, (seconds, most) in took.items()
    ]


if __name__ == "__main__":
    report(measure())
