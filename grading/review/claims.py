"""Who has which answer open. A claim lapses by itself, so a closed laptop holds nothing up."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from grading.models import Answer, Claim, Question
from ui.errors import Conflict

LASTS = timedelta(minutes=5)


def held_by_others(user_id: int) -> QuerySet[Claim]:
    return Claim.objects.filter(until__gt=timezone.now()).exclude(holder=user_id)


def rival(user: User, answer: Answer) -> User | None:
    held = held_by_others(user.pk).filter(answer=answer).select_related("holder").first()
    return held.holder if held else None


def hold_still(question_id: int) -> None:
    """Keep other markers off a question until this transaction ends, without counting as a change to its record."""
    Question.objects.select_for_update(no_key=True).filter(pk=question_id).values_list("pk").first()


def claim(user: User, answer: Answer, *, take_over: bool = False) -> User | None:
    """Take or renew the answer, and let go of any other. If someone else has it, this gives that person instead."""
    Claim.objects.filter(holder=user).exclude(answer=answer).delete()
    with transaction.atomic():
        hold_still(answer.question_id)
        if not take_over and (other := rival(user, answer)):
            return other
        Claim.objects.bulk_create(
            [Claim(answer=answer, holder=user, until=timezone.now() + LASTS)],
            update_conflicts=True,
            unique_fields=["answer"],
            update_fields=["holder", "until"],
        )
    return None


def require_free(user: User, answer: Answer) -> None:
    if other := rival(user, answer):
        raise Conflict(f"{other.display_name} has this answer open. Leave it to them, or take it over.")


def release(user: User, answer: Answer) -> None:
    Claim.objects.filter(holder=user, answer=answer).delete()
