"""Roster import against bare inserts of its rows, and publishing against bare certification. On a throwaway SQLite."""

import os

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report
from benchmarks.other_processes import cpu_seconds_with_bounded

ITEM = "icc-and-design-effect"


def _roster(prefix: str, people: int) -> bytes:
    rows = (f'"Family{n}, Given",{prefix}{n}@example.edu,{prefix}{n},{n:08d},Section {n % 40}' for n in range(people))
    return "\n".join(["Name,Email,Username,Student ID,Section", *rows]).encode()


def measure() -> list[Figure]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)

    from accounts.models import User
    from courses.models import Enrolment
    from courses.publishing import publish_now
    from courses.rosters.importing import import_roster
    from courses.rosters.reading import read_roster
    from question_bank.store.loading import load_item
    from question_bank.variants.certification import certify_many
    from tests.support.courses import Class, make_assignment, make_class

    def load(room: Class, people: int) -> float:
        content = _roster(room.course.code.lower() + "-", people)
        return cpu_seconds(lambda: import_roster(room.course, room.instructor.user, read_roster(content)))

    def insert(room: Class, people: int) -> None:
        users = User.objects.bulk_create(User(username=f"b{n}", email=f"b{n}@example.edu") for n in range(people))
        Enrolment.objects.bulk_create(Enrolment(course=room.course, user=user, name="Student") for user in users)

    small, large, bare, taught = (make_class(students=0) for _ in range(4))
    few, many, again = load(small, 2_000), load(large, 20_000), load(large, 20_000)
    inserts = cpu_seconds(lambda: insert(bare, 20_000))

    load(taught, 500)
    assignment = make_assignment(taught.course, ITEM, publish=False)
    item = load_item(assignment.items.get().version_id)
    certify_many(item, "warm", 5)
    certifying = cpu_seconds(lambda: certify_many(item, "bare", 500))
    publishing = cpu_seconds_with_bounded(lambda: publish_now(assignment))
    return [
        Figure("Importing 20,000 people, over inserting their accounts and enrolments", many / inserts, at_most=3,
               detail=f"{many:.1f} s; {again:.1f} s to import the same list again"),
        Figure("Importing 20,000 people, over 2,000", many / few, at_most=13),
        Figure("Publishing to 500 students, over certifying 500 variants", publishing / certifying, at_most=2,
               detail=f"{publishing:.1f} s"),
    ]  # fmt: skip


if __name__ == "__main__":
    report(measure())
