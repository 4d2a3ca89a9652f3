"""All that a marker is shown about one answer."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from courses.models import Enrolment
from grading.models import Answer, Mark, Outcome, RubricLine
from grading.review import marking, rubrics
from grading.review.amounts import scale_of
from grading.review.marking import Decision
from grading.review.names import namer, staff_name
from grading.review.rows import Mistake, credit_of, title_of
from grading.review.second_looks import Thread, thread_of
from grading.scoring.history import in_force
from grading.scoring.score import costly_hints
from grading.work import Work, work_on
from question_bank.presenting import KeyView, StaffView, staff_view


@dataclass(frozen=True, slots=True)
class Event:
    at: datetime
    who: str
    what: str
    credit: Fraction | None
    reason: str
    comment: str = ""
    lines: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Attempted:
    id: int
    part: str
    arrived_at: datetime
    opening: str
    outcome: str | None
    credit: Fraction | None
    counts: bool
    late: bool


@dataclass(frozen=True)
class Sheet:
    answer: Answer
    work: Work
    student_name: str
    names_hidden: bool
    view: StaffView
    key: KeyView
    out_of: Fraction
    mark: Mark | None
    machine: Mark | None
    mistakes: list[Mistake]
    decision: Decision
    lines: list[RubricLine]
    attempts: list[Attempted]
    """To every part of the question, newest first."""
    hints_taken: int
    history: list[Event]
    thread: Thread | None

    @property
    def credit(self) -> Fraction | None:
        return credit_of(self.mark)

    @property
    def this(self) -> Attempted:
        return next(attempt for attempt in self.attempts if attempt.id == self.answer.pk)

    @property
    def ask(self) -> str:
        return next(part.text for part in self.view.student.parts if part.id == self.answer.part)

    @property
    def marked_by(self) -> str | None:
        return staff_name(self.mark.author) if self.mark and self.mark.by_person else None


def sheet_for(viewer: Enrolment, answer: Answer) -> Sheet:
    question, name_of = answer.question, namer(viewer)
    work = work_on(question)
    loaded, changes = work.loaded, in_force(work.history.changes)
    view = staff_view(loaded.item, loaded.variant, loaded.keys)
    attempt = next(each for each in work.history.attempts if each.id == answer.pk)
    marks = {mark.pk: mark for mark in answer.marks.select_related("author", "agreement__author").order_by("id")}
    standing = attempt.standing(changes)
    machines = attempt._replace(marks=[each for each in attempt.marks if not each.by_person]).standing(changes)
    mark, machine = (marks[each.id] if each else None for each in (standing, machines))
    titles = {name: mistake.title for name, mistake in loaded.item.resources.mistakes.items()}
    hints = costly_hints(work.history, changes.values())
    student_name = name_of(question.enrolment)
    return Sheet(
        answer=answer,
        work=work,
        student_name=student_name,
        names_hidden=name_of.hidden,
        view=view,
        key=next(key for key in view.parts if key.id == answer.part),
        out_of=scale_of(question.assignment_item, work.history.weights, answer.part),
        mark=mark,
        machine=machine,
        mistakes=[Mistake(name, title_of(name, titles)) for name in (machine.mistakes if machine else [])],
        decision=marking.decision_behind(mark),
        lines=rubrics.lines_of(question.assignment_item, answer.part),
        attempts=_attempts(work),
        hints_taken=sum(hint.part == answer.part and hint.taken_at <= answer.arrived_at for hint in hints),
        history=[event for each in marks.values() for event in _events(each)][::-1],
        thread=thread_of(question.pk, answer.part, student_name, for_staff=True),
    )


def _attempts(work: Work) -> list[Attempted]:
    return [
        Attempted(
            id=attempt.id,
            part=attempt.part,
            arrived_at=attempt.arrived_at,
            opening=work.sent[attempt.id].opening,
            outcome=mark.outcome if mark else None,
            credit=mark.credit if mark and not mark.needs_person and mark.outcome != Outcome.ERROR else None,
            counts=work.score.part(attempt.part).answer_id == attempt.id,
            late=work.rules.is_late(attempt),
        )
        for attempt, mark in reversed(work.history.standing())
    ]


def _events(mark: Mark) -> list[Event]:
    machine = "The machine, in a regrade" if mark.correction_id else "The machine"
    who = staff_name(mark.author) if mark.by_person else machine
    lines = tuple(line["text"] for line in mark.rubric)
    events = [
        Event(mark.created_at, who, Outcome(mark.outcome).label, credit_of(mark), mark.reason, mark.comment, lines)
    ]
    if agreed := getattr(mark, "agreement", None):
        events.append(
            Event(agreed.created_at, staff_name(agreed.author), "Agreed with the machine", None, agreed.reason)
        )
    return events
