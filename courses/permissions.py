"""Who may do what in a course. To an outsider a course does not exist (404); a member in the wrong role gets a 403.

Rights come from an enrolment alone, so a site administrator sees no course's work unless they are in it.
"""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from courses.listing import described
from courses.models import Assignment, Enrolment, Enrolments, Role, State
from courses.preview import preview_enrolment
from question_bank.models import ItemVersion
from question_bank.permissions import visible_banks, visible_items
from question_bank.store.banks import ReadyMade, ready_made_assignments
from ui.errors import Refusal

Caller = User | AnonymousUser


def memberships(user: Caller) -> Enrolments:
    return Enrolment.objects.active().admitted().filter(user=user.pk).select_related("course")


def member(user: Caller, course_id: int) -> Enrolment:
    return get_object_or_404(memberships(user), course=course_id)


def staff(user: Caller, course_id: int) -> Enrolment:
    enrolment = member(user, course_id)
    if not enrolment.is_staff:
        raise PermissionDenied("Only the course's staff can do this.")
    return enrolment


def instructor(user: Caller, course_id: int) -> Enrolment:
    enrolment = member(user, course_id)
    _require_instructor(enrolment)
    return enrolment


def _require_instructor(enrolment: Enrolment) -> None:
    if not enrolment.is_instructor:
        raise PermissionDenied("Only the course's instructors can do this.")


def member_assignment(user: Caller, assignment_id: int) -> tuple[Assignment, Enrolment]:
    """An assignment and the caller's own enrolment. To a student, one that is not published does not exist."""
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    enrolment = member(user, assignment.course_id)
    if not enrolment.is_staff and not assignment.is_published:
        raise Http404
    assignment.course = enrolment.course
    return assignment, enrolment


def staff_assignment(user: Caller, assignment_id: int) -> tuple[Assignment, Enrolment]:
    assignment, enrolment = member_assignment(user, assignment_id)
    if not enrolment.is_staff:
        raise PermissionDenied("Only the course's staff can do this.")
    return assignment, enrolment


def instructor_assignment(user: Caller, assignment_id: int) -> tuple[Assignment, Enrolment]:
    assignment, enrolment = member_assignment(user, assignment_id)
    _require_instructor(enrolment)
    return assignment, enrolment


def student_assignment(user: Caller, assignment_id: int) -> tuple[Assignment, Enrolment]:
    """An assignment and the enrolment that works on it: a student's own, or a staff member's preview."""
    assignment, enrolment = member_assignment(user, assignment_id)
    return assignment, preview_enrolment(enrolment) if enrolment.is_staff else enrolment


def visible_assignments(user: Caller) -> QuerySet[Assignment]:
    mine = memberships(user)
    return Assignment.objects.select_related("course").filter(
        Q(course__in=mine.staff().values("course")) | Q(course__in=mine.values("course"), state=State.PUBLISHED)
    )


def visible_students(viewer: Enrolment, *, dropped: bool = False) -> Enrolments:
    """The students whose work a staff member may see. `dropped` adds those who have left."""
    students = Enrolment.objects.filter(course=viewer.course_id, role=Role.STUDENT, is_preview=False)
    if not viewer.is_staff:
        return students.none()
    if not dropped:
        students = students.filter(dropped_at=None)
    if viewer.limited_to_sections and not viewer.is_instructor:
        places = Enrolment.sections.through.objects
        own_sections = places.filter(enrolment=viewer).values("section")
        students = students.filter(pk__in=places.filter(section__in=own_sections).values("enrolment"))
    return students


def may_see_student(viewer: Enrolment, student: Enrolment) -> bool:
    if student.is_preview:
        return viewer.is_staff and (student.course_id, student.user_id) == (viewer.course_id, viewer.user_id)
    return visible_students(viewer, dropped=True).filter(pk=student.pk).exists()


def visible_people(viewer: Enrolment) -> Enrolments:
    """The people whom a staff member may list. A TA sees the staff and their own students, and nobody who has left."""
    people = viewer.course.enrolments.filter(is_preview=False)
    if viewer.is_instructor:
        return people
    return people.active().filter(~Q(role=Role.STUDENT) | Q(pk__in=visible_students(viewer)))


def person(viewer: Enrolment, enrolment_id: int) -> Enrolment:
    return get_object_or_404(described(visible_people(viewer)), pk=enrolment_id)


def usable_versions(user: User, item_ids: Sequence[int]) -> list[ItemVersion]:
    """The latest versions of these bank items, each of which must be in a bank that the person may see."""
    items = visible_items(user).in_bulk(item_ids)
    if unknown := [item_id for item_id in item_ids if item_id not in items]:
        raise Refusal(f"None of your banks has an item numbered {unknown[0]}.")
    return [items[item_id].current for item_id in item_ids]


def usable_ready_made(user: User, bank_id: int, name: str) -> ReadyMade:
    bank = visible_banks(user).filter(pk=bank_id).first()
    for ready_made in ready_made_assignments(bank) if bank else []:
        if ready_made.id == name:
            return ready_made
    raise Refusal(f"None of your banks has the ready-made assignment “{name}”.")


def awaiting_link(user: Caller) -> Enrolments:
    """The person's places in courses that will admit them once they open a joining link."""
    own = Enrolment.objects.active().filter(user=user.pk)
    return own.exclude(pk__in=own.admitted()).select_related("course")
