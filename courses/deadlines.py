"""When one student may work on one assignment, and what lateness costs. The time of arrival decides."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db.models import Q

from courses.models import Assignment, AssignmentItem, Enrolment, ExamStart, Excusal, Extension
from ui.compiled import execute

DAY = timedelta(days=1)
# Past this many students, reading a whole assignment's rows is quicker than naming each student in the query.
FEW_STUDENTS = 200
SINGLED_OUT = """
    SELECT 1 FROM courses_excusal WHERE assignment_id = %s AND enrolment_id = %s
    UNION ALL
    SELECT 1 FROM courses_extension WHERE assignment_id = %s AND (
        enrolment_id = %s
        OR section_id IN (SELECT section_id FROM courses_enrolment_sections WHERE enrolment_id = %s)
    )
"""


class Phase(StrEnum):
    NOT_OPEN = "not_open"
    READY = "ready"  # an exam that is open, and that the student has not started
    OPEN = "open"
    LATE = "late"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Window:
    """One student's times. Work that arrives at exactly `due_at` or `closes_at` is in time."""

    assignment: Assignment
    zone: ZoneInfo
    opens_at: datetime | None
    due_at: datetime | None
    closes_at: datetime | None
    time_limit: timedelta | None = None
    started_at: datetime | None = None
    extra_attempts: int = 0
    excused: bool = False
    extended: bool = False
    is_preview: bool = False

    def phase(self, at: datetime) -> Phase:
        if self.started_at is None and self.opens_at and at < self.opens_at:
            return Phase.NOT_OPEN
        if self.closes_at and at > self.closes_at:
            return Phase.CLOSED
        if self.assignment.is_exam and self.started_at is None:
            return Phase.READY
        return Phase.LATE if self.is_late(at) else Phase.OPEN

    def accepts(self, at: datetime) -> bool:
        return self.phase(at) in (Phase.OPEN, Phase.LATE)

    def shows_questions(self, at: datetime) -> bool:
        """Whether the student has reached the questions. Pages ask `release.may_see_questions`, which knows more."""
        if self.assignment.is_exam:
            return self.started_at is not None
        return self.phase(at) != Phase.NOT_OPEN

    def is_late(self, at: datetime) -> bool:
        """An exam takes no late work, so whatever it took was in time, even if extra time is later withdrawn."""
        return self.due_at is not None and at > self.due_at and not self.assignment.is_exam

    def days_late(self, at: datetime) -> int:
        """Days or parts of a day, by the course's wall clock: a day that has 25 hours is still one day."""
        if self.due_at is None or not self.is_late(at):
            return 0
        return max(1, math.ceil((at.astimezone(self.zone) - self.due_at.astimezone(self.zone)) / DAY))

    def penalty(self, at: datetime) -> Fraction:
        """The share, from 0 to 1, taken off work that arrived at this time."""
        days = self.days_late(at)
        if not days:
            return Fraction(0)
        percent = self.assignment.late_penalty_percent + days * self.assignment.daily_penalty_percent
        return Fraction(min(percent, 100), 100)

    def attempt_limit(self, item: AssignmentItem) -> int | None:
        limit = item.attempt_limit or self.assignment.attempt_limit
        return None if limit is None else limit + self.extra_attempts


def work_out_window(
    assignment: Assignment,
    enrolment: Enrolment,
    extensions: Sequence[Extension] = (),
    started_at: datetime | None = None,
    excused: bool = False,
) -> Window:
    """Apply a student's extensions. Where several apply (their own, their sections'), the most generous wins."""
    opens = min((e.opens_at for e in extensions if e.opens_at), default=assignment.opens_at)
    due = _latest(assignment.due_at, (e.due_at for e in extensions))
    closes = _latest(assignment.last_moment, (e.closes_at or e.due_at for e in extensions))
    if enrolment.is_preview:
        opens = due = closes = None
    limit = None
    if assignment.is_exam and assignment.time_limit_minutes:
        extra = timedelta(
            minutes=assignment.time_limit_minutes * enrolment.extra_time_percent / 100
            + max((e.extra_minutes for e in extensions), default=0)
        )
        limit = timedelta(minutes=assignment.time_limit_minutes) + extra
        # Extra time runs past the class's closing time, or a sitting with one fixed end would give none of it.
        closes = closes and closes.astimezone(UTC) + extra
        if started_at:
            runs_out = started_at.astimezone(UTC) + limit
            closes = min(closes, runs_out) if closes else runs_out
        due = closes
    return Window(
        assignment=assignment,
        zone=assignment.course.zone,
        opens_at=opens,
        due_at=due,
        closes_at=closes,
        time_limit=limit,
        started_at=started_at,
        extra_attempts=max((e.extra_attempts for e in extensions), default=0),
        excused=excused,
        extended=bool(extensions),
        is_preview=enrolment.is_preview,
    )


