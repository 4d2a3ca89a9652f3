"""Parsed items, variants and keys. The rows never change, so each process keeps what it has read."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached

from question_bank.authoring.preview import Draft
from question_bank.format.item import Item
from question_bank.format.resources import Resources
from question_bank.models import ItemVersion, KeyRevision
from question_bank.store.blobs import read_blobs
from question_bank.variants.values import Keys, Variant
from ui.compiled import Compiled

CACHED_CHARACTERS = 24_000_000
_REVISION = Compiled(
    lambda: KeyRevision.objects.filter(pk=1).values_list("version_id", "variant_id", "variant__shown", "keys")
)


@dataclass(frozen=True, eq=False)
class LoadedQuestion:
    """All that is needed to show one student's variant and to judge answers to it."""

    item: Item
    variant: Variant
    keys: Keys
    version_id: int
    variant_id: int
    revision_id: int
    size: int


@lru_cache(maxsize=32)
def load_draft(version_id: int) -> Draft:
    version = ItemVersion.objects.only("source", "catalogue", "files").get(pk=version_id)
    pinned = Resources.model_validate({"mistakes": version.catalogue, "files": read_blobs(version.files)})
    return Draft(source=version.source, pinned=pinned)


@lru_cache(maxsize=256)
def load_item(version_id: int) -> Item:
    return load_draft(version_id).load()


@cached(LRUCache(CACHED_CHARACTERS, getsizeof=lambda question: question.size), key=int, lock=Lock())
def load_question(revision_id: int) -> LoadedQuestion:
    """The variant with this revision of its keys, under the version that the revision was made from."""
    [(version_id, variant_id, shown, keys)] = _REVISION.all(revision_id)
    return LoadedQuestion(
        item=load_item(version_id),
        variant=Variant.model_validate_json(shown),
        keys=Keys.model_validate_json(keys),
        version_id=version_id,
        variant_id=variant_id,
        revision_id=revision_id,
        size=len(shown) + len(keys),
    )
