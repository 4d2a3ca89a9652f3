"""The answers that a staff member may review, filtered and in marking order."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextChoices, Window
from django.db.models.functions import RowNumber

from courses.listing import matching
from courses.models import Assignment, Enrolment, Extension
from courses.permissions import visible_students
from grading.models import Answer, LookState, Mark, Outcome, Question, SecondLook, Ticket
from grading.models.marks import Marks
from grading.review.claims import claim, held_by_others

BY_PART = Window(RowNumber(), order_by=("question__assignment_item", "part", "id"))
"""Numbered, so that the whole list is found first. PostgreSQL would try every answer, hoping to fill a page soon."""


class Show(TextChoices):
    NEEDS = "needs", "Needs a person"
    FLAGGED = "flagged", "Flagged"
    SECOND_LOOKS = "second_looks", "Second looks"
    ALL = "all", "Everything"


@dataclass(frozen=True)
class Filters:
    show: str = Show.ALL.value
    assignment: int | None = None
    item: int | None = None
    part: str = ""
    section: int | None = None
    student: int | None = None
    q: str = ""
    outcome: str = ""
    mistake: str = ""

    @property
    def is_to_do(self) -> bool:
        """A to-do list shrinks as it is marked, and runs part by part. The rest runs from the newest answer back."""
        return self.show != Show.ALL

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def query(self, **changes: Any) -> str:
        return urlencode(replace(self, **changes).chosen)


def machine_marks() -> Marks:
    """The machine's mark on each answer, under the keys now in force, whether or not a person has overridden it."""
    in_force = Mark.objects.not_undone().filter(by_person=False)
    return in_force.filter(~Exists(in_force.filter(answer=OuterRef("answer"), pk__gt=OuterRef("pk"))))


def answers_for(viewer: Enrolment, filters: Filters) -> QuerySet[Answer]:
    answers = _filtered(viewer, filters)
    return answers.filter(_to_do(viewer, filters.show)).order_by(BY_PART) if filters.is_to_do else answers


def count_to_do(viewer: Enrolment, filters: Filters) -> dict[str, int]:
    shows = (Show.NEEDS.value, Show.FLAGGED.value, Show.SECOND_LOOKS.value)
    return {show: answers_for(viewer, replace(filters, show=show)).count() for show in shows}


def count_by_part(answers: QuerySet[Answer]) -> list[dict[str, Any]]:
    item = "question__assignment_item"
    rows = answers.values_list(item, "part", "question__assignment__title", f"{item}__version__title")
    return [
        dict(zip(("item", "part", "assignment", "title", "count"), row, strict=True))
        for row in rows.annotate(count=Count("id")).order_by(item, "part")
    ]


def beyond(answer: Answer, filters: Filters) -> Q:
    """The answers that come after this one."""
    if not filters.is_to_do:
        return Q(pk__lt=answer.pk)
    item = answer.question.assignment_item_id
    same_item = Q(part__gt=answer.part) | Q(part=answer.part, pk__gt=answer.pk)
    return Q(question__assignment_item__gt=item) | (Q(question__assignment_item=item) & same_item)


def claim_next(viewer: Enrolment, filters: Filters, after: Answer | None = None) -> int | None:
    """Claim the next that nobody else has open. A to-do list starts again at its end, for what was skipped."""
    while found := _next_free(viewer, filters, after):
        if claim(viewer.user, Answer.objects.only("question").get(pk=found)) is None:
            break
    return found


def _next_free(viewer: Enrolment, filters: Filters, after: Answer | None) -> int | None:
    free = answers_for(viewer, filters).exclude(pk__in=held_by_others(viewer.user_id).values("answer"))
    ids = free.values_list("id", flat=True)
    if after is None:
        return ids.first()
    found = ids.filter(beyond(after, filters)).first()
    return ids.exclude(pk=after.pk).first() if found is None and filters.is_to_do else found


