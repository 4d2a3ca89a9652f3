"""Adding one person to a course, changing their place in it, and dropping them."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from courses.identity import Match, correct_addresses, find_accounts, make_accounts
from courses.listing import sort_name
from courses.locks import lock_course
from courses.models import Course, Enrolment, Role, Section, Trust
from courses.publishing import catch_up
from courses.rosters.checks import check_person
from courses.rosters.person import KEYS, Person
from courses.validation import check_fields
from ui.errors import Refusal


def new_enrolment(course: Course, person: Person, match: Match, role: str = Role.STUDENT) -> Enrolment:
    name = person.label[:200]
    return Enrolment(
        course_id=course.pk,
        user_id=match.user.pk,
        role=role,
        name=name,
        given_name=person.given_name,
        family_name=person.family_name,
        sort_name=sort_name(name, person.family_name),
        username=person.username,
        email=person.email,
        student_id=person.student_id,
        platform_id=person.platform_id,
        trust=match.trust,
    )


@transaction.atomic
def enrol(course: Course, user: User, role: str = Role.STUDENT, *, name: str = "", student_id: str = "") -> Enrolment:
    """Enrol an account whose owner the caller is sure of. Someone in already, or dropped, takes this role."""
    lock_course(course)
    if enrolment := course.enrolments.filter(user=user, is_preview=False).first():
        if enrolment.dropped_at:
            restore(enrolment)
        return change_person(enrolment, role=role, trust=Trust.TRUSTED)
    person = Person(name=name or user.display_name, email=user.email, username=user.username, student_id=student_id)
    enrolment = new_enrolment(course, person, Match(user, Trust.TRUSTED), role)
    enrolment.save()
    return enrolment


@transaction.atomic
def add_person(
    course: Course,
    by: User,
    *,
    name: str,
    email: str = "",
    username: str = "",
    student_id: str = "",
    role: str = Role.STUDENT,
    sections: Iterable[Section] = (),
    extra_time_percent: int = 0,
) -> Enrolment:
    """Add someone by email or username, making an account if they have none. A TA with sections sees only those."""
    lock_course(course)
    person = Person(name=name, email=email.lower(), username=username, student_id=student_id)
    if not person.identifiers():
        raise Refusal("Give an email address, a username or a student id.")
    check_person(person)
    [match] = find_accounts(course, [person])
    same = Q(user=match.user.pk)
    for field, value in person.identifiers():
        same |= Q(**{f"{field}__iexact": value})
    if known := course.enrolments.filter(same, is_preview=False).first():
        where = (
            "was dropped from this course: restore them instead" if known.dropped_at else "is in this course already"
        )
        raise Refusal(f"{known.name} {where}.")
    make_accounts(course, by, [match])
    enrolment = new_enrolment(course, person, match, role)
    enrolment.save()
    change_person(enrolment, sections=sections, extra_time_percent=extra_time_percent)
    if role == Role.STUDENT:
        catch_up(course, by, [enrolment.pk])
    return enrolment


@transaction.atomic
def change_person(enrolment: Enrolment, *, sections: Iterable[Section] | None = None, **changes: Any) -> Enrolment:
    """Change how the course knows someone: role, sections, name, ids or extra time."""
    lock_course(enrolment.course)
    if changes.get("role", enrolment.role) != Role.INSTRUCTOR:
        _keep_an_instructor(enrolment)
    old_address, old_role, moves = enrolment.email, enrolment.role, False
    if changes.get("name", enrolment.name) != enrolment.name:
        enrolment.given_name = enrolment.family_name = ""
    for name, value in changes.items():
        setattr(enrolment, name, value)
    enrolment.email = enrolment.email.lower()
    enrolment.sort_name = sort_name(enrolment.name, enrolment.family_name)
    check_fields(enrolment)
    others = enrolment.course.enrolments.exclude(pk=enrolment.pk)
    for key, label in KEYS.items():
        if (value := changes.get(key)) and (other := others.filter(**{f"{key}__iexact": value}).first()):
            raise Refusal(f"{other.name} has the {label} {value} already.")
    if sections is not None:
        sections = list(sections)
        if any(section.course_id != enrolment.course_id for section in sections):
            raise Refusal("That section is not in this course.")
        moves = set(sections) != set(enrolment.sections.all())
        enrolment.sections.set(sections)
    # Only a choice widens a TA's view: one whose last section was removed stays limited, and sees nobody.
    if moves or enrolment.role != old_role:
        enrolment.limited_to_sections = enrolment.role == Role.TA and enrolment.sections.exists()
    enrolment.save()
    if enrolment.email != old_address:
        correct_addresses(enrolment.course, {enrolment.user_id: enrolment.email})
    return enrolment


@transaction.atomic
def drop(enrolment: Enrolment) -> None:
    """They can no longer open the course and leave its gradebook. Their work is kept."""
    lock_course(enrolment.course)
    _keep_an_instructor(enrolment)
    enrolment.dropped_at = enrolment.dropped_at or timezone.now()
    enrolment.save(update_fields=["dropped_at"])


def restore(enrolment: Enrolment) -> None:
    enrolment.dropped_at = None
    enrolment.save(update_fields=["dropped_at"])


def _keep_an_instructor(leaving: Enrolment) -> None:
    others = leaving.course.enrolments.active().admitted().filter(role=Role.INSTRUCTOR).exclude(pk=leaving.pk)
    if leaving.is_instructor and not leaving.dropped_at and not others.exists():
        raise Refusal("A course needs an instructor. Add another before this one leaves.")
