"""A full disk, as SQLite itself reports it. The fault drill covers PostgreSQL and Redis."""

from contextlib import contextmanager
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

import grading.work
from grading import marking, tickets
from grading.models import Mark, Submission, Ticket
from grading.polling import pause_for_mark
from question_bank.parts.verdict import PartVerdict
from tests.support.grading import answer
from tests.support.review import EXPLAIN
from ui import queue
from ui.outages import outage_behind


def on_sqlite(test):
    elsewhere = pytest.mark.skipif(connection.vendor != "sqlite", reason="the drill fills PostgreSQL's disk")
    return elsewhere(pytest.mark.django_db(transaction=True)(test))


@contextmanager
def full_disk():
    """The file may not grow, and its free pages are used up."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            yield
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")


@on_sqlite
def test_a_full_disk_is_named_and_nothing_is_acknowledged(api, set_work, send):
    question, essay = set_work(EXPLAIN), "They share a clinic. " * 900
    api.raise_request_exception = False
    with full_disk():
        reply = send(question, why=essay)
    assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (507, True)
    assert not Submission.objects.exists()
    assert send(question, why=essay).status_code == 201


@on_sqlite
def test_a_full_disk_uses_none_of_a_submissions_tries(set_work, monkeypatch):
    verdict = PartVerdict("correct", Fraction(1), output="x" * 50_000)
    monkeypatch.setattr(queue, "send", lambda *_, **__: None)
    monkeypatch.setattr(marking, "why_not_confined", lambda language: None)
    monkeypatch.setattr(grading.work, "judge", lambda *_: {"analyse": verdict})
    submission = answer(set_work("code-cluster-trial"), analyse="x = 1")
    with full_disk():
        for _ in range(tickets.MOST_TRIES + 1):
            with pytest.raises(OperationalError):
                marking.mark_submission(submission.pk)
            Ticket.objects.update(leased_until=None)
    assert "disk is full" in Ticket.objects.get().problem
    marking.mark_submission(submission.pk)
    assert [mark.outcome for mark in Mark.objects.all()] == ["correct"]


def test_a_mistake_in_a_query_is_no_outage(db):
    with pytest.raises(Exception, match="nothing_here") as caught:
        connection.cursor().execute("SELECT * FROM nothing_here")
    assert outage_behind(caught.value) is None


def test_what_the_broker_lost_is_rung_again_while_its_queue_is_still_busy(set_work, monkeypatch):
    rung = []
    monkeypatch.setattr(queue, "send", lambda task, pk, queue: rung.append(pk))
    monkeypatch.setattr(queue, "depth", lambda name: len(rung))
    question = set_work("code-cluster-trial")
    lost, kept = (answer(question, analyse=code).pk for code in ("x = 1", "x = 2"))
    for pk, minutes in (lost, 2), (kept, 1):
        Ticket.objects.filter(pk=pk).update(rung_at=timezone.now() - timedelta(minutes=minutes))
    rung.remove(lost)
    for _ in range(2):
        tickets.ring_forgotten()
    assert rung == [kept, lost]


def test_a_student_far_back_in_the_queue_is_told_to_ask_less_often(set_work):
    question, now = set_work("code-cluster-trial"), timezone.now()
    sent = Submission.objects.bulk_create(Submission(question=question, arrived_at=now) for _ in range(120))
    Ticket.objects.bulk_create(Ticket(submission=each, enrolment=question.enrolment, rung_at=now) for each in sent)
    assert pause_for_mark(sent[0].pk, timezone.now()) < 1
    assert pause_for_mark(sent[-1].pk, now) == 12
    Ticket.objects.filter(submission__in=sent[:4]).update(leased_until=now + timedelta(seconds=15))
    assert pause_for_mark(sent[-1].pk, timezone.now()) == 3, "four workers are at it"
    assert pause_for_mark(sent[0].pk, now - timedelta(seconds=20)) >= 10, "the jobs are slower than usual"
