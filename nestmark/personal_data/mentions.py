"""A person's name, address and ids, where others have typed them. Prose is rewritten; evidence is only pointed to."""

import operator
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

ERASED = "[erased]"
IDS_LISTED = 10
ASSIGNMENT = "assignment__course"
ITEM = f"assignment_item__{ASSIGNMENT}"
QUESTION = f"question__{ASSIGNMENT}"
ANSWER = f"answer__{QUESTION}"
OWNER = "owner__enrolments__course"

# Each model's path to its course, and its fields. No score rests on these.
REWRITTEN = {
    "courses.Assignment": ("course", "title instructions"),
    "courses.Extension": (ASSIGNMENT, "reason"),
    "courses.Excusal": (ASSIGNMENT, "reason"),
    "grading.Mark": (ANSWER, "reason comment rubric"),
    "grading.Agreement": (f"mark__{ANSWER}", "reason"),
    "grading.Remark": (f"look__{QUESTION}", "text"),
    "grading.Notice": (QUESTION, "text"),
    "grading.Regrade": (ITEM, "reason"),
    "grading.Proposal": (ITEM, "reason"),
    "grading.RubricLine": (ITEM, "text"),
    "grading.RubricEdit": (f"line__{ITEM}", "text reason"),
    "lms.Column": ("link__course", "title"),
    "lms.Delivery": ("column__link__course", "reason"),
    "ui.Job": (OWNER, "title message payload result"),
    "ui.JobUnit": (f"job__{OWNER}", "note"),
}
# Other people's work, what students were shown, and names that must differ from each other.
LEFT = {
    "grading.Answer": (QUESTION, "text", "other people's answers"),
    "grading.Draft": (QUESTION, "text", "other people's drafts"),
    "grading.Run": (QUESTION, "code output", "other people's trial runs"),
    "courses.Section": ("course", "name", "the names of sections"),
    "question_bank.ItemVersion": ("item__bank__editors__enrolments__course", "source note", "versions of items"),
}


def spellings(record: Any) -> set[str]:
    """Of an account, an enrolment or a platform's member."""
    words = {getattr(record, field, "") for field in ("name", "username", "email", "student_id", "platform_id")}
    if (given := getattr(record, "given_name", "")) and record.family_name:
        words |= {f"{given} {record.family_name}", f"{record.family_name}, {given}"}
    return {_plain(word) for word in words if word.strip()}


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def is_distinctive(word: str) -> bool:
    """A short login or id may as well be a word, or a number in someone's working."""
    if any(unicodedata.east_asian_width(letter) == "W" for letter in word):
        return len(word) >= 2
    return len(word) >= (6 if word.isalpha() or word.isdigit() else 4)


class Mentions:
    def __init__(self, theirs: Collection[str], other_peoples: Collection[str], courses: list[int]) -> None:
        self.courses = courses
        self.words = {word for word in theirs if is_distinctive(word) and word not in other_peoples}
        self.is_shared = any(word in other_peoples for word in theirs)
        # Someone else's longer name or address is matched first, and kept.
        longer = {other for other in other_peoples if any(word in other for word in self.words)}
        forms = [unicodedata.normalize(form, word) for word in self.words | longer for form in ("NFC", "NFD")]
        choices = (r"\s+".join(map(re.escape, form.split())) for form in sorted(set(forms), key=len, reverse=True))
        self.pattern = re.compile(rf"(?<![^\W_])(?<!\d[.,])(?:{'|'.join(choices)})(?![^\W_]|[.,]\d)", re.IGNORECASE)

    def without(self, value: Any) -> Any:
        """Text or JSON."""
        if isinstance(value, str):
            return self.pattern.sub(lambda found: ERASED if _plain(found[0]) in self.words else found[0], value)
        if isinstance(value, dict):
            return {key: self.without(inner) for key, inner in value.items()}
        return [self.without(inner) for inner in value] if isinstance(value, list) else value

    def rewrite(self) -> int:
        """The number of records changed."""
        changed = set()
        for label, (path, fields) in REWRITTEN.items():
            model = apps.get_model(label)
            for pk, field, value in list(self._found(label, path, fields.split())):
                longest = model._meta.get_field(field).max_length
                model._base_manager.filter(pk=pk).update(**{field: value[:longest] if longest else value})
                changed.add((label, pk))
        return len(changed)

    def left(self) -> list[str]:
        """Where they are still named, by the records' ids."""
        places = []
        for label, (path, fields, kind) in LEFT.items():
            if ids := sorted({pk for pk, _, _ in self._found(label, path, fields.split())}):
                more = f" and {len(ids) - IDS_LISTED:,} more" * (len(ids) > IDS_LISTED)
                places.append(f"{kind} ({', '.join(map(str, ids[:IDS_LISTED]))}{more})")
        return places

    def _found(self, label: str, path: str, fields: Iterable[str]) -> Iterator[tuple[Any, str, Any]]:
        """Each value that names them, with its row's id and its field, as it would be without."""
        near = Q((f"{path}__in", self.courses))
        if path.endswith(OWNER):
            near |= Q((path.removesuffix("__enrolments__course"), None))  # A command's job has no owner.
        rows = apps.get_model(label)._base_manager.filter(near).order_by()
        for field in fields if self.words else ():
            for pk, value in self._likely(rows, field).values_list("pk", field).iterator():
                if (rewritten := self.without(value)) != value:
                    yield pk, field, rewritten

    def _likely(self, rows: QuerySet[Any], field: str) -> QuerySet[Any]:
        """The database looks for each word's longest run of ASCII, as SQLite knows the case of no other letter."""
        runs = {max(re.findall(r"[a-z0-9]*", word), key=len) for word in self.words}
        rows = rows.alias(as_text=Cast(field, TextField())).exclude(as_text="")
        return rows.filter(reduce(operator.or_, (Q(as_text__icontains=run) for run in runs)))
