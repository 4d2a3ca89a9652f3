"""A staff member's stand-in student, whose work is kept apart and never counts."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Allocation, Assignment, Enrolment, ExamStart, Role

Discard = Callable[[QuerySet[Allocation]], None]
_discards: list[Discard] = []


def on_discard(function: Discard) -> Discard:
    """Register the function that deletes the work done on previews' allocations, which are about to go."""
    _discards.append(function)
    return function


def preview_enrolment(staff_member: Enrolment) -> Enrolment:
    preview, _ = Enrolment.objects.get_or_create(
        course_id=staff_member.course_id,
        user_id=staff_member.user_id,
        is_preview=True,
        dropped_at=None,
        defaults={"role": Role.STUDENT, "name": f"{staff_member.name[:190]} (preview)"},
    )
    preview.course = staff_member.course
    return preview


@transaction.atomic
def discard_previews(assignment: Assignment, staff_member: Enrolment | None = None) -> None:
    """Forget the attempts and exam clocks of an assignment's previews: everyone's, or one staff member's."""
    previews = Enrolment.objects.filter(course=assignment.course_id, is_preview=True)
    if staff_member:
        previews = previews.filter(user=staff_member.user_id)
    allocations = Allocation.objects.filter(assignment_item__assignment=assignment, enrolment__in=previews)
    for discard in _discards:
        discard(allocations)
    allocations.delete()
    ExamStart.objects.filter(assignment=assignment, enrolment__in=previews).delete()
