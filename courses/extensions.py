"""Extensions, extra time and excusals."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from courses.assignment_rules import check_times
from courses.deadlines import windows_for, work_out_window
from courses.locks import lock_assignment
from courses.models import Assignment, Enrolment, Excusal, Extension, Role, Section
from courses.release import check_reopening
from courses.validation import check_fields
from ui.errors import Refusal


@transaction.atomic
def grant_extension(
    assignment: Assignment,
    user: User,
    *,
    enrolment: Enrolment | None = None,
    section: Section | None = None,
    opens_at: datetime | None = None,
    due_at: datetime | None = None,
    closes_at: datetime | None = None,
    extra_minutes: int = 0,
    extra_attempts: int = 0,
    reason: str = "",
    although_released: bool = False,
) -> Extension:
    """Give a student or a section other times, more minutes or more attempts, in place of what they had before."""
    lock_assignment(assignment)
    if (enrolment is None) == (section is None):
        raise Refusal("Choose either a student or a section.")
    if enrolment:
        _check_student(assignment, enrolment)
    if section and section.course_id != assignment.course_id:
        raise Refusal("That section is not in this course.")
    whose = {"assignment": assignment, "enrolment": enrolment, "section": section}
    extension = Extension.objects.filter(**whose).first() or Extension(**whose)
    extension.opens_at, extension.due_at, extension.closes_at = opens_at, due_at, closes_at
    extension.extra_minutes, extension.extra_attempts = extra_minutes, extra_attempts
    extension.reason, extension.granted_by = reason, user
    _check_terms(extension)
    if not although_released:
        _check_keys_are_unseen(extension)
    extension.save()
    return extension


def _check_student(assignment: Assignment, enrolment: Enrolment) -> None:
    if enrolment.course_id != assignment.course_id or enrolment.role != Role.STUDENT or enrolment.is_preview:
        raise Refusal("That person is not a student of this course.")


def _check_terms(extension: Extension) -> None:
    assignment = extension.assignment
    check_fields(extension)
    check_times(extension.opens_at, extension.due_at, extension.closes_at)
    ends = extension.closes_at or extension.due_at
    if not (extension.opens_at or ends or extension.extra_minutes or extension.extra_attempts):
        raise Refusal("Give a new time, extra minutes or extra attempts.")
    if extension.extra_minutes and not assignment.is_exam:
        raise Refusal("Extra minutes are for timed exams. Give a later due time instead.")
    if ends and assignment.last_moment is None:
        raise Refusal("This assignment has no deadline to extend.")
    for time, usual in ((extension.due_at, assignment.due_at), (extension.closes_at, assignment.last_moment)):
        if time and usual and time < usual:
            raise Refusal("An extension cannot end before the class's own deadline.")
    check_times(extension.opens_at, None, ends or assignment.last_moment)


def _check_keys_are_unseen(extension: Extension) -> None:
    assignment = extension.assignment
    in_section = assignment.course.enrolments.students().filter(sections=extension.section)
    students = [extension.enrolment] if extension.enrolment else list(in_section)
    windows = windows_for([assignment], students)
    for student in students:
        before = windows[assignment.pk, student.pk]
        after = work_out_window(assignment, student, [extension], before.started_at)
        check_reopening(before, after, timezone.now())


def withdraw_extension(extension: Extension) -> None:
    extension.delete()


def excuse(assignment: Assignment, user: User, *, enrolment: Enrolment, reason: str = "") -> Excusal:
    """Leave the assignment out of this student's total. Any work that they have done is kept."""
    _check_student(assignment, enrolment)
    check_fields(Excusal(reason=reason))
    return Excusal.objects.update_or_create(
        assignment=assignment, enrolment=enrolment, defaults={"reason": reason, "granted_by": user}
    )[0]


def withdraw_excusal(excusal: Excusal) -> None:
    excusal.delete()
