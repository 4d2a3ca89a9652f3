"""What a proposal does to one question: its new marks, what is given back, and the score that follows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any

from courses.release import released_to
from grading.corrections import judge_again
from grading.marking import why_not_confined
from grading.models import Effect, Mark, Outcome, Proposal
from grading.regrade.editing import written
from grading.scoring.history import NOT_JUDGED, Change, History, Judgement, in_force
from grading.scoring.loading import judgement_of, version_weights
from grading.scoring.score import costly_hints, score_question
from grading.work import Work
from question_bank.presenting import hint_html
from question_bank.store.loading import LoadedQuestion, load_question
from question_bank.store.variants import add_key_revision
from ui.errors import Refusal

VERDICT = (
    *("outcome", "needs_person", "flagged", "followed_through", "mistake_names"),
    *("reason", "message", "feedback_html", "read_as_html", "output"),
)
NOT_STORED_YET = -1


@dataclass(frozen=True)
class Remarking:
    revision_id: int
    marks: dict[int, Mark]
    """Unsaved, by answer id, and only where the machine now says something else."""
    change: Change
    effect: Effect


def remark(proposal: Proposal, work: Work, previewed: Effect | None = None) -> Remarking:
    """The preview's marks are used again if the question has not changed since, so code is run only once."""
    question, history = work.question, work.history
    new = load_question(add_key_revision(question.variant, proposal.version).pk)
    undone = question.corrections.filter(regrade=proposal.undoes_id).first() if proposal.undoes_id else None
    change = Change(
        id=NOT_STORED_YET,
        at=max([work.now, *(attempt.arrived_at for attempt in history.attempts)]),
        weights=version_weights(proposal.version.parts, proposal.voided),
        no_score_falls=proposal.no_score_falls,
        undoes=undone.pk if undone else None,
    )
    if previewed and previewed.turn == question.turn:
        marks = {int(pk): _restored(int(pk), fields, new.revision_id) for pk, fields in previewed.marks.items()}
    else:
        marks = _new_marks(work, new, history.after(change, {}))
    judgements = {pk: judgement_of(mark) for pk, mark in marks.items()}

    was, now = _machine_credits(history), _machine_credits(history.after(change, judgements))
    changed = {pk for pk in was if was[pk] != now[pk]}
    if not proposal.undoes_id:
        attempts, hints = _spent_in_vain(work, new, changed)
        change = replace(change, attempts_back=attempts, hints_back=hints)
    before = work.score.share
    after = score_question(history.after(change, judgements), work.rules).share
    unprotected = score_question(history.after(replace(change, no_score_falls=False), judgements), work.rules).share
    effect = Effect(
        proposal=proposal,
        question=question,
        before=before,
        after=after,
        direction=(after > before) - (after < before),
        kept=unprotected < before <= after,
        answers_changed=len(changed),
        by_people=sum(bool(mark and mark.by_person) for attempt, mark in history.standing() if attempt.id in changed),
        attempts_back=len(change.attempts_back),
        hints_back=len(change.hints_back),
        turn=question.turn,
    )
    return Remarking(new.revision_id, marks, change, effect)


def verdict_of(mark: Mark) -> dict[str, Any]:
    return {name: getattr(mark, name) for name in VERDICT} | {"credit": str(mark.credit)}


def _restored(answer_id: int, fields: Mapping[str, Any], revision_id: int) -> Mark:
    return Mark(answer_id=answer_id, revision_id=revision_id, **{**fields, "credit": Fraction(fields["credit"])})


def _machine_marks(history: History) -> dict[int, Judgement]:
    changes = in_force(history.changes)
    by_machine = (a._replace(marks=[mark for mark in a.marks if not mark.by_person]) for a in history.attempts)
    return {attempt.id: mark for attempt in by_machine if (mark := attempt.standing(changes))}


def _machine_credits(history: History) -> dict[int, Fraction]:
    return {pk: mark.credit for pk, mark in _machine_marks(history).items()}


