"""The files that learning platforms import as grades. docs/gradebook.md gives each one's rules."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from courses.models import Assignment, Enrolment
from grading.gradebook.table import Row
from grading.templatetags.marks import points
from tables.writing import Cell, write_csv
from ui.errors import Refusal

KEY_NAMES = {"platform_id": "Canvas ID", "student_id": "student id", "username": "username", "email": "email address"}
EXCUSED = "EX"


@dataclass(frozen=True)
class Sheet:
    """The grades to hand over, under their final headings. `key` is the field by which students are matched."""

    assignments: Sequence[Assignment]
    headings: list[str]
    rows: list[tuple[Row, list[Cell]]]
    key: str


@dataclass(frozen=True)
class Platform:
    label: str
    keys: tuple[str, ...]
    """The fields that it can match students by, best first."""
    write: Callable[[Sheet], bytes]
    heading: Callable[[str], str] = str
    """An assignment's title, made into a heading that the platform will not misread."""
    suffix: str = ""
    excused: Cell = None
    own_heading: str = ""
    """An example of the platform's heading for an existing column, where it has such."""
    tries_every_key: bool = False

    def match(self, students: Sequence[Enrolment]) -> tuple[str, set[int]]:
        """The key that tells most students apart, and the students whom the platform could match."""
        matched = {key: _told_apart(students, key) for key in self.keys}
        best = max(self.keys, key=lambda key: len(matched[key]))
        return best, set().union(*matched.values()) if self.tries_every_key else matched[best]

    def headings(self, assignments: Sequence[Assignment], own: dict[int, str]) -> list[str]:
        """No two are alike, since a second column of one name would overwrite the first."""
        taken = {heading.casefold() for heading in own.values()} | _RESERVED
        if len({heading.casefold() for heading in own.values()}) < len(own):
            raise Refusal("Two assignments have been given the same column heading.")
        headings = []
        for assignment in assignments:
            if assignment.pk in own:
                _check_maximum(assignment, own[assignment.pk])
                headings.append(own[assignment.pk])
                continue
            title = heading = self.heading(" ".join(assignment.title.split()))
            copy = 1
            while heading.casefold() in taken:
                copy += 1
                heading = f"{title} - {copy}"
            taken.add(heading.casefold())
            headings.append(heading + self.suffix)
        return headings


_RESERVED = {
    *("student", "id", "sis user id", "sis login id", "section", "first name", "last name", "username", "student id"),
    *("id number", "email address", "last downloaded from this course", "last access", "availability"),
}


def _told_apart(students: Sequence[Enrolment], key: str) -> set[int]:
    values = {student.pk: getattr(student, key).casefold() for student in students}
    uses = Counter(values.values())
    return {pk for pk, value in values.items() if value and uses[value] == 1}


def _check_maximum(assignment: Assignment, heading: str) -> None:
    if not (stated := re.search(r"\[Total Pts: ([\d.,]{1,12})", heading)):
        return
    try:
        is_same = Decimal(stated[1].replace(",", ".")) == assignment.total_points
    except InvalidOperation:
        return
    if not is_same:
        raise Refusal(
            f"“{assignment.title}” is out of {points(assignment.total_points)}, but its Blackboard column is out "
            f"of {stated[1]}. Change the column's points there, then copy its heading again."
        )


def _names(student: Enrolment) -> tuple[str, str]:
    return (student.given_name, student.family_name) if student.family_name else ("", student.name)


def _canvas_heading(title: str) -> str:
    """Canvas drops a column named like one of its totals, and reads a number in brackets as an assignment's id."""
    title = re.sub(r"(?i)(current|final) (?=score|points|grade)", r"\1-", title)
    return re.sub(r"\((\d+)\)", r"[\1]", title)


def _canvas(sheet: Sheet) -> bytes:
    lines: list[Sequence[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *sheet.headings],
        ["    Points Possible", "", "", "", "", *(assignment.total_points for assignment in sheet.assignments)],
    ]
    for row, grades in sheet.rows:
        student = row.student
        name = ", ".join(filter(None, reversed(_names(student))))
        lines.append(
            [name, student.platform_id, student.student_id, student.username, ", ".join(row.sections), *grades]
        )
    return write_csv(lines)


def _moodle(sheet: Sheet) -> bytes:
    """One key column only, so that the teacher cannot choose one in which somebody has a blank."""
    key = {"email": "Email address", "student_id": "ID number", "username": "Username"}[sheet.key]
    lines = [[*_names(row.student), getattr(row.student, sheet.key), *grades] for row, grades in sheet.rows]
    return write_csv([["First name", "Last name", key, *sheet.headings], *lines])


def _blackboard(sheet: Sheet) -> bytes:
    lines = [
        [*reversed(_names(row.student)), row.student.username, row.student.student_id, *grades]
        for row, grades in sheet.rows
    ]
    header = ["Last Name", "First Name", "Username", "Student ID", *sheet.headings]
    return write_csv([header, *lines], quote_all=True, encoding="utf-8-sig")


def _brightspace(sheet: Sheet) -> bytes:
    key = {"student_id": "OrgDefinedId", "username": "Username"}[sheet.key]
    lines = [[f"#{getattr(row.student, sheet.key)}", *grades, "#"] for row, grades in sheet.rows]
    return write_csv([[key, *sheet.headings, "End-of-Line Indicator"], *lines])


PLATFORMS = {
    "canvas": Platform(
        "Canvas",
        ("platform_id", "student_id", "username"),
        _canvas,
        _canvas_heading,
        excused=EXCUSED,
        own_heading="Homework 1 (4821)",
        tries_every_key=True,
    ),
    "moodle": Platform("Moodle", ("email", "student_id", "username"), _moodle),
    "blackboard": Platform(
        "Blackboard",
        ("username",),
        _blackboard,
        # What follows a bar is read as a column's id.
        lambda title: title.replace("|", "/"),
        own_heading="Homework 1 [Total Pts: 10 Score] |730152",
    ),
    "brightspace": Platform("Brightspace", ("student_id", "username"), _brightspace, suffix=" Points Grade"),
}
