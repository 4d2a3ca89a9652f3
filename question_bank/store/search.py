"""Finding items by skill, kind and text."""

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from question_bank.models import Bank, Item
from question_bank.permissions import visible_banks, visible_items

MOST_WORDS = 12


def list_banks(user: User) -> QuerySet[Bank]:
    counted = visible_banks(user).annotate(item_count=Count("items", filter=Q(items__retired=False)))
    return counted.order_by("-bundled", "name", "pk")


def search_items(
    user: User, *, bank: Bank | None = None, skill: str = "", kind: str = "", text: str = "", retired: bool = False
) -> QuerySet[Item]:
    """The items that match every filter given. A skill's letter alone stands for its whole section."""
    items = visible_items(user).filter(retired=retired)
    if bank:
        items = items.filter(bank=bank)
    if skill := skill.strip():
        section = len(skill) == 1
        items = items.filter(latest__tags__icontains=f" skill:{skill}{'' if section else ' '}")
    if kind:
        items = items.filter(latest__tags__icontains=f" kind:{kind} ")
    for word in text.split()[:MOST_WORDS]:
        items = items.filter(Q(latest__source__icontains=word) | Q(latest__title__icontains=word))
    return items.defer("latest__source", "latest__catalogue").order_by("latest__tags", "slug", "pk")


def skills_and_kinds(items: QuerySet[Item]) -> tuple[list[str], list[str]]:
    """What there is to filter these items by."""
    rows = list(items.values_list("latest__skills", "latest__kinds"))
    return sorted({skill for row in rows for skill in row[0]}), sorted({kind for row in rows for kind in row[1]})
