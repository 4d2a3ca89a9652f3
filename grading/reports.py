"""Answers, submissions and progress as their student is shown them. What is not released is None."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from grading.models import Answer, Mark, Outcome, Submission
from grading.models.fields import fraction_of
from grading.scoring.history import Attempt, in_force
from grading.scoring.score import ALL, NONE, costly_hints
from grading.visibility import Sight
from grading.work import Work

OUR_FAULT = "Your answer is saved, but we could not mark it. It has used no attempt, and it will be marked later."


@dataclass(frozen=True, slots=True)
class AnswerReport:
    answer_id: int
    part: str
    arrived_at: datetime
    late: bool
    queued: bool
    public_id: int | None
    """Held back with the marks, as a gap in the ids would give away a repeat."""
    unchanged: bool = False
    awaiting_person: bool = False
    read_as_html: str = ""
    outcome: str | None = None
    score: Fraction | None = None
    """Of the part, after hints and lateness."""
    reduced: bool = False
    """Whether hints or lateness took something off."""
    by_person: bool = False
    comment: str | None = None
    rubric: list[str] | None = None
    message: str | None = None
    feedback_html: str | None = None
    mistakes: list[str] | None = None
    followed_through: bool | None = None
    output: str | None = None


@dataclass(frozen=True, slots=True)
class SubmissionReport:
    submission: Submission
    parts: list[AnswerReport]
    score: Fraction | None
    """What these answers alone earn of the question."""
    question_score: Fraction | None

    @property
    def texts(self) -> dict[str, str]:
        sent = Answer.objects.filter(pk__in=[part.answer_id for part in self.parts])
        return dict(sent.values_list("part", "text"))

    @property
    def status(self) -> str:
        return "queued" if any(part.queued for part in self.parts) else "marked"


@dataclass(frozen=True, slots=True)
class Progress:
    parts: int
    answered: int
    out_of: Fraction
    points: Fraction | None
    awaiting: bool

    @property
    def is_complete(self) -> bool:
        return self.points is not None and self.points == self.out_of and self.answered > 0


def progress_of(work: Work, sight: Sight) -> Progress:
    out_of = fraction_of(work.question.assignment_item.points)
    weights = work.history.weights
    readable = {
        attempt.part
        for attempt, mark in work.history.standing()
        if mark is None or mark.outcome != Outcome.INVALID or mark.needs_person
    }
    return Progress(
        parts=len(weights),
        answered=len(readable & weights.keys()),
        out_of=out_of,
        points=work.score.share * out_of if sight.marks else None,
        awaiting=sight.marks and work.score.awaiting,
    )


def report_answers(work: Work, sight: Sight, attempts: Iterable[Attempt]) -> list[AnswerReport]:
    changes = in_force(work.history.changes)
    standing = [(attempt, attempt.standing(changes)) for attempt in attempts]
    marks = work.read_marks(mark.id for _, mark in standing if mark)
    hints = costly_hints(work.history, changes.values())
    reports = []
    for attempt, judgement in standing:
        report = AnswerReport(
            answer_id=attempt.id,
            part=attempt.part,
            arrived_at=attempt.arrived_at,
            late=work.rules.is_late(attempt),
            queued=judgement is None or judgement.outcome == Outcome.ERROR,
            public_id=attempt.id if sight.marks else None,
            unchanged=attempt.is_repeat,
        )
        if judgement:
            worth = work.rules.worth(attempt, judgement.credit, hints)
            report = _with_mark(report, marks[judgement.id], worth, sight)
        reports.append(report)
    return reports


def _with_mark(report: AnswerReport, mark: Mark, worth: Fraction, sight: Sight) -> AnswerReport:
    if mark.outcome == Outcome.INVALID:
        # Whether an answer can be read never depends on the key, so the student is always told.
        return replace(
            report, outcome=mark.outcome, message=mark.message, mistakes=[], awaiting_person=mark.needs_person
        )
    if not sight.marks:
        return replace(report, read_as_html=mark.read_as_html)
    if mark.needs_person:
        return replace(report, awaiting_person=True)
    if mark.outcome == Outcome.ERROR:
        return replace(report, outcome=mark.outcome, message=OUR_FAULT)
    report = replace(
        report,
        read_as_html=mark.read_as_html,
        outcome=mark.outcome,
        score=worth,
        reduced=worth < mark.credit,
        by_person=mark.by_person,
        comment=mark.comment,
        rubric=[line["text"] for line in mark.rubric],
    )
    if not sight.feedback:
        return report
    return replace(
        report,
        message=mark.message,
        feedback_html=mark.feedback_html,
        mistakes=mark.mistakes,
        followed_through=mark.followed_through,
        output=mark.output,
    )


def report_submission(work: Work, sight: Sight, submission: Submission) -> SubmissionReport:
    own = [
        attempt
        for attempt in work.history.attempts
        if work.sent[attempt.id].submission_id == submission.pk or attempt.id in submission.unchanged
    ]
    if not sight.marks:
        own = [_original(work, attempt) for attempt in own]
    fresh = {a.id for a in own if work.sent[a.id].submission_id == submission.pk}
    order = [part.id for part in work.drawn.parts]
    parts = [
        report if report.answer_id in fresh else replace(report, unchanged=True)
        for report in report_answers(work, sight, sorted(own, key=lambda attempt: order.index(attempt.part)))
    ]
    score = None
    if sight.marks and not any(part.queued or part.awaiting_person for part in parts):
        weights = work.history.weights
        score = sum((weights.get(p.part, NONE) * p.score for p in parts if p.score), NONE) if weights else ALL
    return SubmissionReport(submission, parts, score, work.score.share if sight.marks else None)


def _original(work: Work, attempt: Attempt) -> Attempt:
    """A repeat is stored only when it earns more, so until marks are out it is reported as the answer it repeats."""
    earlier = (a for a in reversed(work.history.attempts) if a.id <= attempt.id and a.part == attempt.part)
    return next(a for a in earlier if not a.is_repeat and work.sent[a.id].digest == work.sent[attempt.id].digest)
