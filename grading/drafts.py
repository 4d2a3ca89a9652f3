"""What a student has typed and not yet submitted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F, Max

from grading.models import Answer, Draft, Language, Question
from grading.submitting import check_texts
from grading.work import Work


@dataclass(frozen=True, slots=True)
class Typed:
    """What a part's box holds: its draft, or its latest answer if that is newer."""

    text: str
    language: str
    at: datetime
    is_submitted: bool


def save_drafts(work: Work, texts: Mapping[str, str], language: str) -> None:
    """Keep these parts' texts, as of `work.now`. A slow request never overwrites a later one."""
    check_texts(texts)
    work.require_open()
    work.require_parts(texts)
    question = work.question
    with transaction.atomic():
        # A draft is no part of the record, so it takes a turn only where it must disturb a handing-in.
        Question.objects.filter(pk=question.pk).update(to_hand_in=work.is_exam, turn=F("turn") + int(work.is_exam))
        newer = set(question.drafts.filter(saved_at__gt=work.now).values_list("part", flat=True))
        Draft.objects.bulk_create(
            [
                Draft(question=question, part=part, text=text, language=language, saved_at=work.now)
                for part, text in texts.items()
                if part not in newer
            ],
            update_conflicts=True,
            unique_fields=["question", "part"],
            update_fields=["text", "language", "saved_at"],
        )


def typed_so_far(question: Question) -> dict[str, Typed]:
    last = question.answers.filter(is_repeat=False).values("part").annotate(last=Max("id")).values("last")
    latest = Answer.objects.filter(pk__in=last).order_by("id")
    typed = {
        part: Typed(text, language, at, is_submitted=True)
        for part, text, language, at in latest.values_list("part", "text", "submission__language", "arrived_at")
    }
    for draft in question.drafts.all():
        answer = typed.get(draft.part)
        if answer is None or (draft.saved_at > answer.at and draft.text.strip() != answer.text.strip()):
            typed[draft.part] = Typed(draft.text, draft.language, draft.saved_at, is_submitted=False)
    return typed


def code_language(work: Work, typed: Mapping[str, Typed]) -> str:
    """The language of the code that was typed last."""
    code = [box for part, box in typed.items() if work.loaded.item.part(part).runs_code]
    return max(code, key=lambda box: box.at).language if code else Language.PYTHON.value
