from datetime import datetime

from django import template

from courses.models import Course
from courses.times import in_words

register = template.Library()


@register.filter
def in_zone(when: datetime | None, course: Course) -> str:
    """A time on the course's wall clock, with the zone's name."""
    return in_words(when, course.zone) if when else ""
