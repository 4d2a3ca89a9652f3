"""Making, changing, copying and retiring items."""

import re
from io import StringIO

from ruamel.yaml import YAML

from accounts.models import User
from question_bank.authoring.checking import resources_in
from question_bank.models import Bank, Item, ItemVersion
from question_bank.permissions import require_editor
from question_bank.store.banks import file_digests, free_path, support_for, write_files
from question_bank.store.blobs import read_blobs
from question_bank.store.changes import changing
from question_bank.store.versions import record_version
from ui.errors import Conflict, Refusal


class Overtaken(Conflict):
    """Another editor saved after this one began."""

    def __init__(self, latest: ItemVersion) -> None:
        who = latest.author.display_name if latest.author else "Someone"
        super().__init__(f"{who} saved version {latest.number} while you were editing. Yours has not been saved.")
        self.latest = latest


def add_item(user: User, bank: Bank, source: str, note: str = "") -> Item:
    require_editor(user, bank)
    return _add(user, bank, source, note, files={})


def save_item(user: User, item: Item, source: str, *, base: int, note: str = "") -> ItemVersion:
    """Add a version. `base` is the number of the version that the editor began from, which must still be the latest."""
    require_editor(user, item.bank)
    with changing(item.bank, {"": source}, {}) as validated:
        item.refresh_from_db()
        if item.current.number != base:
            raise Overtaken(item.current)
        summary = validated.summaries[""]
        if summary.id != item.slug:
            _require_free(item.bank, summary.id)
        return record_version(item, source, summary, validated.support, user, note)


def copy_item(user: User, item: Item, bank: Bank) -> Item:
    """Copy the item's latest version into a bank, with the data and catalogue entries that the bank lacks."""
    require_editor(user, bank)
    version = ItemVersion.objects.get(pk=item.current.pk)
    taken = set(bank.items.values_list("slug", flat=True))
    slug, source = item.slug, version.source
    if slug in taken:
        slug = next(name for n in range(2, len(taken) + 3) if (name := f"{item.slug}-{n}") not in taken)
        source = re.sub(rf"^(id:\s*['\"]?){re.escape(item.slug)}", rf"\g<1>{slug}", source, count=1, flags=re.M)
    present = file_digests(bank)
    wanted = {f"data/{name}": digest for name, digest in version.files.items()}
    if clash := next((path for path, digest in wanted.items() if present.get(path, digest) != digest), None):
        raise Conflict(f"“{bank.name}” already has a different {clash}. Copy the item into another bank.")
    files = read_blobs(wanted)
    theirs, ours = (resources_in(tuple(support_for(each, "").items())).mistakes for each in (item.bank, bank))
    if lacking := {
        name: theirs[name].model_dump() for name in version.catalogue if name in theirs.keys() - ours.keys()
    }:
        text = StringIO()
        YAML().dump(lacking, text)
        files[free_path(bank, f"mistakes/{slug}.yaml")] = text.getvalue()
    return _add(user, bank, source, f"Copied from version {version.number} in “{item.bank.name}”", files)


def retire_item(user: User, item: Item, *, retired: bool = True) -> None:
    """Hide the item from lists and exports, or bring it back. Assignments that use it keep it."""
    require_editor(user, item.bank)
    item.retired = retired
    item.save(update_fields=["retired"])


def _add(user: User, bank: Bank, source: str, note: str, files: dict[str, str]) -> Item:
    with changing(bank, {"": source}, files) as validated:
        summary = validated.summaries[""]
        _require_free(bank, summary.id)
        write_files(bank, files)
        item = Item.objects.create(bank=bank, slug=summary.id, path=free_path(bank, f"items/{summary.id}.yaml"))
        record_version(item, source, summary, validated.support, user, note)
    return item


def _require_free(bank: Bank, slug: str) -> None:
    if other := bank.items.filter(slug=slug).first():
        kind = "A retired item" if other.retired else "Another item"
        raise Refusal(f"{kind} in this bank has the id “{slug}”. Give this one an id of its own.")
