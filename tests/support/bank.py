"""Stored item versions for tests, without the cost of syncing the whole bundled bank."""

from functools import cache

from question_bank.authoring.checking import load_with, summarise
from question_bank.format.folder import BUNDLED
from question_bank.models import Item
from question_bank.store.archives import read_folder
from question_bank.store.bundled import bundled_row
from question_bank.store.layout import split_items
from question_bank.store.versions import record_version


@cache
def _bundled_files():
    return split_items({path: content.decode() for path, content in read_folder(BUNDLED).items()})


def bundled_source(item_id):
    return next(text for text in _bundled_files()[0].values() if f"id: {item_id}" in text.splitlines())


@cache
def _summary(source):
    return summarise(load_with(source, _bundled_files()[1]))


def make_version(item, bank=None):
    """The version for a bundled item's id, or for YAML text. Other text with the same id gives the next version."""
    source = item if "\n" in item else bundled_source(item)
    summary = _summary(source)
    stored, _ = Item.objects.get_or_create(
        bank=bank or bundled_row(), slug=summary.id, defaults={"path": f"items/{summary.id}.yaml"}
    )
    return record_version(stored, source, summary, _bundled_files()[1], author=None)
