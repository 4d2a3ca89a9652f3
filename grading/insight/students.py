"""The students behind a mistake or a wrong answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404

from courses.permissions import visible_students
from grading.insight.findings import PartPlace, WrongAnswerPattern
from grading.insight.mistakes import parts_of
from grading.insight.reports import Insight
from grading.insight.values import Value
from grading.review.names import namer


class ConcernedPart(PartPlace):
    """`still` tells whether their latest answer has the mistake. It is null for an unexplained answer."""

    still: bool | None


class ConcernedStudent(Value):
    """`id` is the enrolment's. The name is an alias for a marker who hides names."""

    id: int
    name: str
    parts: list[ConcernedPart]


@dataclass(frozen=True)
class _Where:
    place: PartPlace
    students: int
    still: int | None = None

    def for_student(self, bit: int) -> ConcernedPart:
        still = None if self.still is None else bool(self.still & bit)
        return ConcernedPart(item=self.place.item, title=self.place.title, part=self.place.part, still=still)


def who_made(insight: Insight, mistake: str, skill: str = "") -> list[ConcernedStudent]:
    """Those who have still to put it right come first."""
    parts = [part for part in parts_of(insight.findings.values(), skill) if mistake in part.mistakes]
    found = _concerned(insight, [_Where(p, p.mistakes[mistake].students, p.mistakes[mistake].still) for p in parts])
    return sorted(found, key=lambda student: not any(part.still for part in student.parts))


def who_gave(insight: Insight, pattern_id: str) -> tuple[WrongAnswerPattern, list[ConcernedStudent]]:
    for findings in insight.findings.values():
        for pattern in findings.patterns:
            if pattern.id == pattern_id:
                return pattern, _concerned(insight, [_Where(pattern, findings.pattern_students[pattern_id])])
    raise Http404("This is not among the assignment's commonest wrong answers now.")


def _concerned(insight: Insight, places: Sequence[_Where]) -> list[ConcernedStudent]:
    viewer = insight.audience.viewer
    bits = {enrolment: 1 << place for place, enrolment in enumerate(insight.audience.class_list)}
    name_of, found = namer(viewer), []
    for student in visible_students(viewer).only("name").order_by("sort_name", "pk"):
        bit = bits.get(student.pk, 0)
        if parts := [where.for_student(bit) for where in places if where.students & bit]:
            found.append(ConcernedStudent(id=student.pk, name=name_of(student), parts=parts))
    return sorted(found, key=lambda student: student.name) if name_of.hidden else found
