"""From an instructor's edit to a corrected version of the item."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import transaction
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from accounts.models import User
from courses.locks import lock_course
from courses.models import Course
from grading.models import CorrectionBank
from question_bank.authoring.bounded import run_bounded
from question_bank.authoring.checking import Check, ItemSummary, check_files
from question_bank.format.document import Document
from question_bank.models import Bank, Item, ItemVersion
from question_bank.store.blobs import read_blobs
from question_bank.store.changes import Invalid
from question_bank.store.versions import record_version, same_text
from ui.errors import Refusal

FIELDS_BY_KIND = {
    "number": ("points", "key", "also", "tolerance"),
    "formula": ("points", "key", "also"),
    "model": ("points", "key", "also"),
}


@dataclass(frozen=True)
class PartEdit:
    """None leaves a thing as it is. `also` is one more answer to accept, and `accept` more options of a choice."""

    void: bool | None = None
    points: str | None = None
    key: str | None = None
    tolerance: str | None = None
    also: str | None = None
    accept: Collection[int] = ()


@dataclass(frozen=True)
class Edit:
    """Parts are edited on top of `source`, of the bank's latest version, or else of the version in force."""

    parts: Mapping[str, PartEdit] = field(default_factory=dict)
    source: str | None = None
    from_bank: bool = False


@lru_cache(maxsize=64)
def written(version_id: int) -> dict[str, Any]:
    """A version's file as plain values."""
    return dict(Document(ItemVersion.objects.values_list("source", flat=True).get(pk=version_id)).value)


def editable_fields(version: ItemVersion) -> dict[str, dict[str, str]]:
    """By part, what can be edited without YAML, with its present value."""
    fields = {}
    for part in written(version.pk)["parts"]:
        values = {"points": 1, "tolerance": 0} | part | {"also": ""}
        fields[part["id"]] = {name: str(values[name]).strip() for name in FIELDS_BY_KIND.get(part["kind"], ["points"])}
    return fields


def corrected_version(user: User, course: Course, base: ItemVersion, edit: Edit) -> ItemVersion:
    """The version that the edit makes of `base`, which is `base` itself if only parts were voided."""
    source = base.source if edit.source is None else edit.source.replace("\r\n", "\n")
    support = read_blobs({f"data/{name}": digest for name, digest in base.files.items()})
    if base.catalogue:
        support["mistakes/pinned.yaml"] = json.dumps(base.catalogue, ensure_ascii=False)
    if is_rewritten := not same_text(source, base.source):
        # Only a file that has passed the bounded check is parsed in this process.
        _summary(source, support)
    present = editable_fields(base)
    for part, part_edit in edit.parts.items():
        if part not in present:
            raise Refusal(f"This item has no part “{part[:50]}”. Its parts are {', '.join(present)}.")
        for number in set(part_edit.accept):
            source = accept_option(source, part, number)
        for name in FIELDS_BY_KIND["number"]:
            value = (getattr(part_edit, name) or "").strip()
            if not value or (value == present[part].get(name) and not is_rewritten):
                continue
            if name not in present[part]:
                raise Refusal(f"The part “{part}” has no “{name}” to set. Edit the item's file instead.")
            source = set_field(source, part, name, value)
    if same_text(source, base.source):
        return base
    summary = _summary(source, support)
    with transaction.atomic():
        lock_course(course)
        item, _ = Item.objects.get_or_create(
            bank=_bank_of(course), slug=summary.id, defaults={"path": f"items/{summary.id}.yaml", "retired": True}
        )
        return record_version(item, source, summary, support, user, "Corrected for a regrade")


def _summary(source: str, support: dict[str, str]) -> ItemSummary:
    checked = run_bounded(check_files, Check(items={"": source}, support=support))
    if checked.problems:
        raise Invalid(checked.problems)
    return checked.items[""]


def _bank_of(course: Course) -> Bank:
    if held := CorrectionBank.objects.filter(course=course).first():
        return held.bank
    bank = Bank.objects.create(name=f"Regrades in {course.code}", description="Items as corrected in regrades.")
    return CorrectionBank.objects.create(course=course, bank=bank).bank


def set_field(source: str, part_id: str, name: str, value: str) -> str:
    """The file with one field of a part set (or, for `also`, added to), and every other character as it was."""
    part, text = _part_in(source, part_id), _scalar(value)
    if name == "also":
        others = _entries(part)[name][1].value if name in _entries(part) else []
        text = f"[{', '.join([*(_scalar(str(node.value)) for node in others), text])}]"
    return _set(source, part, name, text)


def accept_option(source: str, part_id: str, number: int) -> str:
    """The file with one more of a choice's options marked as right. They are numbered from 1, as in the file."""
    entries = _entries(_part_in(source, part_id))
    if entries["kind"][1].value != "choice" or not 1 <= number <= len(entries["options"][1].value):
        raise Refusal(f"The part “{part_id}” has no option {number} to accept.")
    option = entries["options"][1].value[number - 1]
    if isinstance(option, MappingNode):
        return _set(source, option, "right", "true")
    text = json.dumps(option.value, ensure_ascii=False)
    return f"{source[: option.start_mark.index]}{{text: {text}, right: true}}{_after(source, option)}"


def _part_in(source: str, part_id: str) -> MappingNode:
    try:
        parts: list[MappingNode] = _entries(YAML(typ="safe", pure=True).compose(source))["parts"][1].value
        return next(node for node in parts if _entries(node)["id"][1].value == part_id)
    except (KeyError, StopIteration, YAMLError):
        raise Refusal(f"The part “{part_id}” cannot be found in the item's file. Edit the file instead.") from None


def _set(source: str, mapping: MappingNode, name: str, text: str) -> str:
    entries = _entries(mapping)
    if name not in entries:
        mark = (entries.get("key") or entries.get("ask") or mapping.value[0])[0].start_mark
        gap = ", " if mapping.flow_style else "\n" + " " * mark.column
        return f"{source[: mark.index]}{name}: {text}{gap}{source[mark.index :]}"
    key, old = entries[name]
    if old.start_mark.index < key.end_mark.index:
        raise Refusal(f"That “{name}” is an alias of another value. Edit the item's file instead.")
    return f"{source[: key.end_mark.index]}: {text}{_after(source, old)}"


def _after(source: str, node: Node) -> str:
    """A block's node takes in the line ends after it, which must stay."""
    return source[len(source[: node.end_mark.index].rstrip()) :]


def _entries(mapping: MappingNode) -> dict[str, tuple[ScalarNode, Any]]:
    return {key.value: (key, value) for key, value in mapping.value}


def _scalar(text: str) -> str:
    if text.replace(".", "", 1).isdecimal() and text.isascii():
        return text
    return "'" + " ".join(text.split()).replace("'", "''") + "'"
