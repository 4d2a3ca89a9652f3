"""The frame of a course's pages. Apps add their tabs and assignment links here, in `AppConfig.ready`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from courses.models import Assignment, Enrolment, Role

INSTRUCTORS = frozenset({Role.INSTRUCTOR.value})
STAFF = INSTRUCTORS | {Role.TA.value}
STUDENTS = frozenset({Role.STUDENT.value})
EVERYONE = STAFF | STUDENTS


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool = False


@dataclass(frozen=True)
class _Entry:
    label: str
    url_name: str
    roles: frozenset[str]
    order: int


_tabs: dict[str, _Entry] = {}
_assignment_links: dict[str, _Entry] = {}
_student_page = ""
students_course_page: Callable[[HttpRequest, Enrolment], HttpResponse]


def add_tab(key: str, label: str, url_name: str, *, roles: frozenset[str] = STAFF, order: int = 50) -> None:
    """The URL takes the course's id."""
    _tabs[key] = _Entry(label, url_name, roles, order)


def add_assignment_link(label: str, url_name: str, *, roles: frozenset[str] = STAFF, order: int = 50) -> None:
    """A link on the staff page of each published assignment. The URL takes the assignment's id."""
    _assignment_links[url_name] = _Entry(label, url_name, roles, order)


def set_student_pages(url_name: str, course_page: Callable[[HttpRequest, Enrolment], HttpResponse]) -> None:
    """The pages that show a student their marks: an assignment's, whose URL takes its id, and the course's."""
    global _student_page, students_course_page
    _student_page, students_course_page = url_name, course_page


def student_page(assignment: Assignment) -> str:
    return reverse(_student_page, args=[assignment.pk]) if _student_page else ""


def assignment_links(assignment: Assignment, membership: Enrolment) -> list[Link]:
    return _links(_assignment_links, membership, assignment.pk)


def context(membership: Enrolment, tab: str = "") -> dict[str, Any]:
    """What courses/base.html needs."""
    tabs = _links(_tabs, membership, membership.course_id, tab)
    return {"course": membership.course, "membership": membership, "tabs": tabs}


def _links(entries: dict[str, _Entry], membership: Enrolment, target_id: int, current: str = "") -> list[Link]:
    return [
        Link(entry.label, reverse(entry.url_name, args=[target_id]), key == current)
        for key, entry in sorted(entries.items(), key=lambda pair: pair[1].order)
        if membership.role in entry.roles
    ]
