"""What a student may be shown now: the questions, their marks, the feedback and the solutions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from courses.deadlines import Phase, Window, class_window, windows_for
from courses.models import Assignment, Enrolment, Extension, Release
from ui.errors import Refusal


@dataclass(frozen=True, slots=True)
class Released:
    marks: bool = False
    feedback: bool = False
    solutions: bool = False
    solutions_when_finished: bool = False
    """Each question's solution may be shown once the student can do no more on that question."""


def released_to(assignment: Assignment, window: Window, now: datetime) -> Released:
    """Feedback and solutions give the mark away, so neither comes before the marks."""
    if assignment.is_exam and not exam_is_over(assignment, now):
        return Released()
    ends = assignment.last_moment if window.is_preview else window.closes_at
    closed = ends is not None and now > ends

    def is_out(rule: str, released_at: datetime | None) -> bool:
        by_hand = released_at is not None and released_at <= now
        return by_hand or rule == Release.AT_ONCE or (rule == Release.AFTER_CLOSE and closed)

    if not is_out(assignment.marks_release, assignment.marks_released_at):
        return Released()
    solutions = is_out(assignment.solutions_release, assignment.solutions_released_at)
    # A student who can still earn points never sees the keys, unless the work has no end and staff have released them.
    all_keys = closed or (assignment.solutions_released_at is not None and (ends is None or not assignment.is_graded))
    return Released(
        marks=True,
        feedback=is_out(assignment.feedback_release, assignment.feedback_released_at),
        solutions=solutions and all_keys,
        solutions_when_finished=solutions,
    )


def class_release(assignment: Assignment, now: datetime) -> Released:
    """What a student with no extension is shown."""
    return released_to(assignment, class_window(assignment), now)


def check_reopening(before: Window, after: Window, now: datetime) -> None:
    """Reopening work for someone who has been shown its keys must be a choice, never an accident."""
    assignment = before.assignment
    if not (assignment.is_published and assignment.is_graded and before.phase(now) == Phase.CLOSED):
        return
    shown = released_to(assignment, before, now)
    if after.phase(now) != Phase.CLOSED and (shown.marks if assignment.is_exam else shown.solutions):
        what = "This exam's results have" if assignment.is_exam else "The solutions have"
        raise Refusal(f"{what} been released already. To reopen it all the same, confirm that you know this.")


def may_see_questions(assignment: Assignment, window: Window, now: datetime) -> bool:
    """An exam paper is handed in when the student's time ends, and comes back with the marks."""
    if not window.shows_questions(now):
        return False
    if assignment.is_exam and window.phase(now) == Phase.CLOSED:
        return released_to(assignment, window, now).marks
    return True


def may_ask_second_look(assignment: Assignment, now: datetime) -> bool:
    return assignment.second_looks_until is None or now <= assignment.second_looks_until


def exam_is_over(assignment: Assignment, now: datetime) -> bool:
    """Whether nobody can be sitting the exam, or start it, any more."""
    if assignment.last_moment is None or now <= assignment.last_moment:
        return False
    note_exam_ends([assignment])
    return assignment.exam_over_at is not None and now > assignment.exam_over_at


def note_exam_ends(assignments: Iterable[Assignment]) -> None:
    """Set `exam_over_at` on each of these exams that lacks it, in at most five queries for them all."""
    exams = [a for a in assignments if a.is_exam and not hasattr(a, "exam_over_at")]
    if not exams:
        return
    granted = Extension.objects.filter(assignment__in=exams)
    in_sections = Enrolment.sections.through.objects.filter(section__in=granted.values("section"))
    with_more_time = Enrolment.objects.students().filter(
        Q(extra_time_percent__gt=0) | Q(pk__in=granted.values("enrolment")) | Q(pk__in=in_sections.values("enrolment")),
        course__in={exam.course_id for exam in exams},
    )
    ends = {exam.pk: exam.last_moment for exam in exams}
    students = list(with_more_time.only("course", "is_preview", "extra_time_percent"))
    for (exam_id, _), window in (windows_for(exams, students) if students else {}).items():
        so_far = ends[exam_id]
        if so_far and window.closes_at and not (window.excused and window.started_at is None):
            ends[exam_id] = max(so_far, window.closes_at)
    for exam in exams:
        exam.exam_over_at = ends[exam.pk]
