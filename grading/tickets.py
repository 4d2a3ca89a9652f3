"""The queue of submissions to mark. The tickets are the record, and the broker only rings for a worker.

Only a student's first few tickets are rung, and each one finished rings their next. So students take turns, and one
who sends many slow submissions delays nobody else.
"""

from __future__ import annotations

from collections import Counter
from datetime import datetime, timedelta

from celery import current_app
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from courses.models import Enrolment
from courses.permissions import visible_students
from grading.models import Submission, Ticket
from ui import queue
from ui.compiled import Compiled, execute, insert
from ui.leases import LEASE

RING_AGAIN_AFTER = timedelta(seconds=5)
MOST_TRIES = 5
AT_ONCE_FOR_A_STUDENT = 2
RINGS_A_SWEEP = 500

CLAIM = """
    UPDATE grading_ticket SET leased_until = %s, tries = tries + 1
    WHERE submission_id = %s AND set_aside_at IS NULL AND (leased_until IS NULL OR leased_until <= %s) RETURNING tries
"""
FINISH = "DELETE FROM grading_ticket WHERE submission_id = %s RETURNING tries"
_TICKET = Compiled(lambda: Ticket.objects.filter(pk=1).select_related("submission"))
_OF_STUDENT = Compiled(lambda: _waiting().filter(enrolment=1).order_by("pk").values_list("pk", "rung_at", "problem"))


def issue(submission: Submission) -> None:
    enrolment_id = submission.question.enrolment_id
    ahead = len(_in_line(enrolment_id))
    rung_at = timezone.now() if ahead < AT_ONCE_FOR_A_STUDENT else None
    insert(Ticket(submission_id=submission.pk, enrolment_id=enrolment_id, rung_at=rung_at))
    if rung_at:
        _send(submission.pk)


def claim(submission_id: int) -> Ticket | None:
    """Take the lease, unless the submission is marked, set aside or in another worker's hands."""
    now = timezone.now()
    return _TICKET.first(submission_id) if execute(CLAIM, now + LEASE, submission_id, now) else None


def finish(submission_id: int) -> bool:
    """False if another worker has finished it."""
    return bool(execute(FINISH, submission_id))


def put_off(ticket: Ticket, problem: str, wait: timedelta, *, counts: bool = True) -> None:
    """Leave the ticket for the sweep to ring after a while."""
    Ticket.objects.filter(pk=ticket.pk).update(
        problem=problem, leased_until=timezone.now() + wait, tries=F("tries") - (0 if counts else 1)
    )
    ring_next(ticket.enrolment_id)


def set_aside(ticket: Ticket, problem: str) -> None:
    Ticket.objects.filter(pk=ticket.pk).update(problem=problem, set_aside_at=timezone.now(), leased_until=None)
    ring_next(ticket.enrolment_id)


@transaction.atomic
def retry(submission_id: int) -> None:
    """Give a submission that was set aside a new round of tries."""
    aside = Ticket.objects.filter(pk=submission_id).exclude(set_aside_at=None)
    if aside.update(set_aside_at=None, tries=0, problem="", rung_at=timezone.now()):
        _send(submission_id)


def ring_next(enrolment_id: int) -> None:
    _ring([pk for pk, rung_at in _in_line(enrolment_id)[:AT_ONCE_FOR_A_STUDENT] if rung_at is None])


def ring_forgotten() -> None:
    """Ring for tickets whose lease ran out, whose turn has come, or whose message the broker has lost.

    Ringing by age alone would flood a busy queue with copies. So only as many of the oldest are rung again as there
    are rung tickets beyond the messages in the queue.
    """
    now = timezone.now()
    depth = queue.depth(queue.MARKING) if _waiting().exists() else None
    if depth is None:
        return
    seen: Counter[int] = Counter()
    due, unheard = [], []
    for pk, student, rung_at, leased_until, problem in (
        _waiting().order_by("pk").values_list("pk", "enrolment", "rung_at", "leased_until", "problem")
    ):
        seen[student] += not problem
        if leased_until:
            if leased_until <= now:
                due.append(pk)
        elif rung_at:
            unheard.append((rung_at, pk))
        elif seen[student] <= AT_ONCE_FOR_A_STUDENT:
            due.append(pk)
    lost = sorted(unheard)[: max(0, len(unheard) - depth)]
    due += [pk for rung_at, pk in lost if rung_at <= now - RING_AGAIN_AFTER]
    _ring(due[:RINGS_A_SWEEP])


def _ring(submission_ids: list[int]) -> None:
    if not submission_ids:
        return
    now = timezone.now()
    unheld = Ticket.objects.filter(Q(leased_until=None) | Q(leased_until__lte=now), pk__in=submission_ids)
    unheld.update(rung_at=now, leased_until=None)
    for submission_id in submission_ids:
        _send(submission_id)


def _waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(set_aside_at=None)


def _in_line(enrolment_id: int) -> list[tuple[int, datetime | None]]:
    """A ticket that is held up does not keep its student's later ones waiting."""
    return [(pk, rung_at) for pk, rung_at, problem in _OF_STUDENT.all(enrolment_id) if not problem]


def _send(submission_id: int) -> None:
    queue.send(current_app.tasks["grading.tasks.mark_submission"], submission_id, queue=queue.MARKING)


def waiting_in(viewer: Enrolment) -> QuerySet[Ticket]:
    """The unmarked submissions of a staff member's students and own previews: those set aside, then the oldest."""
    whose = Q(enrolment__in=visible_students(viewer, dropped=True)) | Q(
        enrolment__course=viewer.course_id, enrolment__user=viewer.user_id
    )
    rows = Ticket.objects.filter(whose).select_related("enrolment", "submission__question__assignment")
    return rows.order_by(F("set_aside_at").asc(nulls_last=True), "pk")
