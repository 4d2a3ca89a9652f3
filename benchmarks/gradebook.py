"""A large class's gradebook against reading its marks, and a regrade against judging. On a throwaway SQLite."""

import os
from typing import Any

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report
from benchmarks.other_processes import cpu_seconds_with_bounded

REGRADED = 200


def _gradebook() -> list[Figure]:
    from django.test import Client

    from benchmarks.large_class import large_class
    from grading.models import Mark
    from tests.support.stand_in_worker import stand_in_worker

    room, assignments = large_class()
    client, url = Client(headers={"Host": "localhost"}), f"/courses/{room.course.pk}/gradebook/"
    client.force_login(room.instructor.user)
    everything = {f"include-{assignment.pk}": "on" for assignment in assignments} | {"remember": "on"}

    def timed(path: str, data: Any = None) -> float:
        """An export is followed to its file, with the workers' share of the work."""

        def ask() -> None:
            reply = client.post(path, data) if data else client.get(path)
            if data:
                run_tasks()
                reply = client.get(f"{reply['Location']}file/")
            assert reply.status_code == 200 and b"<progress" not in reply.content

        with stand_in_worker() as run_tasks:
            return cpu_seconds(ask)

    marks = Mark.objects.values_list("answer__question", "answer__part", "answer__arrived_at", "outcome", "credit")
    reading = cpu_seconds(lambda: list(marks))
    timed(f"{url}?page=2")
    took = {
        "A page of the gradebook, first time": (timed(url), 0.5),
        "A page of the gradebook, again": (timed(url), 0.25),
        "Exporting 2,000 students as CSV, first time": (timed(f"{url}export/?shape=csv", everything), 8),
        "Exporting them for Canvas, again": (timed(f"{url}export/?shape=canvas", everything), 1.5),
        "Exporting them as a workbook, again": (timed(f"{url}export/?shape=xlsx", everything), 5),
        "Finding who changed since the export": (timed(f"{url}?show=changed"), 1.5),
    }
    return [
        Figure(f"{name}, over reading all 200,000 marks", seconds / reading, at_most=most, detail=f"{seconds:.2f} s")
        for name, (seconds, most) in took.items()
    ]


def _regrade() -> list[Figure]:
    from grading.regrade import jobs, proposals
    from grading.regrade.editing import Edit, PartEdit
    from grading.regrade.reports import Report
    from tests.support.bank import bundled_source
    from tests.support.courses import make_assignment, make_class
    from tests.support.grading import answer, open_question, right_answers

    room = make_class(students=REGRADED)
    miskeyed = bundled_source("icc-and-design-effect").replace("key: N / deff", "key: N / deff / 2")
    assignment = make_assignment(room.course, miskeyed)
    questions = [open_question(assignment, student) for student in room.students]
    typed = [right_answers(question) for question in questions]

    def submit() -> None:
        for question, right in zip(questions, typed, strict=True):
            for factor in (3, 2, 5):
                answer(question, **right | {"effective": f"{factor * float(right['effective']):.2f}"})

    submitting = cpu_seconds(submit)
    user, edit = room.instructor.user, Edit({"effective": PartEdit(key="N / deff")})
    proposal = proposals.propose(user, assignment.items.get(), edit)

    def work(step: Any) -> None:
        assert proposal.job
        for unit in proposal.job.units.all():
            step(proposal.job, unit.work)
        proposal.job.status = "done"
        proposal.job.save()

    previewing = cpu_seconds_with_bounded(lambda: work(jobs.preview_some))
    proposals.apply(user, proposal)
    applying = cpu_seconds_with_bounded(lambda: work(jobs.correct_some))
    assert Report(proposal).counts["rise"] > REGRADED / 4
    detail = f"{1000 * previewing / REGRADED:.0f} ms a student to preview, {1000 * applying / REGRADED:.0f} ms to apply"
    return [
        Figure("A regrade, over taking its answers", (previewing + applying) / submitting, at_most=2, detail=detail)
    ]


def measure() -> list[Figure]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    return _regrade() + _gradebook()


if __name__ == "__main__":
    report(measure())
