"""A bank in and out as plain files, and changes to its catalogues, data and ready-made assignments."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.text import slugify

from accounts.models import User
from question_bank.models import Bank, Item
from question_bank.permissions import require_editor
from question_bank.store.archives import pack, unpack
from question_bank.store.banks import file_digests, free_path, write_files
from question_bank.store.blobs import digest_of, read_blobs
from question_bank.store.changes import Validated, changing
from question_bank.store.layout import is_item, place_of, split_items
from question_bank.store.versions import record_version, same_text
from tables.limits import TableError
from tables.rows import decode_text
from ui.errors import Conflict, Refusal


@dataclass
class Imported:
    """What became of each file, by its path."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"Files: {len(self.added)} added, {len(self.changed)} changed, {len(self.unchanged)} unchanged."
        return counts + (f" Skipped, as a bank has no use for them: {_some(self.skipped)}." if self.skipped else "")


def import_files(user: User | None, bank: Bank, files: Mapping[str, bytes], *, replace: bool = False) -> Imported:
    """Load files and zip archives, all or nothing. What differs from the bank's own is refused unless `replace`.

    `user` is None for a command, which whoever runs the server may use on any bank but the bundled one.
    """
    require_editor(user, bank)
    report = Imported()
    sources, support = split_items(_place(unpack(files), report))
    before = file_digests(bank)
    others = {path: text for path, text in support.items() if before.get(path) != digest_of(text)}
    with changing(bank, sources, others, recheck=bool(others)) as validated:
        slugs = {path: summary.id for path, summary in validated.summaries.items()}
        stored = {item.slug: item for item in bank.items.select_related("latest")}
        for path, text in sources.items():
            old = stored.get(slugs[path])
            same = old and same_text(old.current.source, text)
            (report.unchanged if same else report.changed if old else report.added).append(path)
        for path in support:
            (report.unchanged if path not in others else report.changed if path in before else report.added).append(
                path
            )
        if report.changed and not replace:
            raise Conflict(
                f"The bank has a different {_some(report.changed)}. Nothing was loaded: ask to replace what differs, "
                "or change the item's id."
            )
        write_files(bank, others)
        for path, text in sources.items():
            item = stored.get(slugs[path]) or Item(bank=bank, slug=slugs[path], path=free_path(bank, path))
            item.retired = False
            item.save()
            record_version(item, text, validated.summaries[path], validated.support, user, "Imported")
        _repin(user, bank, validated)
    return report


def export_files(bank: Bank) -> dict[str, bytes]:
    texts = read_blobs(file_digests(bank)) | dict(
        bank.items.filter(retired=False).values_list("path", "latest__source")
    )
    return {path: text.encode() for path, text in sorted(texts.items())}


def export_archive(bank: Bank) -> tuple[bytes, str]:
    """A zip archive of the bank, and a name for it."""
    return pack(export_files(bank)), f"{slugify(bank.name) or 'bank'}.zip"


def save_file(user: User, bank: Bank, path: str, text: str | None, *, base: str) -> None:
    """Write or (None) remove a file that is not an item. `base` is the digest that the editor saw, or "" if new."""
    require_editor(user, bank)
    if place_of(path) != path or is_item(path):
        raise Refusal("A file's path is mistakes/NAME.yaml, assignments/NAME.yaml or data/NAME.csv.")
    with changing(bank, {}, {path: text}, recheck=True) as validated:
        if file_digests(bank).get(path, "") != base:
            raise Conflict(f"Someone else changed {path} while you were editing. Yours has not been saved.")
        if text is None:
            bank.files.filter(path=path).delete()
        else:
            write_files(bank, {path: text})
        _repin(user, bank, validated)


def _repin(user: User | None, bank: Bank, validated: Validated) -> None:
    """A version pins its catalogue entries and data, so an item whose own have changed gets a new one."""
    for item in bank.items.filter(slug__in=validated.rechecked).select_related("latest"):
        summary = validated.rechecked[item.slug]
        record_version(item, item.current.source, summary, validated.support, user, "Its catalogue or data changed")


def _place(files: Mapping[str, bytes], report: Imported) -> dict[str, str]:
    placed: dict[str, str] = {}
    for name, content in files.items():
        path = place_of(name)
        if path is None:
            report.skipped.append(name)
        elif path in placed:
            raise Refusal(f"Two of the files would both be {path}. Rename one.")
        else:
            try:
                placed[path] = decode_text(content)
            except TableError as error:
                raise Refusal(f"{name}: {error}") from error
    if not placed:
        raise Refusal("There is nothing to load. A bank takes .yaml and .csv files, or a .zip of them.")
    return placed


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:5]) + (f" and {len(paths) - 5} more" if len(paths) > 5 else "")
