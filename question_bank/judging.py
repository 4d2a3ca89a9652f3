"""The one way from a variant and answers to verdicts. Previews, marking and regrades all take it."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from html import escape

from answers.verdict import Verdict
from question_bank.follow_through import FollowThrough
from question_bank.format.item import Item
from question_bank.parts.base import Marking, Part
from question_bank.parts.typed import TypedPart
from question_bank.parts.verdict import PartVerdict, Preview
from question_bank.rendering.markdown import to_html
from question_bank.variants.values import Keys, Variant

logger = logging.getLogger(__name__)


def judge(
    item: Item,
    variant: Variant,
    keys: Keys,
    answers: Mapping[str, str],
    earlier: Mapping[str, str] | None = None,
    language: str = "python",
) -> dict[str, PartVerdict]:
    """A verdict for each part in `answers`. `earlier` holds the latest readable answers of earlier submissions."""
    latest = dict(earlier or {})
    follow_through = FollowThrough(item, variant, keys, latest)
    verdicts = {}
    for part in (part for part in item.parts if part.id in answers):
        typed = answers[part.id]
        try:
            preview = read_as(item, variant, part.id, typed)
            if isinstance(part, TypedPart) and not part.marked_by_person:
                traced = follow_through.judge(part, typed)
                verdict = part.part_verdict(traced.verdict)
                verdict = replace(verdict, followed_through=traced.followed, flagged=traced.verdict.flagged)
                if preview.readable:
                    latest[part.id] = typed
            else:
                marking = Marking(item, keys.parts[part.id].key, variant.part(part.id).widget, variant, language)
                verdict = part.judge(typed, marking)
            verdicts[part.id] = _explained(replace(verdict, read_as=verdict.read_as or preview.html), part, keys)
        except Exception as error:
            logger.exception("The part %s of %s could not be marked", part.id, item.id)
            failed = Verdict.error(f"{type(error).__name__}: {error}")
            verdict = PartVerdict(failed.outcome.value, message=failed.message, reason=failed.reason)
            verdicts[part.id] = replace(verdict, feedback_html=_paragraphs(failed.message))
    return verdicts


def read_as(item: Item, variant: Variant, part_id: str, typed: str) -> Preview:
    return item.part(part_id).read(typed, variant.part(part_id).widget)


def _explained(verdict: PartVerdict, part: Part, keys: Keys) -> PartVerdict:
    """The verdict, with the feedback on its mistakes before whatever else it says."""
    known = keys.parts[part.id].feedback
    feedback = "\n\n".join(dict.fromkeys(known[name] for name in verdict.mistakes if known.get(name)))
    return replace(
        verdict,
        message="\n\n".join(filter(None, (feedback, verdict.message))),
        feedback_html=to_html(feedback) + (verdict.feedback_html or _paragraphs(verdict.message)),
    )


def _paragraphs(text: str) -> str:
    """A message may quote what the student typed, so it is never read as Markdown."""
    return "".join(
        f"<pre>{escape(paragraph)}</pre>" if "\n" in paragraph else f"<p>{escape(paragraph)}</p>"
        for paragraph in text.strip().split("\n\n")
        if paragraph
    )
