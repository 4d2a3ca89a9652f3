"""Hints, which are taken one at a time and may cost a share of their part, and giving up in practice."""

from django.db import transaction

from grading.models import HintUse, Question
from grading.visibility import require_sight
from grading.work import Work, lock
from question_bank.presenting import hint_html
from ui.errors import Refusal


def take_hint(work: Work, part: str, number: int) -> None:
    """Take a part's hint, counted from 1. Taking it again costs nothing more."""
    if not require_sight(work).hints:
        raise Refusal("There are no hints in an exam.")
    work.require_open()
    work.require_parts([part])
    if not 1 <= number <= len(work.loaded.item.part(part).hints):
        raise Refusal(f"This part has no hint {number}.")
    if number > hints_taken(work, part) + 1:
        raise Refusal("Hints are taken in order.")
    with transaction.atomic():
        lock(work.question.pk)
        Question.objects.filter(pk=work.question.pk).update(has_hints=True)
        HintUse.objects.get_or_create(question=work.question, part=part, number=number, defaults={"taken_at": work.now})


def hints_taken(work: Work, part: str) -> int:
    return sum(hint.part == part for hint in work.history.hints)


def hints_shown(work: Work, part: str) -> list[str]:
    """The HTML of the hints that the student has taken."""
    loaded = work.loaded
    taken = min(hints_taken(work, part), len(loaded.item.part(part).hints))
    return [hint_html(loaded.item, loaded.variant, loaded.keys, part, n) for n in range(taken)]


def give_up(work: Work) -> None:
    """Ask for the solution of a practice question."""
    sight = require_sight(work)
    if sight.solution:
        return
    if not sight.may_give_up:
        raise Refusal("The solution to this question has not been released.")
    Question.objects.filter(pk=work.question.pk, gave_up_at=None).update(gave_up_at=work.now)
