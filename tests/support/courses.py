"""Small builders: a course with people in it, and a published assignment."""

from dataclasses import dataclass
from itertools import count

from accounts.models import User
from courses.assignment_items import add_items
from courses.assignments import create_assignment
from courses.course_setup import create_course
from courses.models import Course, Enrolment, Role
from courses.people import enrol
from courses.publishing import publish_now
from tests.support.bank import make_version

_numbers = count(1)


@dataclass
class Class:
    course: Course
    instructor: Enrolment
    ta: Enrolment
    students: list[Enrolment]


def make_user(name, **fields):
    """An account with no password, under a username that no other in this process has."""
    username = f"{name.lower().replace(' ', '')}-{next(_numbers)}"
    return User.objects.create_user(username, email=f"{username}@example.edu", name=name, **fields)


def add_student(course, name="Late Student"):
    return enrol(course, make_user(name), Role.STUDENT, student_id=f"{next(_numbers):07d}")


def make_class(students=2, *, code=None, time_zone="UTC"):
    teacher = make_user("Instructor", can_teach=True)
    course = create_course(teacher, code=code or f"STAT{next(_numbers)}", title="Mixed models", time_zone=time_zone)
    return Class(
        course=course,
        instructor=course.enrolments.get(),
        ta=enrol(course, make_user("TA"), Role.TA),
        students=[add_student(course, f"Student {number}") for number in range(1, students + 1)],
    )


def make_assignment(course, *items, publish=True, points=None, **settings):
    """Items are bundled ids, YAML text or ItemVersions. Settings are Assignment's fields."""
    assignment = create_assignment(course, **({"title": "Homework 1"} | settings))
    versions = [make_version(item) if isinstance(item, str) else item for item in items or ["icc-and-design-effect"]]
    add_items(assignment, versions, points)
    if publish:
        publish_now(assignment)
    return assignment


def doubling(name="doubling", most=900, mistake="n + 1000"):
    """A one-part item's YAML, with a variant for each n from 11 to `most`."""
    return f"""
id: {name}
title: Doubling
skills: [B1]
given:
  n: {{from: 11, to: {most}}}
text: A trial has two arms of {{{{ n }}}} patients.
parts:
  - id: total
    kind: number
    ask: How many patients are there?
    key: 2 * n
    decimals: 0
    mistakes:
      variance-ratio: {mistake}
"""
