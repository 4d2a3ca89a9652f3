"""Recording an item's versions, and comparing them."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from accounts.models import User
from question_bank.authoring.checking import ItemSummary
from question_bank.models import Item, ItemVersion
from question_bank.store.blobs import store_blob

MOST_LINES_COMPARED = 2000


def record_version(
    item: Item, source: str, summary: ItemSummary, support: Mapping[str, str], author: User | None, note: str = ""
) -> ItemVersion:
    """Make this the item's latest version, unless it is that already. The caller holds the bank's lock."""
    catalogue = {name: mistake.model_dump(mode="json") for name, mistake in summary.catalogue.items()}
    files = {name: store_blob(support[f"data/{name}"]) for name in summary.data}
    latest = item.latest
    if latest and same_text(latest.source, source) and (latest.catalogue, latest.files) == (catalogue, files):
        return latest
    kinds = list(dict.fromkeys(part.kind for part in summary.parts))
    tags = [f"skill:{skill}" for skill in summary.skills] + [f"kind:{kind}" for kind in kinds]
    item.latest = ItemVersion.objects.create(
        item=item,
        number=latest.number + 1 if latest else 1,
        source=source,
        catalogue=catalogue,
        files=files,
        title=summary.title,
        skills=summary.skills,
        kinds=kinds,
        parts=[part.model_dump() for part in summary.parts],
        tags=f" {' '.join(tags)} ",
        author=author,
        note=note,
    )
    item.slug = summary.id
    item.save(update_fields=["latest", "slug"])
    return item.latest


def same_text(one: str, other: str) -> bool:
    """Browsers and editors rewrite line ends, which changes nothing in YAML."""
    return one.replace("\r\n", "\n") == other.replace("\r\n", "\n")


@dataclass(frozen=True)
class DiffLine:
    change: Literal["same", "removed", "added"]
    before: int | None
    after: int | None
    text: str


@dataclass(frozen=True)
class Changes:
    """What a version changed: lines of its text, and by name the catalogue entries and data that it pins."""

    lines: list[list[DiffLine]]
    pinned: list[str]


def changes_in(version: ItemVersion) -> Changes:
    before = version.item.versions.filter(number=version.number - 1).first()
    if before is None:
        return Changes(compare("", version.source), [])
    old, new = before.catalogue | before.files, version.catalogue | version.files
    pinned = sorted(name for name in old.keys() & new.keys() if old[name] != new[name])
    return Changes(compare(before.source, version.source), pinned)


def compare(before: str, after: str) -> list[list[DiffLine]]:
    """The changed lines, in groups, each with three lines around it."""
    old, new = before.splitlines(), after.splitlines()
    groups = []
    for group in SequenceMatcher(None, _bounded(old), _bounded(new)).get_grouped_opcodes():
        lines: list[DiffLine] = []
        for change, i, i_end, j, j_end in group:
            removed = range(i, len(old) if i_end > MOST_LINES_COMPARED else i_end)
            added = range(j, len(new) if j_end > MOST_LINES_COMPARED else j_end)
            if change == "equal":
                lines += [
                    DiffLine("same", a + 1, b + 1, old[a])
                    for a, b in zip(range(i, i_end), range(j, j_end), strict=True)
                ]
            else:
                lines += [DiffLine("removed", a + 1, None, old[a]) for a in removed]
                lines += [DiffLine("added", None, b + 1, new[b]) for b in added]
        groups.append(lines)
    return groups


def _bounded(lines: list[str]) -> list[str]:
    """Matching takes quadratic time, so the tail of a very long file is compared as one line."""
    tail = lines[MOST_LINES_COMPARED:]
    return lines[:MOST_LINES_COMPARED] + (["\n".join(tail)] if tail else [])