def previous_answer(viewer: Enrolment, filters: Filters, before: Answer) -> int | None:
    earlier = answers_for(viewer, filters).exclude(beyond(before, filters)).exclude(pk=before.pk)
    return earlier.values_list("id", flat=True).last()


def _filtered(viewer: Enrolment, filters: Filters) -> QuerySet[Answer]:
    students = visible_students(viewer)
    if filters.section:
        students = students.filter(sections=filters.section)
    if filters.student:
        students = students.filter(pk=filters.student)
    questions = Question.objects.filter(allocation__isnull=False)
    if filters.assignment:
        questions = questions.filter(assignment=filters.assignment)
    if filters.item:
        questions = questions.filter(assignment_item=filters.item)
    students = matching(students, filters.q)
    if not filters.is_to_do and (filters.student or filters.q or filters.assignment or filters.item):
        answers = Answer.objects.filter(question__in=questions.filter(enrolment__in=students))
    else:
        # Asked of each answer in turn, so that SQLite starts from the to-do list or stops at the end of a page.
        theirs = Exists(students.filter(pk=OuterRef("enrolment")))
        answers = Answer.objects.filter(Exists(questions.filter(theirs, pk=OuterRef("question"))))
    if filters.part:
        answers = answers.filter(part=filters.part)
    if filters.outcome:
        marks = Mark.objects.filter(answer=OuterRef("pk"), outcome=filters.outcome)
        answers = answers.filter(Exists(marks.standing()))
    if filters.mistake:
        answers = answers.filter(Exists(machine_marks().with_mistake(filters.mistake).filter(answer=OuterRef("pk"))))
    return answers.order_by("-id")


def _to_do(viewer: Enrolment, show: str) -> Q:
    if show == Show.SECOND_LOOKS:
        states = [LookState.OPEN, LookState.PASSED] if viewer.is_instructor else [LookState.OPEN]
        return Q(pk__in=SecondLook.objects.filter(state__in=states).values("answer"))
    here = Mark.objects.filter(Exists(_in_course(viewer)))
    if show == Show.FLAGGED:
        return Q(pk__in=here.filter(flagged=True, agreement=None).standing().values("answer"))
    waiting = here.filter(needs_person=True).standing().filter(~Exists(_stand_ins()))
    set_aside = Ticket.objects.exclude(set_aside_at=None).values("submission")
    failed = Mark.objects.filter(answer__in=Answer.objects.filter(submission__in=set_aside), outcome=Outcome.ERROR)
    return Q(pk__in=waiting.values("answer").union(failed.standing().values("answer"), all=True))


def _in_course(viewer: Enrolment) -> QuerySet[Question]:
    return Question.objects.filter(pk=OuterRef("answer__question"), assignment__course=viewer.course_id)


def _stand_ins() -> QuerySet[Answer]:
    """Newer readable answers to the outer mark's part. Late work never stands in for work on time, so a newer answer
    is left out if any due time that may be its student's lies between the two."""
    between = Q(due_at__gte=OuterRef(OuterRef("answer__arrived_at")), due_at__lt=OuterRef("arrived_at"))
    student = OuterRef("question__enrolment")
    extended = Extension.objects.filter(between, assignment=OuterRef("question__assignment"))
    readable = Mark.objects.filter(Q(needs_person=True) | ~Q(outcome__in=[Outcome.INVALID, Outcome.ERROR]))
    return Answer.objects.filter(
        Exists(readable.filter(answer=OuterRef("pk")).standing()),
        ~Exists(Assignment.objects.filter(between, pk=OuterRef("question__assignment"))),
        # Apart, so that each has an index to use, however many students have an extension.
        ~Exists(extended.filter(enrolment=student)),
        ~Exists(extended.filter(section__isnull=False, section__enrolments=student)),
        question=OuterRef("answer__question"),
        part=OuterRef("answer__part"),
        pk__gt=OuterRef("answer"),
    )
