"""What staff are told about the outbox."""

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from courses.models import Course, Enrolment, Enrolments
from courses.permissions import visible_students
from grading.models import Question
from lms.models import Column, Delivery, Progress


def columns_of(course: Course) -> QuerySet[Column]:
    return Column.objects.filter(link__course=course)


def counted_columns(viewer: Enrolment) -> QuerySet[Column]:
    """Each with its number of the viewer's students in every state."""
    theirs = Q(deliveries__member__enrolment__in=visible_students(viewer))
    counts = {state: Count("deliveries", filter=theirs & Q(deliveries__state=state)) for state in Progress.values}
    return columns_of(viewer.course).select_related("assignment", "link").annotate(**counts).order_by("id")


def undelivered(viewer: Enrolment) -> QuerySet[Delivery]:
    """Refusals first, as they need a person."""
    rows = Delivery.objects.undelivered().filter(member__enrolment__in=visible_students(viewer))
    urgency = Case(When(state=Progress.REFUSED, then=0), When(state=Progress.WAITING, then=1), default=2)
    related = rows.select_related("member__enrolment", "column__link__platform")
    return related.order_by(urgency, "column", "member__enrolment__sort_name", "pk")


def unknown_students(viewer: Enrolment) -> Enrolments:
    """Those who have worked, and whom no platform has named, so that their scores have nowhere to go."""
    worked = Question.objects.filter(enrolment=OuterRef("pk"), turn__gt=0).exclude(allocation=None)
    return visible_students(viewer).filter(Exists(worked), platform_members=None).order_by("sort_name")
