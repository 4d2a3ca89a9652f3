"""Students by assignments. Staff see the true scores, whether or not they are released."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache

from django.utils import timezone

from courses.deadlines import Phase, of_students
from courses.listing import matching
from courses.models import Assignment, Enrolment, Enrolments, Kind, State
from courses.permissions import visible_students
from grading.gradebook.known_scores import class_scores
from grading.models import Export, Exported
from grading.scoring.totals import AssignmentScore, Status
from grading.templatetags.marks import points

WORDS = {Status.NOT_STARTED: "", Status.AWAITING: "awaiting", Status.EXCUSED: "excused"}


@lru_cache(maxsize=8192)
def _rounded(numerator: int, denominator: int) -> Decimal:
    return Decimal(points(Fraction(numerator, denominator)))


def rounded(value: Fraction) -> Decimal:
    return _rounded(value.numerator, value.denominator)


@dataclass(slots=True)
class Cell:
    score: AssignmentScore
    status: Status
    is_missing: bool
    """Not started, and now closed to this student."""
    exported: str | None
    """The grade as last exported, or None if the viewer has never exported."""

    @property
    def assignment(self) -> Assignment:
        return self.score.window.assignment

    @property
    def points(self) -> Decimal | None:
        return rounded(self.score.points) if self.status in (Status.MARKED, Status.AWAITING) else None

    @property
    def grade(self) -> str:
        """What an export remembers, and a later gradebook is compared with."""
        return f"{rounded(self.score.points):f}" if self.status == Status.MARKED else WORDS[self.status]

    @property
    def changed(self) -> bool:
        return self.exported is not None and self.exported != self.grade


@dataclass
class Row:
    student: Enrolment
    sections: list[str]
    cells: list[Cell]
    exported: dict[str, str]

    @cached_property
    def _counted(self) -> list[Cell]:
        """The total leaves out what is excused, and what the student may yet start."""
        return [cell for cell in self.cells if cell.is_missing or cell.status in (Status.MARKED, Status.AWAITING)]

    @cached_property
    def points(self) -> Fraction:
        return sum((cell.score.points for cell in self._counted if not cell.is_missing), Fraction(0))

    @cached_property
    def out_of(self) -> Decimal:
        return sum((cell.assignment.total_points for cell in self._counted), Decimal(0))

    @property
    def percent(self) -> Decimal | None:
        return rounded(100 * self.points / Fraction(self.out_of)) if self.out_of else None

    @property
    def awaiting(self) -> bool:
        return any(cell.status == Status.AWAITING for cell in self.cells)


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    rows: list[Row]
    last_export: Export | None


SHOWS = {
    "changed": ("Changed since my last export", lambda cell: cell.changed),
    "awaiting": ("Awaiting a mark", lambda cell: cell.status == Status.AWAITING),
    "late": ("With late work", lambda cell: cell.score.late),
    "missing": ("With missing work", lambda cell: cell.is_missing),
}


def graded_assignments(viewer: Enrolment) -> list[Assignment]:
    return list(viewer.course.assignments.filter(state=State.PUBLISHED).exclude(kind=Kind.PRACTICE))


def students_of(viewer: Enrolment, *, text: str = "", section: int | None = None) -> Enrolments:
    students = matching(visible_students(viewer), text)
    return (students.filter(sections=section) if section else students).order_by("sort_name", "pk")


def gradebook(
    viewer: Enrolment,
    students: Iterable[Enrolment],
    assignments: Sequence[Assignment] | None = None,
    *,
    if_quick: bool = False,
) -> Gradebook:
    """The rows of these students, whom the caller has checked that the viewer may see."""
    students, now = list(students), timezone.now()
    assignments = graded_assignments(viewer) if assignments is None else assignments
    whose = of_students([student.pk for student in students])
    scores = class_scores(assignments, students, if_quick=if_quick)
    last_export = viewer.exports.order_by("id").last()
    exported = dict(Exported.objects.filter(viewer=viewer, **whose).values_list("enrolment", "grades"))
    sections = _sections(viewer, whose)
    rows = []
    for student in students:
        grades = exported.get(student.pk, {})
        cells = [
            _cell(scores[a.pk, student.pk], now, grades.get(str(a.pk), "") if last_export else None)
            for a in assignments
        ]
        rows.append(Row(student, sections.get(student.pk, []), cells, grades))
    return Gradebook(assignments, rows, last_export)


def _cell(score: AssignmentScore, now: datetime, exported: str | None) -> Cell:
    status = score.status
    return Cell(score, status, status == Status.NOT_STARTED and score.window.phase(now) == Phase.CLOSED, exported)


def _sections(viewer: Enrolment, whose: Mapping[str, list[int]]) -> dict[int, list[str]]:
    places = Enrolment.sections.through.objects.filter(section__course=viewer.course_id, **whose)
    sections: dict[int, list[str]] = {}
    for student, name in places.order_by("section__name").values_list("enrolment", "section__name"):
        sections.setdefault(student, []).append(name)
    return sections
