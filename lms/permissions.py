"""Administrators register platforms. A course's staff see its link, and its instructors change it."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.permissions import require_administrator
from courses import permissions as courses
from lms.exports.exporting import EXPORT
from lms.lti.matches import open_matches
from lms.models import Column, CourseLink, Member, Platform
from lms.scores.overview import columns_of
from question_bank.permissions import visible_items
from ui.models import Job
from ui.permissions import jobs_of


def platforms(user: User) -> QuerySet[Platform]:
    require_administrator(user)
    return Platform.objects.all()


def platform(user: User, pk: int) -> Platform:
    return get_object_or_404(platforms(user), pk=pk)


def link(user: User, course_id: int, pk: int) -> CourseLink:
    return get_object_or_404(courses.instructor(user, course_id).course.platform_links, pk=pk)


def column(user: User, course_id: int, pk: int) -> Column:
    return get_object_or_404(columns_of(courses.instructor(user, course_id).course), pk=pk)


def match(user: User, course_id: int, pk: int) -> Member:
    return get_object_or_404(open_matches(courses.instructor(user, course_id).course), pk=pk)


def export(user: User, pk: UUID) -> Job:
    """It holds keys, so it is only for the person who asked, and only while they may still see the item."""
    job = get_object_or_404(jobs_of(user), pk=pk, kind=EXPORT)
    get_object_or_404(visible_items(user), pk=job.payload["item"])
    return job
