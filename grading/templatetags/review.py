from fractions import Fraction

from django import template
from django.utils.safestring import SafeString, mark_safe

from courses.release import may_ask_second_look
from grading.models import Outcome
from grading.parts import PartReport
from grading.review.second_looks import is_offered
from grading.templatetags.marks import points
from grading.work import Work
from question_bank.rendering.markdown import to_inline_html

register = template.Library()
TONES = {"correct": "good", "partial": "warn", "wrong": "bad", "invalid": "warn", "unmarked": "info"}


@register.filter
def points_of(share: Fraction, out_of: Fraction) -> str:
    return points(share * out_of)


@register.filter
def signed_points_of(share: Fraction, out_of: Fraction) -> str:
    return f"{'−' if share < 0 else '+'}{points(abs(share) * out_of)}" if share else ""


@register.filter
def inline_markdown(text: str) -> SafeString:
    return mark_safe(to_inline_html(text))


@register.inclusion_tag("grading/review/badge.html")
def outcome_badge(outcome: str | None) -> dict[str, str]:
    return {"tone": TONES.get(outcome or "", ""), "label": Outcome(outcome).label if outcome else "Queued"}


@register.simple_tag
def has_second_look(work: Work, part: PartReport) -> bool:
    """Whether to link to the part's thread. Only for a student who may see their marks."""
    if not (
        is_offered(work) and any(each.outcome and not (each.queued or each.awaiting_person) for each in part.answers)
    ):
        return False
    question = work.question
    return may_ask_second_look(question.assignment, work.now) or question.second_looks.filter(part=part.id).exists()
