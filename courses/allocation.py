"""Which items each student is given, and a certified variant of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import Q
from django.utils.crypto import salted_hmac

from courses.deadlines import of_students
from courses.models import Allocation, Assignment, AssignmentItem, Enrolment, Kind
from question_bank.models import StoredVariant
from question_bank.store.variants import NoneToSpare, assign_variants, namesakes


def items_of(assignment: Assignment) -> list[AssignmentItem]:
    return list(assignment.items.select_related("pool", "version__item").defer("version__source", "version__catalogue"))


def drawn_for(items: Sequence[AssignmentItem], enrolment_id: int, held: Iterable[int] = ()) -> list[AssignmentItem]:
    """A student's items: all outside pools, and a secret draw from each pool. Items already `held` stay drawn."""
    held = set(held)
    pools = defaultdict(list)
    for item in items:
        if item.pool:
            pools[item.pool].append(item)

    def rank(item: AssignmentItem) -> tuple[bool, bytes]:
        lot = salted_hmac("pool", f"{item.pk}:{enrolment_id}", settings.VARIANT_SECRET, algorithm="sha256")
        return item.pk not in held, lot.digest()

    drawn = {item.pk for pool, members in pools.items() for item in sorted(members, key=rank)[: pool.draw]}
    return [item for item in items if item.pool_id is None or item.pk in drawn]


def still_needed(assignment: Assignment, enrolment_ids: Sequence[int]) -> dict[AssignmentItem, list[int]]:
    """For each item, the students who should have a variant of it and have none yet."""
    items = items_of(assignment)
    held = defaultdict(set)
    stored = Allocation.objects.filter(assignment_item__in=items, **of_students(enrolment_ids))
    for enrolment_id, item_id in stored.values_list("enrolment", "assignment_item"):
        held[enrolment_id].add(item_id)
    needed = defaultdict(list)
    for enrolment_id in enrolment_ids:
        for item in drawn_for(items, enrolment_id, held[enrolment_id]):
            if item.pk not in held[enrolment_id]:
                needed[item].append(enrolment_id)
    return needed


def _scope(assignment: Assignment, *, preview: bool = False) -> str:
    """Variants differ within a scope. Previews and practice have their own, so they use up none of the class's."""
    purpose = "preview" if preview else "course" if assignment.is_graded else "course-practice"
    return f"{purpose}:{assignment.course_id}"


def allocate(item: AssignmentItem, enrolment_ids: Sequence[int], *, preview: bool = False) -> None:
    """Certify and store a variant of this item for each student. Safe to repeat; call it outside a transaction."""
    holders = {f"{item.pk}:{enrolment_id}": enrolment_id for enrolment_id in enrolment_ids}
    scope = _scope(item.assignment, preview=preview)
    avoid = {} if preview else _met_on_the_other_side(item, holders)
    try:
        assigned = assign_variants(item.version, scope, list(holders), avoid=avoid)
    except NoneToSpare:
        if not item.assignment.is_graded:
            raise
        # Students who have practised every variant of a small item must still be given their graded work.
        assigned = assign_variants(item.version, scope, list(holders))
    Allocation.objects.bulk_create(
        [
            Allocation(assignment_item=item, enrolment_id=enrolment_id, variant_id=assigned[holder].variant_id)
            for holder, enrolment_id in holders.items()
        ],
        ignore_conflicts=True,
    )


def try_out(item: AssignmentItem) -> None:
    """Certify one variant that goes to nobody."""
    assign_variants(item.version, _scope(item.assignment, preview=True), ["trial"])


def practice_scope(enrolment_id: int) -> str:
    """Where the variants are kept that a student draws for themselves, beyond those of their assignments."""
    return f"practice:{enrolment_id}"


def _met_on_the_other_side(item: AssignmentItem, holders: dict[str, int]) -> dict[str, set[str]]:
    """By holder, the variants met in practice if this is graded work, and in graded work if this is practice."""
    holder_of = {enrolment_id: holder for holder, enrolment_id in holders.items()}
    practice = Q(assignment_item__assignment__kind=Kind.PRACTICE)
    allocated = Allocation.objects.filter(
        practice if item.assignment.is_graded else ~practice,
        enrolment__in=holder_of,
        variant__item__in=namesakes(item.version.item_id),
    )
    met = defaultdict(set)
    for enrolment_id, fingerprint in allocated.values_list("enrolment", "variant__fingerprint"):
        met[holder_of[enrolment_id]].add(fingerprint)
    if item.assignment.is_graded:
        scopes = {practice_scope(enrolment_id): holder for enrolment_id, holder in holder_of.items()}
        drawn = StoredVariant.objects.filter(item__in=namesakes(item.version.item_id), scope__in=scopes)
        for scope, fingerprint in drawn.values_list("scope", "fingerprint"):
            met[scopes[scope]].add(fingerprint)
    return dict(met)


def allocations_for(assignment: Assignment, enrolment: Enrolment) -> list[Allocation]:
    """A student's variants, in order. Any that no worker has certified yet, as for a late joiner, are certified now."""
    items = items_of(assignment)
    stored = Allocation.objects.filter(enrolment=enrolment, assignment_item__in=items)
    stored = stored.select_related("variant").defer("variant__shown")
    held = {allocation.assignment_item_id: allocation for allocation in stored}
    own = drawn_for(items, enrolment.pk, held)
    if missing := [item for item in own if item.pk not in held]:
        for item in missing:
            allocate(item, [enrolment.pk], preview=enrolment.is_preview)
        held = {allocation.assignment_item_id: allocation for allocation in stored.all()}
    for item in own:
        held[item.pk].assignment_item = item
    return [held[item.pk] for item in own]
