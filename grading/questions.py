"""Opening an assignment: a question for each variant that the student was allocated."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.allocation import allocations_for
from courses.deadlines import Window
from courses.models import Allocation, Assignment, AssignmentItem, Enrolment
from courses.release import may_see_questions
from grading.corrections import apply_correction
from grading.models import Question, Regrade
from grading.work import Work, work_on_many
from question_bank.models import KeyRevision
from question_bank.store.variants import add_key_revision
from ui.errors import Refusal, TooMany


def questions_for(assignment: Assignment, enrolment: Enrolment) -> QuerySet[Question]:
    """The student's questions, made now if they are new. It does not ask whether the student may see them."""
    allocations = allocations_for(assignment, enrolment)
    questions = Question.objects.filter(allocation__in=allocations)
    opened = set(questions.values_list("allocation", flat=True))
    if new := [allocation for allocation in allocations if allocation.pk not in opened]:
        _make_questions(assignment, enrolment, new)
    return questions.order_by("assignment_item__position", "id")


def open_assignment(window: Window, enrolment: Enrolment) -> list[Work]:
    """The student's work on each question, or nothing while they may not see the questions."""
    assignment, now = window.assignment, timezone.now()
    if not may_see_questions(assignment, window, now):
        return []
    return work_on_many(questions_for(assignment, enrolment), {(assignment.pk, enrolment.pk): window}, now)


def latest_regrades(items: Sequence[AssignmentItem]) -> dict[int, Regrade]:
    regrades = Regrade.objects.filter(assignment_item__in=items).select_related("version").order_by("id")
    return {regrade.assignment_item_id: regrade for regrade in regrades}


def _make_questions(assignment: Assignment, enrolment: Enrolment, allocations: Sequence[Allocation]) -> None:
    drawn = KeyRevision.objects.filter(variant__in=[allocation.variant_id for allocation in allocations], number=1)
    first_keys = dict(drawn.values_list("variant", "id"))
    regrades = latest_regrades([allocation.assignment_item for allocation in allocations])
    corrected = {
        allocation.pk: (regrade, revision_id)
        for allocation in allocations
        if (regrade := regrades.get(allocation.assignment_item_id))
        and (revision_id := _corrected_keys(allocation, regrade))
    }
    with transaction.atomic():
        Question.objects.bulk_create(
            [
                Question(
                    enrolment=enrolment,
                    assignment=assignment,
                    assignment_item_id=allocation.assignment_item_id,
                    allocation=allocation,
                    variant_id=allocation.variant_id,
                    version_id=allocation.variant.version_id,
                    revision_id=first_keys[allocation.variant_id],
                )
                for allocation in allocations
            ],
            ignore_conflicts=True,
        )
        for question in Question.objects.filter(allocation__in=list(corrected), turn=0):
            regrade, revision_id = corrected[question.allocation_id or 0]
            apply_correction(question, regrade, revision_id, {})


def _corrected_keys(allocation: Allocation, regrade: Regrade) -> int | None:
    """None if the correction fails on a late joiner's variant. They can still work, and the regrade reports it."""
    try:
        return add_key_revision(allocation.variant, regrade.version).pk
    except TooMany:
        raise
    except Refusal:
        return None


def discard_work(allocations: QuerySet[Allocation]) -> None:
    """Delete what staff did in previews of these allocations, with any practice that they took from there."""
    Question.objects.filter(
        enrolment__is_preview=True,
        enrolment__in=allocations.values("enrolment"),
        assignment__in=allocations.values("assignment_item__assignment"),
    ).delete()
