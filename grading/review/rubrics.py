"""Each part's rubric, shared by all who mark it. An edit of a line reaches every mark that uses the line."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.urls import reverse

from accounts.models import User
from courses.models import AssignmentItem, Enrolment, Role
from courses.permissions import visible_students
from grading.marks import storable
from grading.models import Answer, Mark, RubricEdit, RubricLine
from grading.models.marks import Marks
from grading.review import claims, marking
from grading.review.batches import Batch, Started
from question_bank.parts.essay import EssayPart
from question_bank.store.loading import load_item
from ui.errors import Conflict, Refusal

MOST_LINES = 100
LONGEST_LINE = 2000
EDITS_LISTED = 50


def lines_of(item: AssignmentItem, part: str) -> list[RubricLine]:
    """The lines in use. An essay starts with those that its item gives."""
    stored = RubricLine.objects.filter(assignment_item=item, part=part).order_by("id")
    lines = list(stored)
    essays = (each for each in load_item(item.version_id).parts if isinstance(each, EssayPart) and each.id == part)
    if not lines and (essay := next(essays, None)):
        total = sum(line.points for line in essay.rubric) or Fraction(1)
        seeds = [
            RubricLine(assignment_item=item, part=part, text=line.text, credit=line.points / total, seed=place)
            for place, line in enumerate(essay.rubric)
        ]
        RubricLine.objects.bulk_create(seeds, ignore_conflicts=True)
        lines = list(stored.all())
    return [line for line in lines if not line.retired]


def count_uses(viewer: Enrolment, lines: list[RubricLine]) -> dict[int, int]:
    """How many marks in force use each line, among the viewer's students."""
    marks = _marks_using(lines).filter(answer__question__enrolment__in=visible_students(viewer, dropped=True))
    return dict(marks.values_list("made_up__lines").annotate(count=Count("id")))


def latest_edits(item: AssignmentItem, part: str) -> list[RubricEdit]:
    edits = RubricEdit.objects.filter(line__assignment_item=item, line__part=part)
    return list(edits.select_related("author").order_by("-id")[:EDITS_LISTED])


@transaction.atomic
def add_line(user: User, item: AssignmentItem, part: str, text: str, credit: Fraction) -> RubricLine:
    text, lines = _checked(text, credit), lines_of(item, part)
    if same := next((line for line in lines if (line.text, line.credit) == (text, credit)), None):
        return same
    if len(lines) >= MOST_LINES:
        raise Refusal(f"A rubric can have at most {MOST_LINES} lines.")
    line = RubricLine.objects.create(assignment_item=item, part=part, text=text, credit=credit)
    _record(line, user, "Added.")
    return line


def edit_line(
    viewer: Enrolment,
    line: RubricLine,
    *,
    text: str,
    credit: Fraction,
    reason: str,
    retired: bool = False,
    seen_edition: int | None = None,
) -> Started:
    """Change a line, or retire it, and add a new mark to each answer whose mark in force uses it."""
    text, reason = _checked(text, credit), storable(reason.strip())
    if len(reason) > LONGEST_LINE:
        raise Refusal(f"A reason can have at most {LONGEST_LINE:,} characters.")
    with transaction.atomic():
        line = RubricLine.objects.select_for_update(no_key=True).get(pk=line.pk)
        if seen_edition not in (None, line.edition):
            raise Conflict(f"Someone has changed this line since you opened it. It now reads “{line.text}”.")
        students = Enrolment.objects.filter(course=viewer.course_id, role=Role.STUDENT, is_preview=False)
        marks = _marks_using([line]).filter(answer__question__enrolment__in=students)
        if marks.exclude(answer__question__enrolment__in=visible_students(viewer, dropped=True)).exists():
            raise Refusal("Marks outside your sections use this line. Add a new one, or ask the instructor to edit it.")
        ids = list(marks.order_by("answer").values_list("answer", flat=True))
        if ids and not reason:
            raise Refusal("Marks use this line, so say why it changes.")
        if not line.edits.exists():
            _record(line, None, "From the item.")
        line.text, line.credit, line.retired, line.edition = text, credit, retired, line.edition + 1
        line.save()
        _record(line, viewer.user, reason)
        page = reverse("grading:rubric", args=[line.assignment_item_id, line.part])
        payload = {"reason": f"A line of the rubric was {'removed' if retired else 'edited'}: {reason}"}
        # In the same transaction, so that no edit is stored without the marks, or the job, that follow from it.
        return REFRESH.start(viewer.user, ids, payload, "Updating the marks that use a rubric line", page)


def _refresh(user: User, answer: Answer, payload: dict[str, Any]) -> None:
    claims.hold_still(answer.question_id)
    standing = marking.standing_mark(answer)
    decision = marking.decision_behind(standing)
    lines = list(RubricLine.objects.filter(pk__in=decision.lines, retired=False).order_by("id"))
    if standing and decision.lines and marking.as_applied(lines) != standing.rubric:
        marking.add_mark(user, answer, replace(decision, reason=payload["reason"], keep_feedback=True), lines)


REFRESH = Batch("grading.refresh_rubric", _refresh)


def _marks_using(lines: list[RubricLine]) -> Marks:
    return Mark.objects.filter(made_up__lines__in=lines).standing()


def _checked(text: str, credit: Fraction) -> str:
    if not 0 < len(text.strip()) <= LONGEST_LINE:
        raise Refusal(f"A line needs some words, and can have at most {LONGEST_LINE:,} characters.")
    if abs(credit) > 1:
        raise Refusal("A line cannot add or take off more than the part's points.")
    return storable(text.strip())


def _record(line: RubricLine, author: User | None, reason: str) -> None:
    RubricEdit.objects.create(
        line=line, text=line.text, credit=line.credit, retired=line.retired, author=author, reason=reason
    )
