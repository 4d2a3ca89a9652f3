"""The read-only bank that mirrors the files shipped in this package."""

from django.db import transaction

from question_bank.authoring.checking import Check, check_files
from question_bank.format.folder import BUNDLED
from question_bank.models import Bank, Item
from question_bank.store.archives import read_folder
from question_bank.store.banks import file_digests, lock_bank, write_files
from question_bank.store.blobs import digest_of
from question_bank.store.layout import split_items
from question_bank.store.versions import record_version
from ui.errors import Refusal

NAME = "Mixed models"
DESCRIPTION = "The items that come with Nestmark. Set them as they are, or copy one into your own bank to change it."


def bundled_row() -> Bank:
    return Bank.objects.get_or_create(bundled=True, defaults={"name": NAME, "description": DESCRIPTION})[0]


@transaction.atomic
def sync_bundled_bank() -> Bank:
    """Give a new version to each item that an upgrade changed, and retire those that it dropped."""
    bank = bundled_row()
    lock_bank(bank)
    sources, support = split_items({path: content.decode() for path, content in read_folder(BUNDLED).items()})
    if file_digests(bank) == {path: digest_of(text) for path, text in support.items()}:
        stored = dict(bank.items.filter(retired=False).values_list("path", "latest__source"))
    else:
        stored = {}
        bank.files.exclude(path__in=support).delete()
        write_files(bank, support)
    bank.items.exclude(path__in=sources).update(retired=True)
    if changed := {path: source for path, source in sources.items() if stored.get(path) != source}:
        checked = check_files(Check(items=changed, support=support))
        if checked.problems:
            raise Refusal(f"The bundled bank is damaged: {checked.problems[0]}")
        for path, summary in checked.items.items():
            item, _ = Item.objects.update_or_create(
                bank=bank, slug=summary.id, defaults={"path": path, "retired": False}
            )
            record_version(item, sources[path], summary, support, author=None)
    return bank
