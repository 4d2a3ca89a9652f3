"""Making marks: from the machine's verdicts, and by a person who overrides one."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from django.db import transaction

from accounts.models import User
from grading import permissions
from grading.models import Answer, Mark, Outcome, Question, Ticket
from grading.notices import notify
from grading.work import lock
from question_bank.parts.verdict import PartVerdict
from ui.errors import Conflict, Refusal

LONGEST_COMMENT = 20_000


def storable(text: str) -> str:
    """Code can print what a database will not hold: a NUL, or half of a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def machine_mark(answer: Answer, verdict: PartVerdict, revision_id: int, *, hand_in: bool = False) -> Mark:
    """An unsaved mark. With `hand_in` the student can no longer mend an unreadable answer, so it goes to a person."""
    outcome = verdict.outcome or Outcome.UNMARKED.value
    unreadable = hand_in and outcome == Outcome.INVALID
    return Mark(
        answer=answer,
        revision_id=revision_id,
        outcome=outcome,
        credit=verdict.credit,
        needs_person=unreadable or outcome == Outcome.UNMARKED,
        flagged=unreadable or verdict.flagged,
        followed_through=verdict.followed_through,
        mistake_names=f" {' '.join(verdict.mistakes)} " if verdict.mistakes else "",
        reason=storable(verdict.reason),
        message=storable(verdict.message),
        feedback_html=storable(verdict.feedback_html),
        read_as_html=storable(verdict.read_as),
        output=storable(verdict.output),
    )


def override_mark(
    user: User,
    answer: Answer,
    credit: Fraction,
    comment: str = "",
    *,
    reason: str = "",
    rubric: Sequence[Mapping[str, Any]] = (),
    seen_mark_id: int | None = None,
    keep_feedback: bool = False,
) -> Mark:
    """Mark an answer by hand, as a share of its part. Hints and lateness are still taken off.

    The student sees `comment` and `rubric`; `reason` is for staff. `seen_mark_id` is the mark that the person was
    looking at: if another has come since, nothing is changed. With `keep_feedback` the student is still shown the
    feedback of the mark that this one replaces.
    """
    if not 0 <= credit <= 1:
        raise Refusal("A mark must be between none and all of the part's points.")
    if max(len(comment), len(reason)) > LONGEST_COMMENT:
        raise Refusal(f"A comment can have at most {LONGEST_COMMENT:,} characters.")
    outcome = Outcome.CORRECT if credit == 1 else Outcome.PARTIAL if credit else Outcome.WRONG
    mark = Mark(
        outcome=outcome.value, credit=credit, comment=storable(comment), reason=storable(reason), rubric=list(rubric)
    )
    return _add_persons_mark(user, answer, mark, seen_mark_id, keep_feedback)


def withdraw_override(user: User, answer: Answer, reason: str = "", *, seen_mark_id: int | None = None) -> Mark:
    """Let the machine's mark stand again."""
    mark = Mark(outcome=Outcome.WITHDRAWN.value, credit=Fraction(0), reason=storable(reason))
    return _add_persons_mark(user, answer, mark, seen_mark_id)


@transaction.atomic
def _add_persons_mark(
    user: User, answer: Answer, mark: Mark, seen_mark_id: int | None, keep_feedback: bool = False
) -> Mark:
    permissions.staff_question(user, answer.question_id)
    lock(answer.question_id)
    question = Question.objects.get(pk=answer.question_id)
    standing = Mark.objects.filter(answer=answer).standing().select_related("author").first()
    if seen_mark_id is not None and standing and standing.pk != seen_mark_id:
        who = standing.author.display_name if standing.author else "The machine"
        raise Conflict(f"{who} has marked this answer since you opened it. Look at that mark first.")
    if mark.outcome == Outcome.WITHDRAWN and not (standing and standing.by_person):
        raise Refusal("Nobody has marked this answer by hand, so there is nothing to withdraw.")
    mark.answer, mark.revision_id, mark.by_person, mark.author = answer, question.revision_id, True, user
    if standing:
        mark.read_as_html, mark.output = standing.read_as_html, standing.output
        if keep_feedback:
            mark.message, mark.feedback_html = standing.message, standing.feedback_html
    mark.save()
    _settle_ticket(answer)
    notify(question, "A marker has looked at one of your answers.")
    return mark


def _settle_ticket(answer: Answer) -> None:
    """Work that was set aside is dealt with once a person has marked all that the machine could not."""
    aside = Ticket.objects.filter(pk=answer.submission_id).exclude(set_aside_at=None)
    failed = Mark.objects.filter(answer__submission=answer.submission_id, outcome=Outcome.ERROR)
    if aside.exists() and not failed.standing().exists():
        aside.delete()
