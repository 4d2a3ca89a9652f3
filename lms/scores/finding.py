"""Finding the scores that a platform lacks.

A score is worked out again only when its basis has changed: the student's record (each change raises a question's
`turn`), their times, the assignment's rules and points, or its release. So a check that finds nothing reads no answers.
"""

import hashlib
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from courses.deadlines import Window, windows_for
from courses.models import Assignment, Enrolment, Role
from courses.release import released_to
from grading.models import Question
from grading.scoring.totals import AssignmentScore, Status, assignment_scores
from lms.models import Column, Delivery, Progress

MOST_AT_ONCE = 400
SOONEST, LATEST = timedelta(seconds=5), timedelta(minutes=5)
NOT_RELEASED = "The marks are not released yet."
HELD: dict[str, str] = {
    Status.AWAITING: "Some answers still await marking.",
    Status.EXCUSED: "Excused. Excuse them on the platform too.",
    Status.NOT_STARTED: "Not started.",
}
UPDATED = ["basis", "points", "out_of", "state", "reason", "tries", "due_at"]


def check_column(column: Column) -> None:
    """Bring a column's outbox up to date. The longer nothing has changed, the longer until the next check."""
    changed, now = refresh(column), timezone.now()
    changed_at = now if changed else column.changed_at
    wait = timedelta() if changed >= MOST_AT_ONCE else min(max((now - changed_at) / 60, SOONEST), LATEST)
    Column.objects.filter(pk=column.pk).update(changed_at=changed_at, check_at=now + wait)


def refresh(column: Column, member_ids: Collection[int] | None = None) -> int:
    """Note the scores that have changed, of these members or of all, and say how many there were."""
    assignment = Assignment.objects.select_related("course").filter(pk=column.assignment_id or 0).first()
    if assignment is None:
        return 0
    now, rows = timezone.now(), column.deliveries.all()
    members = column.link.members.filter(has_left=False, enrolment__role=Role.STUDENT, enrolment__dropped_at=None)
    if member_ids is not None:
        members, rows = members.filter(pk__in=member_ids), rows.filter(member__in=member_ids)
    # Read before the scores, so that a change in between is seen by the next check.
    before = dict(rows.values_list("member", "basis"))
    seats = dict(members.values_list("enrolment", "pk"))
    questions = Question.objects.filter(assignment=assignment, turn__gt=0).exclude(allocation=None)
    if member_ids is not None:
        questions = questions.filter(enrolment__in=seats)
    turns = dict(questions.values_list("enrolment").annotate(Sum("turn")).order_by())
    enrolments = Enrolment.objects.filter(pk__in=members.values("enrolment"))
    students = {
        seats[each.pk]: each
        for each in enrolments.only("course", "is_preview", "extra_time_percent")
        if each.pk in turns and each.pk in seats
    }
    windows, terms = windows_for([assignment], students.values()), _Terms(assignment, now)
    bases = {pk: terms.basis(windows[assignment.pk, each.pk], turns[each.pk]) for pk, each in students.items()}
    changed = [pk for pk, basis in bases.items() if before.get(pk) != basis][:MOST_AT_ONCE]
    if gone := before.keys() - bases.keys():
        rows.filter(member__in=gone).delete()
    if not changed:
        return 0
    held = {pk: terms.hold(windows[assignment.pk, students[pk].pk]) for pk in changed}
    scores = assignment_scores([assignment], [students[pk] for pk in changed if not held[pk]])
    with transaction.atomic():
        if not lock_column(column):
            return 0
        known = {row.member_id: row for row in rows.filter(member__in=changed)}
        noted = []
        for pk in changed:
            row = known.get(pk) or Delivery(column=column, member_id=pk)
            if row.basis == before.get(pk, ""):  # Otherwise another worker has noted a newer one.
                row.pk, row.basis = None, bases[pk]
                _note(row, held[pk], scores.get((assignment.pk, students[pk].pk)), now)
                noted.append(row)
        Delivery.objects.bulk_create(
            noted, update_conflicts=True, unique_fields=["column", "member"], update_fields=UPDATED
        )
    return len(changed)


def lock_column(column: Column) -> bool:
    """Held for every write to its rows. False if it has gone, or now takes another assignment's scores."""
    same = Column.objects.select_for_update(no_key=True).filter(pk=column.pk, assignment=column.assignment_id)
    return bool(same.values_list("pk"))


class _Terms:
    def __init__(self, assignment: Assignment, now: datetime) -> None:
        self.assignment, self.now = assignment, now
        self.rules = repr(
            (
                assignment.kind,
                assignment.scoring,
                assignment.hint_cost_percent,
                assignment.late_penalty_percent,
                assignment.daily_penalty_percent,
                assignment.total_points,
                assignment.course.time_zone,
                list(assignment.items.values_list("pk", "points")),
            )
        )
        self._digests: dict[int, str] = {}

    def hold(self, window: Window) -> str:
        if not (self.assignment.is_graded and self.assignment.total_points):
            return "This assignment carries no points."
        return "" if released_to(self.assignment, window, self.now).marks else NOT_RELEASED

    def basis(self, window: Window, turns: int) -> str:
        # Students with no extension share one window.
        if id(window) not in self._digests:
            text = f"{self.rules} {window.due_at} {window.excused} {self.hold(window)}"
            self._digests[id(window)] = hashlib.sha256(text.encode()).hexdigest()[:20]
        return f"{self._digests[id(window)]}{turns}"


def _note(row: Delivery, held: str, score: AssignmentScore | None, now: datetime) -> None:
    if score is None or score.status in HELD:
        row.points = row.out_of = row.due_at = None
        row.state, row.reason, row.tries = Progress.HELD, HELD[score.status] if score else held, 0
        return
    newest = (round(float(score.points), 4), float(score.out_of))
    is_retried = row.due_at is not None and newest == (row.points, row.out_of)
    row.points, row.out_of = newest
    if newest == (row.sent_points, row.sent_out_of) and not row.in_doubt:
        row.state, row.reason, row.tries, row.due_at = Progress.DELIVERED, "", 0, None
    elif not is_retried:
        row.state, row.reason, row.tries, row.due_at = Progress.WAITING, "", 0, now
