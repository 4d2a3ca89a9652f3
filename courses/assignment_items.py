"""An assignment's items and pools. Which ones it has is settled when it is published."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from courses.assignment_rules import has_opened, is_lower
from courses.locks import lock_assignment
from courses.models import Assignment, AssignmentItem, Pool, State
from courses.preview import discard_previews
from courses.validation import check_fields
from question_bank.models import ItemVersion
from ui.errors import Refusal

MOST_ITEMS = 200

on_new_version: list[Callable[[AssignmentItem], None]] = []
"""Called when a draft's item is given another version, to drop what other apps hold about the old one."""


@contextmanager
def _reshaping(assignment: Assignment) -> Iterator[None]:
    with transaction.atomic():
        lock_assignment(assignment)
        if assignment.state != State.DRAFT:
            raise Refusal(
                "The items and points of a published assignment are fixed. Unpublish it if nobody has begun; "
                "otherwise correct a key or a weight with a regrade."
            )
        discard_previews(assignment)
        yield
        _add_up(assignment)


def _add_up(assignment: Assignment) -> None:
    items = list(assignment.items.all())
    total = sum((item.points for item in items if item.pool_id is None), Decimal(0))
    for pool in assignment.pools.all():
        total += sum([item.points for item in items if item.pool_id == pool.pk][: pool.draw])
    assignment.total_points = total
    assignment.save(update_fields=["total_points"])


def add_items(
    assignment: Assignment, versions: Sequence[ItemVersion], points: Decimal | int | None = None
) -> list[AssignmentItem]:
    """Add items at the end. Each is worth the sum of its parts unless `points` says otherwise."""
    with _reshaping(assignment):
        if assignment.items.count() + len(versions) > MOST_ITEMS:
            raise Refusal(f"An assignment holds at most {MOST_ITEMS} items.")
        last = assignment.items.aggregate(last=Max("position"))["last"] or 0
        items = []
        for position, version in enumerate(versions, start=last + 1):
            own_points = round(Decimal(version.points.numerator) / version.points.denominator, 2)
            worth = own_points if points is None else Decimal(points)
            items.append(AssignmentItem(assignment=assignment, version=version, position=position, points=worth))
            check_fields(items[-1])
        return AssignmentItem.objects.bulk_create(items)


def change_item(item: AssignmentItem, **changes: Any) -> AssignmentItem:
    """Change `points`, `pool`, `position`, `version` or `attempt_limit`. Only the last can change once published."""
    changes = {name: value for name, value in changes.items() if getattr(item, name) != value}
    assignment = item.assignment
    with _reshaping(assignment) if changes.keys() - {"attempt_limit"} else transaction.atomic():
        old_limit = item.attempt_limit or assignment.attempt_limit
        for name, value in changes.items():
            setattr(item, name, value)
        check_fields(item)
        if item.pool and item.pool.assignment_id != assignment.pk:
            raise Refusal("That pool belongs to another assignment.")
        if is_lower(item.attempt_limit or assignment.attempt_limit, old_limit) and has_opened(
            assignment, timezone.now()
        ):
            raise Refusal("It has opened, so the number of attempts can only be raised.")
        if "version" in changes:
            item.problem = item.warning = ""
            for forget in on_new_version:
                forget(item)
        item.save()
        if "pool" in changes and item.pool and "points" not in changes:
            item.points = (item.pool.items.exclude(pk=item.pk).first() or item).points
        if item.pool:
            # Students draw different items from a pool, so all of its items must be worth the same.
            item.pool.items.update(points=item.points)
        if "position" in changes:
            _place(item)
    return item


def _place(item: AssignmentItem) -> None:
    """Make the item the nth, and number the rest around it."""
    items = list(item.assignment.items.exclude(pk=item.pk))
    items.insert(max(item.position - 1, 0), item)
    _number(items)


def _number(items: list[AssignmentItem]) -> None:
    for position, item in enumerate(items, start=1):
        item.position = position
    AssignmentItem.objects.bulk_update(items, ["position"])


def remove_item(item: AssignmentItem) -> None:
    assignment = item.assignment
    with _reshaping(assignment):
        item.delete()
        _number(list(assignment.items.all()))
        assignment.pools.filter(items=None).delete()


def make_pool(assignment: Assignment, *, name: str, draw: int, items: Sequence[AssignmentItem]) -> Pool:
    """Gather items into a pool. They all take the points of the first."""
    with _reshaping(assignment):
        pool = Pool(assignment=assignment, name=name, draw=draw)
        check_fields(pool)
        members = assignment.items.filter(pk__in=[item.pk for item in items])
        if draw >= len(members):
            raise Refusal(f"To draw {draw} from a pool, put more than {draw} of this assignment's items in it.")
        pool.save()
        members.update(pool=pool, points=members[0].points)
        assignment.pools.filter(items=None).delete()
        return pool


def dissolve_pool(pool: Pool) -> None:
    """The pool goes and its items stay, so every student is given them all."""
    with _reshaping(pool.assignment):
        pool.delete()
