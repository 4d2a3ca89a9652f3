"""Adding one person to a course, changing their place in it, and dropping them."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from courses.identity import Match, find_accounts, make_accounts
from courses.locks import lock_course
from courses.models import Course, Enrolment, Enrolments, Role, Section, Trust
from courses.publishing import catch_up
from courses.rosters.checks import check_person
from courses.rosters.person import Person
from courses.validation import check_fields
from ui.errors import Refusal


def sort_name(name: str, family_name: str = "") -> str:
    """Family name first where the roster tells which that is; without accents, so that Á files under A."""
    plain = unicodedata.normalize("NFKD", f"{family_name} {name}".strip())
    return "".join(letter for letter in plain if not unicodedata.combining(letter)).casefold()[:200]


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
    course: Course, by: User, person: Person, *, role: str = Role.STUDENT, sections: Iterable[Section] = ()
) -> Enrolment:
    """Add someone by email or username, making an account if they have none. A TA with sections sees only those."""
    lock_course(course)
    person.email = person.email.lower()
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
    change_person(enrolment, sections=sections)
    if role == Role.STUDENT:
        catch_up(course, by)
    return enrolment


@transaction.atomic
def change_person(enrolment: Enrolment, *, sections: Iterable[Section] | None = None, **changes: Any) -> Enrolment:
    """Change how the course knows someone: role, sections, name, ids or extra time. Their account is not touched."""
    lock_course(enrolment.course)
    if changes.get("role", enrolment.role) != Role.INSTRUCTOR:
        _keep_an_instructor(enrolment)
    becomes_ta = changes.get("role") == Role.TA != enrolment.role
    if changes.get("name", enrolment.name) != enrolment.name:
        enrolment.given_name = enrolment.family_name = ""
    for name, value in changes.items():
        setattr(enrolment, name, value)
    enrolment.sort_name = sort_name(enrolment.name, enrolment.family_name)
    check_fields(enrolment)
    others = enrolment.course.enrolments.exclude(pk=enrolment.pk)
    if enrolment.student_id and (other := others.filter(student_id__iexact=enrolment.student_id).first()):
        raise Refusal(f"{other.name} has the student id {enrolment.student_id} already.")
    if sections is not None:
        sections = list(sections)
        if any(section.course_id != enrolment.course_id for section in sections):
            raise Refusal("That section is not in this course.")
        enrolment.sections.set(sections)
    if sections is not None or becomes_ta:
        enrolment.limited_to_sections = enrolment.role == Role.TA and enrolment.sections.exists()
    enrolment.save()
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


def matching(people: Enrolments, text: str) -> Enrolments:
    """Those whose name, email, username or student id holds each word of the text."""
    for word in text.replace("\0", " ").split()[:8]:
        people = people.filter(
            Q(name__icontains=word)
            | Q(sort_name__contains=sort_name(word))
            | Q(email__icontains=word)
            | Q(username__icontains=word)
            | Q(student_id__icontains=word)
        )
    return people
