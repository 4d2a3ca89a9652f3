"""Giving one mark to every answer to a part that shows the same mistake."""

from fractions import Fraction
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from accounts.models import User
from courses.models import Enrolment
from grading.marks import LONGEST_COMMENT, storable
from grading.models import Answer, Mark, RubricLine
from grading.review import claims, marking
from grading.review.batches import Batch, Started
from grading.review.marking import Decision
from grading.review.queue import Filters, answers_for
from ui.errors import Refusal


def alike(viewer: Enrolment, filters: Filters) -> QuerySet[Answer]:
    """The answers that marking together would reach. A mark that a person has given is never replaced."""
    by_hand = Mark.objects.filter(answer=OuterRef("pk"), by_person=True).standing()
    return answers_for(viewer, filters).filter(~Exists(by_hand))


def mark_together(viewer: Enrolment, filters: Filters, decision: Decision, *, up_to: int | None = None) -> Started:
    """`up_to` is the newest answer that the person was shown: any that have come since are left alone."""
    if not (filters.item and filters.part and filters.mistake):
        raise Refusal("Choose one item, one part and one mistake.")
    if decision.start is None and not decision.lines:
        raise Refusal("Choose lines of the rubric or type the points. For no points, type 0.")
    if not decision.reason.strip() or max(len(decision.reason), len(decision.comment)) > LONGEST_COMMENT:
        raise Refusal(f"Say why these marks change. A reason or comment has at most {LONGEST_COMMENT:,} characters.")
    rubric = RubricLine.objects.filter(assignment_item=filters.item, part=filters.part, retired=False)
    lines = list(rubric.filter(pk__in=decision.lines))
    if len(lines) != len(set(decision.lines)):
        raise Refusal("One of those lines is not in this part's rubric.")
    marking.total_of(decision.start, lines)
    answers = alike(viewer, filters) if up_to is None else alike(viewer, filters).filter(pk__lte=up_to)
    payload = {
        "mistake": filters.mistake,
        "start": str(decision.start or 0),
        "lines": list(decision.lines),
        "comment": storable(decision.comment),
        "reason": storable(decision.reason),
    }
    page = f"{reverse('grading:review', args=[viewer.course_id])}?{filters.query()}"
    ids = list(answers.order_by("id").values_list("id", flat=True))
    return TOGETHER.start(viewer.user, ids, payload, "Marking answers with the same mistake", page)


def _mark_one(user: User, answer: Answer, payload: dict[str, Any]) -> None:
    decision = Decision(
        Fraction(payload["start"]), payload["lines"], payload["comment"], payload["reason"], keep_feedback=True
    )
    marking.lock_lines(answer, decision.lines)
    claims.hold_still(answer.question_id)
    standing = marking.standing_mark(answer)
    if standing and standing.by_person:
        if marking.decision_behind(standing).substance != decision.substance:
            raise Refusal("A person has marked it meanwhile.")
    elif standing and payload["mistake"] in standing.mistakes:
        marking.mark_answer(user, answer, decision)
    else:
        raise Refusal("Since a regrade it does not show this mistake.")


TOGETHER = Batch("grading.mark_together", _mark_one)
