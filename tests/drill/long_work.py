"""Faults outside the rush: a submission that always kills its worker, and workers killed in the middle of a job."""

import os
import signal
from contextlib import contextmanager

from django.db import connection

from courses.models import Allocation
from courses.publishing import publish
from grading.models import Correction, Mark, Ticket
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit
from grading.tickets import MOST_TRIES
from tests.drill.faults import workers
from tests.drill.rush import PATIENCE, SOLUTION
from tests.support.courses import make_assignment
from tests.support.grading import answer, given, open_question, score_of
from tests.support.regrades import MISKEYED
from tests.support.services import wait_for
from tests.support.stack import browser_headers, token_headers
from ui.models import Job

WAITING_FOR_A_LOCK = "SELECT count(*) FROM pg_locks WHERE NOT granted"


@contextmanager
def _stalled(table):
    """Hold up every write to a table, from a connection of our own, so that a worker stops at a known step."""
    holder = connection.copy()
    with holder.cursor() as cursor:
        cursor.execute(f"BEGIN; LOCK {table} IN SHARE MODE")
        try:
            yield
        finally:
            holder.close()


def _kill_when_stalled(site, kind):
    def waiting():
        with connection.cursor() as cursor:
            cursor.execute(WAITING_FOR_A_LOCK)
            return cursor.fetchone()[0]

    wait_for(waiting, PATIENCE, "a worker to reach the step")
    for pid in workers(site, kind):
        os.kill(pid, signal.SIGKILL)


def _finish(job):
    wait_for(lambda: job.refresh_from_db() or job.status != Job.Status.RUNNING, PATIENCE, job.title)
    assert job.status == Job.Status.DONE, job.message
    return job.units.filter(tries__gt=1).count()


def kill_a_worker_while_it_publishes(site):
    """Between storing the variants and giving them out."""
    site.homework = make_assignment(site.room.course, MISKEYED, publish=False)
    with _stalled("courses_allocation"):
        job = publish(site.homework, site.room.instructor.user)
        _kill_when_stalled(site, "background")
    assert _finish(job)
    site.homework.refresh_from_db()
    assert site.homework.is_published
    given_out = Allocation.objects.filter(assignment_item__assignment=site.homework)
    assert sorted(given_out.values_list("enrolment", flat=True)) == [student.pk for student in site.room.students]
    assert given_out.values("variant").distinct().count() == len(site.room.students)
    return f"{len(site.room.students)} students have one variant each"


def kill_a_worker_while_it_regrades(site):
    """Between recording a student's correction and storing its marks."""
    user = site.room.instructor.user
    questions = [open_question(site.homework, student) for student in site.room.students]
    for question in questions:
        answer(question, total=2 * given(question))
    assert {score_of(question).part("total").credit for question in questions} == {0}
    proposal = proposals.propose(user, site.homework.items.get(), Edit({"total": PartEdit(key="2 * n")}))
    _finish(proposal.job)
    with _stalled("grading_mark"):
        proposals.apply(user, proposal)
        _kill_when_stalled(site, "background")
    assert _finish(proposal.job)
    assert Correction.objects.filter(regrade=proposal.regrade).count() == len(questions)
    assert Mark.objects.filter(correction__regrade=proposal.regrade).count() == len(questions)
    assert {score_of(question).part("total").credit for question in questions} == {1}
    return f"{len(questions)} scores corrected, each once"


def crash_every_worker_that_takes_one_submission(site):
    rush, course = site.rush, site.room.course.pk
    sent = rush.new(f"import time\ntime.sleep(8)\n{SOLUTION}")
    ticket = Ticket.objects.filter(pk=rush.send(sent).json()["id"])
    for tries in range(1, MOST_TRIES + 1):
        wait_for(ticket.filter(tries__gte=tries).exists, PATIENCE, f"try {tries}")
        for pid in workers(site, "marking"):
            os.kill(pid, signal.SIGKILL)
    wait_for(ticket.exclude(set_aside_at=None).exists, PATIENCE, "it to be set aside")
    assert [mark.outcome for mark in Mark.objects.filter(answer__submission=ticket.get().pk)] == ["error"]
    page = site.stack.call("GET", f"/courses/{course}/waiting/", browser_headers(site.room.ta.user)).body.decode()
    assert "Set aside" in page
    assert "Its worker stopped every time" in page
    [row] = site.stack.call("GET", f"/api/v1/courses/{course}/waiting/", token_headers(site.room.ta.user)).json()[
        "results"
    ]
    assert "Its worker stopped" in row["problem"]
    return f"set aside after {MOST_TRIES} tries, and shown to staff"


AFTER_THE_RUSH = [
    kill_a_worker_while_it_publishes,
    kill_a_worker_while_it_regrades,
    crash_every_worker_that_takes_one_submission,
]
