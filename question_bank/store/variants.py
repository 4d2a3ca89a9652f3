"""Certifying and storing variants, so that no two in a scope are the same unless the item has too few.

A scope goes through one secret shuffle of an item's givens. A process reserves a stretch of it, certifies outside any
transaction, and locks the deck's row only to store what it drew. So any number of workers can deal at once.
"""

import hmac
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Max, QuerySet

from question_bank.authoring.bounded import SET_WORK, run_bounded
from question_bank.authoring.set_work import Correction, Drawn, Stretch, certify_stretch, correct_keys
from question_bank.models import Deck, ItemVersion, KeyRevision, StoredVariant
from question_bank.models import Item as StoredItem
from question_bank.store.loading import load_draft
from ui.batching import batched
from ui.compiled import Compiled
from ui.errors import Refusal

_REVISIONS = Compiled(lambda: KeyRevision.objects.filter(variant=1))
BATCH = 50

Avoid = Mapping[str, Collection[str]]


class NoneToSpare(Refusal):
    """Every variant of the item is one that the holder must avoid."""


@dataclass(frozen=True)
class Assigned:
    variant_id: int
    revision_id: int
    fingerprint: str


def assign_variants(
    version: ItemVersion,
    scope: str,
    holders: Sequence[str],
    *,
    avoid: Avoid = MappingProxyType({}),
    progress: Callable[[int], None] | None = None,
) -> dict[str, Assigned]:
    """Each holder's variant of the version in this scope, certified and stored now for those who have none.

    `avoid` gives, by holder, the fingerprints that the holder must never get. `progress` hears how many are done.
    """
    dealer = _Dealer(version, scope, avoid)
    everyone = list(dict.fromkeys(holders))
    assigned: dict[str, Assigned] = {}
    for batch in batched(everyone, BATCH):
        assigned |= dealer.held_by(batch)
        while waiting := [holder for holder in batch if holder not in assigned]:
            assigned |= dealer.deal(waiting, dealer.draw(len(waiting)))
        if progress:
            progress(len(assigned))
    return assigned


def namesakes(item_id: int) -> QuerySet[StoredItem]:
    """An item with its copies in other banks, such as a corrected one. They can all draw the same variant."""
    return StoredItem.objects.filter(slug__in=StoredItem.objects.filter(pk=item_id).values("slug"))


def most_shared(item: StoredItem) -> int:
    """The most repeats in the graded work of any one course, whose scope is named `course:` and its id."""
    repeats = StoredVariant.objects.filter(item=item, repeat__gt=0, scope__startswith="course:")
    return max(repeats.values("scope").annotate(count=Count("pk")).values_list("count", flat=True), default=0)


def add_key_revision(variant: StoredVariant, version: ItemVersion) -> KeyRevision:
    """The keys, under another version of the item, of what the student was shown."""
    if existing := _revision_under(variant, version)[0]:
        return existing
    corrected = run_bounded(correct_keys, Correction(draft=load_draft(version.pk), shown=variant.shown), SET_WORK)
    if corrected.problem:
        raise Refusal(corrected.problem)
    with transaction.atomic():
        StoredVariant.objects.select_for_update().only("pk").get(pk=variant.pk)
        existing, count = _revision_under(variant, version)
        return existing or variant.revisions.create(version=version, keys=corrected.keys, number=count + 1)


def _revision_under(variant: StoredVariant, version: ItemVersion) -> tuple[KeyRevision | None, int]:
    """With how many revisions the variant has."""
    revisions = _REVISIONS.all(variant.pk)
    return next((each for each in revisions if each.version_id == version.pk), None), len(revisions)


def secret_seed(scope: str, item_id: int) -> str:
    return hmac.new(settings.VARIANT_SECRET.encode(), f"{item_id}:{scope}".encode(), "sha256").hexdigest()


