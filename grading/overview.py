"""A student's assignments, with what is due and how far they have come."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from django.utils import timezone

from courses.deadlines import Phase, Window, windows_for
from courses.models import Assignment, Enrolment, State
from courses.release import note_exam_ends, released_to
from grading.models import Question
from grading.models.fields import fraction_of
from grading.reports import Progress, progress_of
from grading.visibility import sight_of
from grading.work import Work, work_on_many


@dataclass(frozen=True)
class Standing:
    """One assignment as its student may see it."""

    window: Window
    works: Sequence[Work]
    now: datetime

    @property
    def assignment(self) -> Assignment:
        return self.window.assignment

    @property
    def phase(self) -> Phase:
        return self.window.phase(self.now)

    @property
    def is_running_exam(self) -> bool:
        return self.assignment.is_exam and self.phase == Phase.OPEN

    @cached_property
    def progress(self) -> list[Progress]:
        return [progress_of(work, sight_of(work)) for work in self.works]

    @property
    def parts(self) -> int:
        return sum(question.parts for question in self.progress)

    @property
    def answered(self) -> int:
        return sum(question.answered for question in self.progress)

    @property
    def out_of(self) -> Fraction:
        return fraction_of(self.assignment.total_points)

    @property
    def points(self) -> Fraction | None:
        """None until the student has begun and their marks are released."""
        if not self.answered or not released_to(self.assignment, self.window, self.now).marks:
            return None
        return sum((question.points or Fraction() for question in self.progress), Fraction())

    @property
    def awaiting(self) -> bool:
        return any(question.awaiting for question in self.progress)


def standings(enrolments: Sequence[Enrolment]) -> list[Standing]:
    """The published assignments of these enrolments' courses, soonest due first, in a fixed number of queries."""
    now = timezone.now()
    published = Assignment.objects.filter(course__in=[e.course_id for e in enrolments], state=State.PUBLISHED)
    assignments = list(published.select_related("course"))
    note_exam_ends(assignments)
    windows = windows_for(assignments, enrolments)
    questions = Question.objects.filter(enrolment__in=enrolments, assignment__in=assignments).exclude(allocation=None)
    works = defaultdict(list)
    for work in work_on_many(questions, windows, now):
        works[work.question.assignment_id].append(work)
    found = [Standing(window, works[assignment_id], now) for (assignment_id, _), window in windows.items()]
    return sorted(found, key=lambda standing: (standing.window.due_at is None, standing.window.due_at or now))
