"""Who may see and change a bank. A bank holds keys, so only people who teach see any."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from accounts.models import User
from question_bank.models import Bank, Item


def sees_banks(user: User) -> bool:
    return user.is_superuser or user.can_teach or user.banks.exists()


def require_bank_access(user: User) -> None:
    if not sees_banks(user):
        raise PermissionDenied("Question banks are for instructors, and for those whom they make editors.")


def visible_banks(user: User) -> QuerySet[Bank]:
    if user.is_superuser:
        return Bank.objects.all()
    edited = Q(pk__in=Bank.editors.through.objects.filter(user=user).values("bank"))
    return Bank.objects.filter(edited | Q(bundled=True) if user.can_teach else edited)


def editable_banks(user: User) -> QuerySet[Bank]:
    return visible_banks(user).filter(bundled=False)


def visible_items(user: User) -> QuerySet[Item]:
    return Item.objects.filter(bank__in=visible_banks(user)).select_related("bank", "latest")


def can_use(user: User, item: Item) -> bool:
    return visible_banks(user).filter(pk=item.bank_id).exists()


def can_edit(user: User, bank: Bank) -> bool:
    return editable_banks(user).filter(pk=bank.pk).exists()


def require_editor(user: User | None, bank: Bank) -> None:
    """`user` is None for a command, run by whoever runs the server."""
    if bank.bundled:
        raise PermissionDenied("The bundled bank is read-only. Copy an item into a bank of your own to change it.")
    if user and not can_edit(user, bank):
        raise PermissionDenied("Only this bank's editors may change it.")
