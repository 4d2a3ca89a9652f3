"""The end of a timed exam: whatever a student has typed is submitted for them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from courses.deadlines import Phase, Window, windows_for
from courses.models import Assignment, Enrolment
from grading.drafts import code_language, typed_so_far
from grading.models import Question, Submission
from grading.submitting import plan_for, store
from grading.work import Work, fresh_work, take_turn

# Lets requests that arrived in the last moment be stored before their drafts are looked at.
SETTLING = timedelta(seconds=2)


def questions_to_hand_in() -> list[int]:
    """Exam questions that may hold unsubmitted work, and whose student's time has ended."""
    pending = Question.objects.filter(to_hand_in=True)
    rows = list(pending.values_list("id", "assignment", "enrolment"))
    if not rows:
        return []
    windows = windows_for(
        Assignment.objects.filter(pk__in={row[1] for row in rows}).select_related("course"),
        Enrolment.objects.filter(pk__in=pending.values("enrolment")),
    )
    settled = timezone.now() - SETTLING
    over = {key for key, window in windows.items() if window.phase(settled) == Phase.CLOSED}
    return [pk for pk, assignment, enrolment in rows if (assignment, enrolment) in over]


def hand_in(question_id: int) -> None:
    """Submit the question's drafts as of the end of the student's time. Safe to repeat."""
    while not _try_to_hand_in(fresh_work(question_id)):
        pass


def _try_to_hand_in(work: Work) -> bool:
    question, window = work.question, work.window
    if not question.to_hand_in or window is None or window.closes_at is None or work.is_open:
        return True
    typed = {
        part: box for part, box in typed_so_far(question).items() if box.text.strip() and work.attempts_left(part) != 0
    }
    # An answer that was sent and found unreadable is sent again, so that it too goes to a person.
    latest = {attempt.part: mark for attempt, mark in work.history.standing()}
    unread = {part for part, mark in latest.items() if mark and mark.outcome == "invalid" and not mark.needs_person}
    if any(not box.is_submitted or part in unread for part, box in typed.items()):
        language = code_language(work, typed)
        submission = Submission(question=question, arrived_at=window.closes_at, language=language, from_drafts=True)
        plan = plan_for(work, submission, {part: box.text for part, box in typed.items()})
        if plan.new:
            return store(work, submission, plan)
    with transaction.atomic():
        return take_turn(question, to_hand_in=False)


def seconds_left(window: Window | None, now: datetime) -> float | None:
    """What the clock shows, while the student is sitting an exam that has an end."""
    if window and window.started_at and window.closes_at and window.accepts(now):
        return (window.closes_at - now).total_seconds()
    return None
