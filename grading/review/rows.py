"""A page of the queue, described in a fixed number of queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from django.db.models.functions import Left

from courses.models import Enrolment
from grading.models import Answer, Mark, SecondLook
from grading.review.claims import held_by_others
from grading.review.names import Namer, staff_name
from grading.review.queue import machine_marks
from question_bank.models import ItemVersion

EXCERPT = 120


@dataclass(frozen=True, slots=True)
class Mistake:
    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Row:
    id: int
    student: int
    student_name: str
    assignment: int
    assignment_title: str
    item: int
    item_title: str
    part: str
    arrived_at: datetime
    excerpt: str
    mark: Mark | None
    marked_by: str | None
    mistakes: list[Mistake]
    claimed_by: str | None
    second_look: str | None

    @property
    def credit(self) -> Fraction | None:
        return credit_of(self.mark)


def credit_of(mark: Mark | None) -> Fraction | None:
    """None while the answer has no score."""
    return None if mark is None or mark.needs_person or mark.outcome in ("error", "withdrawn") else mark.credit


def mistake_titles(version_ids: Iterable[int]) -> dict[str, str]:
    catalogues = ItemVersion.objects.filter(pk__in=set(version_ids)).values_list("catalogue", flat=True)
    return {name: entry["title"] for catalogue in catalogues for name, entry in catalogue.items()}


def title_of(name: str, titles: dict[str, str]) -> str:
    return titles.get(name) or name.replace("-", " ").capitalize()


def describe(viewer: Enrolment, ids: Sequence[int], name_of: Namer) -> list[Row]:
    columns = (
        *("id", "question__enrolment", "question__enrolment__name", "question__version"),
        *("question__assignment", "question__assignment__title", "question__assignment_item"),
        *("question__version__title", "part", "arrived_at"),
    )
    answers = {row[0]: row for row in Answer.objects.filter(pk__in=ids).values_list(*columns, Left("text", EXCERPT))}
    standing = Mark.objects.filter(answer__in=ids).standing().select_related("author")
    marks = {mark.answer_id: mark for mark in standing.defer("output", "feedback_html", "read_as_html", "comment")}
    mistakes = dict(machine_marks().filter(answer__in=ids).values_list("answer", "mistake_names"))
    titles = mistake_titles(row[3] for row in answers.values())
    claims = held_by_others(viewer.user_id).filter(answer__in=ids).select_related("holder")
    holders = {claim.answer_id: claim.holder.display_name for claim in claims}
    looks = dict(SecondLook.objects.filter(answer__in=ids).values_list("answer", "state"))
    rows = []
    for pk, student, name, _, assignment, title, item, item_title, part, arrived_at, text in map(
        answers.__getitem__, ids
    ):
        mark = marks.get(pk)
        rows.append(
            Row(
                id=pk,
                student=student,
                student_name=name_of(Enrolment(pk=student, name=name)),
                assignment=assignment,
                assignment_title=title,
                item=item,
                item_title=item_title,
                part=part,
                arrived_at=arrived_at,
                excerpt=text,
                mark=mark,
                marked_by=staff_name(mark.author) if mark and mark.by_person else None,
                mistakes=[Mistake(each, title_of(each, titles)) for each in mistakes.get(pk, "").split()],
                claimed_by=holders.get(pk),
                second_look=looks.get(pk),
            )
        )
    return rows
