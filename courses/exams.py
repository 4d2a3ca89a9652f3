"""Starting a timed exam."""

from django.utils import timezone

from courses.allocation import allocations_for
from courses.deadlines import Phase, Window, window_for
from courses.models import Assignment, Enrolment, ExamStart
from courses.times import in_words
from ui.errors import Refusal


def start_exam(assignment: Assignment, enrolment: Enrolment) -> Window:
    """Start the student's clock. Starting again changes nothing."""
    if not assignment.is_exam:
        raise Refusal("This is not a timed exam, so there is nothing to start.")
    window = window_for(assignment, enrolment)
    if window.started_at:
        return window
    if window.excused:
        raise Refusal("You are excused from this exam. Ask your instructor if you want to sit it.")
    phase = window.phase(timezone.now())
    if phase == Phase.NOT_OPEN and window.opens_at:
        raise Refusal(f"This exam opens on {in_words(window.opens_at, window.zone)}.")
    if phase == Phase.CLOSED:
        raise Refusal("This exam has closed.")
    # A late joiner's questions are certified first, so that the wait is not taken out of their time.
    allocations_for(assignment, enrolment)
    ExamStart.objects.get_or_create(assignment=assignment, enrolment=enrolment, defaults={"started_at": timezone.now()})
    return window_for(assignment, enrolment)
