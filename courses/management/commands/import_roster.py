from typing import Any

from django.core.management import CommandParser

from courses.models import Course, Role
from courses.rosters.importing import import_roster
from courses.rosters.person import Person
from courses.rosters.reading import LIMITS, read_roster
from ui import commands
from ui.errors import Refusal

COLUMNS = ("name", "email", "username", "student_id", "section")


class Command(commands.Command):
    help = "Read a roster and list its people. With --course, enrol them too."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        commands.add_data_dir(parser)
        parser.add_argument("file", metavar="FILE", help="a CSV, tab-separated or xlsx file, or a list of addresses")
        parser.add_argument("--course", metavar="CODE", help="enrol the people as students of this course")
        parser.add_argument("--drop-missing", action="store_true", help="drop students who are not in the file")

    def run(self, **options: Any) -> None:
        if options["drop_missing"] and not options["course"]:
            raise Refusal("--drop-missing needs --course.")
        people = read_roster(self.read(options["file"], LIMITS.megabytes))
        if options["course"]:
            outcome = _enrol(options["course"], people, options["drop_missing"])
        else:
            outcome = f"{len(people)} read. Nobody was enrolled: add --course CODE for that."
        rows = [{column: getattr(person, column) or None for column in COLUMNS} for person in people]
        self.report({"people": rows}, f"{_table(people)}\n{outcome}")


def _table(people: list[Person]) -> str:
    rows = [[column.replace("_", " ") for column in COLUMNS]]
    rows += [[getattr(person, column) or "-" for column in COLUMNS] for person in people]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _enrol(code: str, people: list[Person], drop_missing: bool) -> str:
    commands.require_site()
    course = Course.objects.filter(code__iexact=code).first()
    if course is None:
        raise Refusal(f"No course has the code {code}.")
    instructor = course.enrolments.active().filter(role=Role.INSTRUCTOR).earliest("pk").user
    plan = import_roster(course, instructor, people, drop_missing=drop_missing)
    return f"{course.code}: {plan.summary(drop_missing)}."
