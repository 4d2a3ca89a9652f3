"""Linking a platform's course to one of ours, and its links and gradebook columns to assignments."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone

from courses.models import Assignment, Course, Enrolment, Role
from lms.lti.claims import Message
from lms.lti.launches import Arrival
from lms.models import Column, CourseLink
from ui.errors import Refusal

CODE_LASTS = timedelta(hours=1)
SALT = "lms.linking"


def link_course(arrival: Arrival, instructor: Enrolment) -> CourseLink:
    """It takes an instructor on both sides, since the platform's instructors become this course's."""
    if arrival.message.role != Role.INSTRUCTOR or not instructor.is_instructor:
        raise Refusal("Only an instructor of both courses can link them.")
    link, _ = arrival.platform.links.get_or_create(
        context_id=arrival.message.context_id,
        defaults={"course": instructor.course, "title": arrival.message.course_title},
    )
    note_services(link, arrival.message)
    return link


def linking_code(instructor: Enrolment) -> str:
    """Proves an instructor of this course inside a platform's frame, where no cookie of ours can."""
    return signing.dumps(instructor.pk, salt=SALT)


def holder_of(code: str) -> Enrolment:
    try:
        return Enrolment.objects.active().get(pk=signing.loads(code.strip(), salt=SALT, max_age=CODE_LASTS))
    except (signing.BadSignature, Enrolment.DoesNotExist):
        raise Refusal("This linking code is mistyped or more than an hour old. Copy a new one.") from None


def note_services(link: CourseLink, message: Message) -> None:
    said = {"title": message.course_title, "members_url": message.members_url, "columns_url": message.columns_url}
    if changed := {name: value for name, value in said.items() if value and value != getattr(link, name)}:
        vars(link).update(changed)
        link.save(update_fields=list(changed))


def assignment_numbered(course: Course, number: str) -> Assignment | None:
    return course.assignments.filter(pk=number).first() if number.isdecimal() and len(number) < 12 else None


def follow_link(link: CourseLink, message: Message) -> Assignment | None:
    """The assignment that a launch is for. Its gradebook column is noted on the way."""
    column = link.columns.select_related("assignment").filter(url=message.column_url).first()
    named = assignment_numbered(link.course, message.assignment)
    if column is None or (named and named.pk != column.named_id):
        named = named or _namesake(link.course, message)
        if not message.column_url:
            return named
        title = message.resource_title or (named.title if named else "Untitled")
        column, _ = link.columns.update_or_create(
            url=message.column_url, defaults={"title": title, "named_id": named.pk if named else None}
        )
        point_column(column, named)
    return column.assignment


def _namesake(course: Course, message: Message) -> Assignment | None:
    """A copied course's links name last term's assignments. Their copies here are known by their titles."""
    if not (message.assignment and message.resource_title):
        return None
    alike = list(course.assignments.filter(title=message.resource_title)[:2])
    return alike[0] if len(alike) == 1 else None


@transaction.atomic
def point_column(column: Column, assignment: Assignment | None) -> None:
    """Choose whose scores go to a column. None sends nothing."""
    if assignment and assignment.course_id != column.link.course_id:
        raise Refusal("That assignment is not in this course.")
    if assignment != column.assignment:
        column.assignment = assignment
        column.check_at = column.changed_at = timezone.now()
        column.save()
        column.deliveries.all().delete()
