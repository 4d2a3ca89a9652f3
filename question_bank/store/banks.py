"""Banks, their editors, and their files other than items."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from accounts.permissions import require_teacher
from question_bank.format.folder import read_files
from question_bank.models import Bank, BankFile, Item
from question_bank.permissions import require_editor
from question_bank.store.blobs import read_blobs, store_blob
from ui.errors import Refusal


@dataclass(frozen=True)
class ReadyMade:
    id: str
    title: str
    description: str
    items: list[Item]


@transaction.atomic
def make_bank(user: User, name: str, description: str = "") -> Bank:
    require_teacher(user)
    bank = Bank.objects.create(name=name, description=description)
    bank.editors.add(user)
    return bank


def describe_bank(user: User, bank: Bank, name: str, description: str = "") -> None:
    require_editor(user, bank)
    bank.name, bank.description = name, description
    bank.save(update_fields=["name", "description"])


@transaction.atomic
def delete_bank(user: User | None, bank: Bank) -> None:
    require_editor(user, bank)
    lock_bank(bank)
    if bank.items.exists():
        raise Refusal("A bank that has items, even retired ones, cannot be deleted: marks may rest on them.")
    bank.delete()


def add_editor(user: User, bank: Bank, person: str) -> User:
    """Let someone, named by username or email, see and change the bank."""
    require_editor(user, bank)
    editor = user_named(person)
    bank.editors.add(editor)
    return editor


@transaction.atomic
def remove_editor(user: User, bank: Bank, editor_id: int) -> None:
    require_editor(user, bank)
    lock_bank(bank)
    if not bank.editors.exclude(pk=editor_id).exists():
        raise Refusal("A bank needs an editor. Add another before removing this one.")
    bank.editors.remove(*bank.editors.filter(pk=editor_id))


def user_named(person: str) -> User:
    name = person.strip().lower()
    found = list(User.objects.filter(Q(username=name) | Q(email=name), is_active=True)) if name else []
    if len(found) != 1:
        raise Refusal(f"{'More than one account' if found else 'Nobody here'} has the username or email “{person}”.")
    return found[0]


def bank_named(name: str) -> Bank:
    """The bank with this name or number, for commands."""
    found = list(Bank.objects.filter(Q(pk=name) if name.isdecimal() else Q(name=name)))
    if len(found) != 1:
        known = ", ".join(f"{bank.pk} ({bank.name})" for bank in found or Bank.objects.order_by("pk")[:20])
        raise Refusal(f"{'More than one' if found else 'No'} bank is called “{name}”. Give one of: {known or 'none'}.")
    return found[0]


def ready_made_assignments(bank: Bank) -> list[ReadyMade]:
    items = {item.slug: item for item in bank.items.filter(retired=False).select_related("latest")}
    files = read_blobs(dict(bank.files.filter(path__startswith="assignments/").values_list("path", "blob")))
    return [
        ReadyMade(ready.id, ready.title, ready.description, [items[slug] for slug in ready.items if slug in items])
        for ready in read_files(dict(sorted(files.items()))).assignments
    ]


def lock_bank(bank: Bank) -> None:
    """Until the transaction ends, other changes to the bank wait."""
    Bank.objects.filter(pk=bank.pk).update(name=F("name"))


def file_digests(bank: Bank) -> dict[str, str]:
    return dict(bank.files.order_by("path").values_list("path", "blob"))


def support_for(bank: Bank, source: str) -> dict[str, str]:
    """The bank's files that an item with this source could draw on."""
    return read_blobs(
        {
            path: digest
            for path, digest in file_digests(bank).items()
            if path.startswith("mistakes/") or (path.startswith("data/") and path.removeprefix("data/") in source)
        }
    )


def write_files(bank: Bank, files: Mapping[str, str]) -> None:
    for path, text in files.items():
        BankFile.objects.update_or_create(bank=bank, path=path, defaults={"blob_id": store_blob(text)})


def free_path(bank: Bank, path: str) -> str:
    """The path, numbered if one of the bank's files has it already."""
    taken = {*bank.items.values_list("path", flat=True), *bank.files.values_list("path", flat=True)}
    stem, _, suffix = path.rpartition(".")
    return next(free for free in chain([path], (f"{stem}-{n}.{suffix}" for n in count(2))) if free not in taken)
