"""Looking for scores to send to a platform, and exporting variants, against their floors. On a throwaway SQLite."""

import os

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report

EXPORTED = 100


def _scores() -> list[Figure]:
    from benchmarks.large_class import large_class
    from grading.models import Mark, Question
    from grading.work import lock
    from lms import tasks
    from lms.models import Column, Delivery, Identity, Member, Platform
    from lms.scores.finding import refresh

    room, assignments = large_class()
    platform = Platform.objects.create(name="Platform")
    link = platform.links.create(course=room.course, context_id="1")
    identities = Identity.objects.bulk_create(
        Identity(platform=platform, subject=str(seat.pk), user_id=seat.user_id) for seat in room.students
    )
    Member.objects.bulk_create(
        Member(link=link, identity=identity, enrolment=seat, role=seat.role)
        for identity, seat in zip(identities, room.students, strict=True)
    )
    column: Column = link.columns.create(url="1", assignment=assignments[0])

    def fill() -> None:
        while refresh(column):
            pass

    marks = Mark.objects.values_list("answer__question", "answer__part", "answer__arrived_at", "outcome", "credit")
    reading, first = cpu_seconds(lambda: list(marks)), cpu_seconds(fill)
    assert Delivery.objects.filter(points=1).count() == len(room.students)
    Delivery.objects.update(due_at=None)
    quiet = min(cpu_seconds(lambda: refresh(column)) for _ in range(3))
    for question_id in Question.objects.filter(assignment=assignments[0]).values_list("pk", flat=True)[:20]:
        lock(question_id)
    busy = cpu_seconds(lambda: refresh(column))
    Column.objects.update(assignment=None)
    sweep = min(cpu_seconds(tasks.ring_for_scores) for _ in range(3))
    took = {
        "Finding all 2,000 scores of a column": (first, 1),
        "Finding that none has changed": (quiet, 0.05),
        "Finding the 20 that have": (busy, 0.1),
        "The sweep's own share": (sweep, 0.01),
    }
    return [
        Figure(f"{name}, over reading all 200,000 marks", seconds / reading, at_most=most, detail=f"{seconds:.3f} s")
        for name, (seconds, most) in took.items()
    ]


def _exports() -> list[Figure]:
    from lms.exports.formats import FORMATS
    from question_bank.format.folder import bundled_item
    from question_bank.variants.certification import certify_many

    item = bundled_item("icc-and-design-effect")
    certify_many(item, "warm", 5)

    def export(name: str) -> None:
        drawn, format = certify_many(item, name, EXPORTED)[0], FORMATS[name]
        sheets = [
            format.sheet(item, each.variant, each.keys, number=number, of=EXPORTED, program="lme4")
            for number, each in enumerate(drawn, 1)
        ]
        format.write(item.title, sheets)

    certifying = cpu_seconds(lambda: certify_many(item, "bare", EXPORTED))
    took = {"Moodle": cpu_seconds(lambda: export("moodle")), "Canvas": cpu_seconds(lambda: export("canvas"))}
    return [
        Figure(
            f"Exporting {EXPORTED} variants for {name}, over certifying them",
            seconds / certifying,
            detail=f"{seconds:.2f} s",
        )
        for name, seconds in took.items()
    ]


def measure() -> list[Figure]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    return _scores() + _exports()


if __name__ == "__main__":
    report(measure())
