"""From an instructor's edit to a corrected version of the item."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import transaction

from accounts.models import User
from courses.locks import lock_course
from courses.models import Course
from grading.models import CorrectionBank
from grading.regrade.item_file import accept_option, set_field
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
    for part, summary in zip(written(version.pk)["parts"], version.parts, strict=True):
        values = {"points": summary["points"], "tolerance": 0} | part | {"also": ""}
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