def _new_marks(work: Work, new: LoadedQuestion, history: History) -> dict[int, Mark]:
    """A mark that was made under these very keys stands, as do those that an undo brings back."""
    parts = _parts_to_judge(work.loaded, new) & {attempt.part for attempt in history.attempts}
    if not parts:
        return {}
    # An answer that we failed to mark still has its ticket, and its worker will use the new keys.
    judged = [mark.id for mark in _machine_marks(history).values() if mark.outcome != Outcome.ERROR]
    standing = Mark.objects.filter(pk__in=judged)
    old = {mark.answer_id: mark for mark in standing if mark.revision_id != new.revision_id}
    if not old:
        return {}
    if any(new.item.part(part).runs_code for part in parts):
        for language in set(work.question.submissions.values_list("language", flat=True)):
            if problem := why_not_confined(language):
                raise Refusal(f"Code cannot be run now, so it cannot be marked again. {problem}")
    marks = {pk: mark for pk, mark in judge_again(work.question, new.revision_id, parts).items() if pk in old}
    if failed := next((mark for mark in marks.values() if mark.outcome == Outcome.ERROR), None):
        raise Refusal(f"An answer to “{failed.answer.part}” could not be marked again. {failed.reason}")
    return {pk: mark for pk, mark in marks.items() if verdict_of(mark) != verdict_of(old[pk])}


def _parts_to_judge(old: LoadedQuestion, new: LoadedQuestion) -> set[str]:
    """Typed parts follow through from each other, so all are judged. Code is run only if its own marking changed."""
    was, now = _marking_rules(old.version_id), _marking_rules(new.version_id)
    if was == now and old.keys == new.keys:
        return set()
    return {
        part.id
        for part in new.item.parts
        if not part.marked_by_person
        and (
            not part.runs_code
            or was["parts"][part.id] != now["parts"][part.id]
            or old.keys.parts[part.id].key != new.keys.parts[part.id].key
        )
    }


@lru_cache(maxsize=64)
def _marking_rules(version_id: int) -> dict[str, Any]:
    item = written(version_id)
    return item | {"parts": {part["id"]: part | {"points": None, "hints": None} for part in item["parts"]}}


def _spent_in_vain(work: Work, new: LoadedQuestion, changed: set[int]) -> tuple[list[int], list[int]]:
    """The attempts and hints to give back: at each part, from the first answer that was given a wrong mark onwards.

    A student who was shown no mark while they could work was not misled. Nothing is given back to them, which also
    keeps the count of attempts left from telling them of an exam's marks. A hint that was itself wrong is free too.
    """
    window, history = work.window, work.history
    if window is None:
        return [], []

    def saw_marks(at: datetime) -> bool:
        return released_to(window.assignment, window, at).marks

    misled_at: dict[str, datetime] = {}
    attempts = []
    changes = in_force(history.changes).values()
    had_back = {answer for change in changes for answer in change.attempts_back}
    if changed and saw_marks(min(work.now, window.closes_at or work.now)):
        for attempt, mark in history.standing():
            in_vain = attempt.id in changed or (attempt.part in misled_at and saw_marks(attempt.arrived_at))
            if attempt.id in changed:
                misled_at.setdefault(attempt.part, attempt.arrived_at)
            was_spent = not attempt.is_repeat and (mark is None or mark.outcome not in NOT_JUDGED)
            if in_vain and was_spent and attempt.id not in had_back:
                attempts.append(attempt.id)
    hints = []
    for hint in costly_hints(history, changes):
        number = [each for each in history.hints if each.part == hint.part].index(hint)
        was_misled = hint.part in misled_at and hint.taken_at >= misled_at[hint.part] and saw_marks(hint.taken_at)
        if was_misled or _hint(work.loaded, hint.part, number) != _hint(new, hint.part, number):
            hints.append(hint.id)
    return attempts, hints


def _hint(loaded: LoadedQuestion, part: str, number: int) -> str | None:
    if number >= len(loaded.item.part(part).hints):
        return None
    return hint_html(loaded.item, loaded.variant, loaded.keys, part, number)
