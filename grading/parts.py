"""Each part of a question as its student may see it: their answers, attempts left, hints and solution."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from grading.hints import hints_shown
from grading.models.fields import fraction_of
from grading.reports import AnswerReport, report_answers
from grading.visibility import Sight
from grading.work import Work
from question_bank.presenting import KeyView, staff_view

ANSWERS_LISTED = 20


@dataclass(frozen=True)
class PartReport:
    id: str
    runs_code: bool
    is_void: bool
    out_of: Fraction
    points: Fraction | None
    attempts_left: int | None
    answers: list[AnswerReport]
    """The most recent, newest first."""
    counted_id: int | None
    hints: list[str]
    next_hint: int | None
    hint_cost: Fraction
    """In points."""
    key_html: str | None

    @property
    def latest(self) -> AnswerReport | None:
        return self.answers[0] if self.answers else None


@dataclass(frozen=True)
class Solution:
    html: str
    keys: Mapping[str, KeyView]


def solution_of(work: Work, sight: Sight) -> Solution | None:
    if not sight.solution:
        return None
    view = staff_view(work.loaded.item, work.loaded.variant, work.loaded.keys)
    return Solution(view.solution_html, {key.id: key for key in view.parts})


def report_parts(work: Work, sight: Sight, solution: Solution | None) -> list[PartReport]:
    by_person = {attempt.id for attempt, mark in work.history.standing() if mark and mark.by_person}
    listed = []
    for part in work.loaded.item.parts:
        own = [attempt for attempt in work.history.attempts if attempt.part == part.id]
        # Whether an answer was repeated for follow-through tells of its mark.
        own = [attempt for attempt in own if sight.marks or not attempt.is_repeat]
        always = {work.score.part(part.id).answer_id, *by_person} if sight.marks else set()
        listed += [a for a in own[:-ANSWERS_LISTED] if a.id in always] + own[-ANSWERS_LISTED:]
    reports = report_answers(work, sight, reversed(listed))
    points = fraction_of(work.question.assignment_item.points)
    parts = []
    for part in work.loaded.item.parts:
        score = work.score.part(part.id)
        out_of = points * work.history.weights.get(part.id, 0)
        hints = hints_shown(work, part.id) if sight.hints else []
        has_more = sight.hints and work.is_open and len(hints) < len(part.hints)
        parts.append(
            PartReport(
                id=part.id,
                runs_code=part.runs_code,
                is_void=part.id not in work.history.weights,
                out_of=out_of,
                points=score.credit * out_of if sight.marks and score.answer_id else None,
                attempts_left=work.attempts_left(part.id),
                answers=[report for report in reports if report.part == part.id],
                counted_id=score.answer_id if sight.marks else None,
                hints=hints,
                next_hint=len(hints) + 1 if has_more else None,
                hint_cost=work.rules.hint_cost * out_of,
                key_html=solution.keys[part.id].html if solution else None,
            )
        )
    return parts