class _Dealer:
    def __init__(self, version: ItemVersion, scope: str, avoid: Avoid) -> None:
        self.version, self.scope, self.avoid = version, scope, avoid
        self.deck = Deck.objects.filter(item_id=version.item_id, scope=scope)
        self.in_scope = StoredVariant.objects.filter(item_id=version.item_id, scope=scope)
        self.passed_over = 0
        self.ran_out = False

    def held_by(self, holders: Sequence[str]) -> dict[str, Assigned]:
        rows = KeyRevision.objects.filter(
            variant__version=self.version, variant__scope=self.scope, variant__holder__in=holders, number=1
        ).values_list("variant__holder", "variant_id", "pk", "variant__fingerprint")
        return {holder: Assigned(variant, revision, fingerprint) for holder, variant, revision, fingerprint in rows}

    def draw(self, wanted: int) -> list[Drawn]:
        """The certified variants in the next stretch of the shuffle: `wanted`, less the draws that fail."""
        wanted = max(wanted, min(self.passed_over, BATCH))
        draft, seed = load_draft(self.version.pk), secret_seed(self.scope, self.version.item_id)
        with transaction.atomic():
            Deck.objects.bulk_create([Deck(item_id=self.version.item_id, scope=self.scope)], ignore_conflicts=True)
            self.deck.update(position=F("position") + wanted)
            end = self.deck.get().position
        drawn: list[Drawn] = []
        position = end - wanted
        while position < end:
            drawing = run_bounded(certify_stretch, Stretch(draft=draft, seed=seed, start=position, end=end), SET_WORK)
            if drawing.problem:
                raise Refusal(f"“{self.version.title}” cannot be given to students. {drawing.problem}")
            for certified in drawing.variants:
                position = certified.next_index
                # A redraw can run past the stretch, into positions that are ours only if nobody has reserved them.
                if position <= end or self.deck.filter(position=end).update(position=position):
                    drawn.append(certified)
        return drawn

    @transaction.atomic
    def deal(self, holders: Sequence[str], drawn: Sequence[Drawn]) -> dict[str, Assigned]:
        self.deck.update(position=F("position"))
        assigned = self.held_by(holders)
        waiting = [holder for holder in holders if holder not in assigned]
        fingerprints = [certified.fingerprint for certified in drawn]
        taken = self.in_scope.filter(fingerprint__in=fingerprints).values_list("fingerprint")
        uses = dict(taken.annotate(uses=Max("repeat") + 1))
        variants, revisions = [], []
        for certified, fingerprint in zip(drawn, fingerprints, strict=True):
            if not waiting:
                break
            repeat = uses.get(fingerprint, 0)
            holder = next((holder for holder in waiting if fingerprint not in self.avoid.get(holder, ())), None)
            if holder is None or (repeat and not self.ran_out):
                self.passed_over += 1
                continue
            self.passed_over = 0
            waiting.remove(holder)
            uses[fingerprint] = repeat + 1
            variant = StoredVariant(
                version=self.version,
                item_id=self.version.item_id,
                scope=self.scope,
                holder=holder,
                fingerprint=fingerprint,
                repeat=repeat,
                shown=certified.shown,
            )
            variants.append(variant)
            revisions.append(KeyRevision(variant=variant, version=self.version, keys=certified.keys))
        StoredVariant.objects.bulk_create(variants)
        KeyRevision.objects.bulk_create(revisions)
        if waiting and self.passed_over:
            self._notice_running_out(waiting[0])
        return assigned | {
            variant.holder: Assigned(variant.pk, revision.pk, variant.fingerprint)
            for variant, revision in zip(variants, revisions, strict=True)
        }

    def _notice_running_out(self, holder: str) -> None:
        """A run of unusable draws, over twice as long as the list of unusable variants, holds a whole lap."""
        lap = 2 * (self.in_scope.filter(repeat=0).count() + len(self.avoid.get(holder, ()))) + 20
        if self.ran_out and self.passed_over > lap:
            raise NoneToSpare(f"“{self.version.title}” has no variant to spare: all of them are in use in graded work.")
        if not self.ran_out and (
            self.passed_over > lap or self.in_scope.filter(version=self.version, repeat__gt=0).exists()
        ):
            self.ran_out, self.passed_over = True, 0
