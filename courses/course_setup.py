"""Making a course, changing its settings and sections, and copying it to a new term."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from accounts.permissions import require_teacher
from courses.assignments import copy_assignment
from courses.models import Course, Role, Section
from courses.people import enrol
from courses.validation import check_fields
from ui.errors import Refusal

MOST_DAYS = 3660


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _save(course: Course) -> Course:
    check_fields(course)
    if course.time_zone not in time_zones():
        raise Refusal(f"“{course.time_zone}” is not a time zone. Use a name such as Europe/London.")
    try:
        with transaction.atomic():
            course.save()
    except IntegrityError:
        raise Refusal(f"Another course has the code {course.code}. Add the term to it, or choose another.") from None
    return course


@transaction.atomic
def create_course(user: User, *, code: str, title: str, term: str = "", time_zone: str = "UTC") -> Course:
    require_teacher(user)
    course = _save(Course(code=code, title=title, term=term, time_zone=time_zone))
    enrol(course, user, Role.INSTRUCTOR)
    return course


def change_course(course: Course, **settings: Any) -> Course:
    """A new time zone changes how deadlines are shown, and moves none of them."""
    for name, value in settings.items():
        setattr(course, name, value)
    return _save(course)


@transaction.atomic
def copy_course(source: Course, user: User, *, code: str, days: int, title: str = "", term: str = "") -> Course:
    """The assignments, as drafts with their times moved on by `days`. No people, sections or work come along."""
    if abs(days) > MOST_DAYS:
        raise Refusal(f"Dates can be moved by at most {MOST_DAYS:,} days.")
    course = create_course(user, code=code, title=title or source.title, term=term, time_zone=source.time_zone)
    for assignment in source.assignments.all():
        copy_assignment(assignment, course, days=days)
    return course


def sections_with_sizes(course: Course) -> QuerySet[Section]:
    students = Q(enrolments__role=Role.STUDENT, enrolments__dropped_at=None)
    return course.sections.annotate(size=Count("enrolments", filter=students)).order_by("name")


def add_section(course: Course, name: str) -> Section:
    check_fields(Section(name=name))
    return Section.objects.get_or_create(course=course, name=name)[0]


def remove_section(section: Section) -> None:
    """Its students stay in the course. A TA who was limited to it sees nobody, until given another."""
    if section.extensions.exists():
        raise Refusal(f"{section.name} has an extension, on which its students' scores may rest. Withdraw that first.")
    section.delete()