def _latest(usual: datetime | None, granted: Iterable[datetime | None]) -> datetime | None:
    """An extension never shortens, so work with no deadline keeps none."""
    return usual and max([usual, *(time for time in granted if time)])


def class_window(assignment: Assignment) -> Window:
    """The window of a student who has no extension and has not started."""
    return work_out_window(assignment, Enrolment())


def window_for(assignment: Assignment, enrolment: Enrolment) -> Window:
    """Every submission asks this, and few students have an extension or excusal, so one cheap query rules them out."""
    if execute(SINGLED_OUT, assignment.pk, enrolment.pk, assignment.pk, enrolment.pk, enrolment.pk):
        return windows_for([assignment], [enrolment])[assignment.pk, enrolment.pk]
    if not assignment.is_exam:
        return work_out_window(assignment, enrolment)
    starts = ExamStart.objects.filter(assignment=assignment.pk, enrolment=enrolment.pk)
    return work_out_window(assignment, enrolment, started_at=starts.values_list("started_at", flat=True).first())


def of_students(enrolment_ids: Sequence[int]) -> dict[str, list[int]]:
    """A filter that keeps at least these students' rows."""
    return {"enrolment__in": list(enrolment_ids)} if len(enrolment_ids) <= FEW_STUDENTS else {}


def windows_for(assignments: Iterable[Assignment], enrolments: Iterable[Enrolment]) -> dict[tuple[int, int], Window]:
    """The window of each (assignment id, enrolment id) in one course or several, in at most four queries.

    Load the assignments with their course.
    """
    assignments, enrolments = list(assignments), list(enrolments)
    ids = [assignment.pk for assignment in assignments]
    whose = of_students([enrolment.pk for enrolment in enrolments])
    granted = _extensions_by_student(ids, whose)
    excused = set(Excusal.objects.filter(assignment__in=ids, **whose).values_list("assignment", "enrolment").order_by())
    starts = ExamStart.objects.filter(assignment__in=[a.pk for a in assignments if a.is_exam], **whose)
    started = {(a, e): at for a, e, at in starts.values_list("assignment", "enrolment", "started_at")}

    windows = {}
    for assignment in assignments:
        usual = None
        for enrolment in enrolments:
            if enrolment.course_id != assignment.course_id:
                continue
            key = (assignment.pk, enrolment.pk)
            if (
                key in granted
                or key in started
                or key in excused
                or enrolment.is_preview
                or enrolment.extra_time_percent
            ):
                windows[key] = work_out_window(
                    assignment, enrolment, granted.get(key, ()), started.get(key), key in excused
                )
            else:
                windows[key] = usual = usual or work_out_window(assignment, enrolment)
    return windows


def _extensions_by_student(
    assignment_ids: list[int], whose: dict[str, list[int]]
) -> dict[tuple[int, int], list[Extension]]:
    granted = defaultdict(list)
    by_section = defaultdict(list)
    extensions = Extension.objects.filter(assignment__in=assignment_ids)
    if whose:
        extensions = extensions.filter(Q(**whose) | Q(enrolment=None))
    for extension in extensions:
        if extension.enrolment_id:
            granted[extension.assignment_id, extension.enrolment_id].append(extension)
        else:
            by_section[extension.section_id].append(extension)
    members = Enrolment.sections.through.objects.filter(section__in=list(by_section), **whose)
    for section_id, enrolment_id in members.values_list("section", "enrolment"):
        for extension in by_section[section_id]:
            granted[extension.assignment_id, enrolment_id].append(extension)
    return granted
