from datetime import datetime

from django import template
from django.utils import timezone

from courses.deadlines import Phase, class_window
from courses.models import Assignment, Course
from courses.times import in_words

register = template.Library()


@register.filter
def in_zone(when: datetime | None, course: Course) -> str:
    """A time on the course's wall clock, with the zone's name."""
    return in_words(when, course.zone) if when else ""


@register.filter
def phase_in_words(assignment: Assignment) -> str:
    """For the class, extensions apart."""
    words = {Phase.NOT_OPEN: "Not open yet", Phase.LATE: "Past due", Phase.CLOSED: "Closed"}
    return words.get(class_window(assignment).phase(timezone.now()), "Open")
