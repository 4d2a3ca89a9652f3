"""The worker's side. Faults are made by standing in for the sandbox's answer; the last tests use the real one."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

import grading.work
from grading import marking, runs, tickets
from grading.marks import override_mark
from grading.models import Answer, Mark, Run, Ticket
from question_bank.format.folder import bundled_item
from question_bank.parts.verdict import PartVerdict
from tests.support.grading import answer, open_question, score_of
from ui import queue

RIGHT = PartVerdict("correct", Fraction(1), output="a\0b")


@pytest.fixture
def question(set_work):
    return set_work("code-cluster-trial", attempt_limit=10)


@pytest.fixture
def sandbox_says(monkeypatch):
    def install(verdict):
        monkeypatch.setattr(grading.work, "judge", lambda _, __, keys, texts, *___: dict.fromkeys(texts, verdict()))

    monkeypatch.setattr(marking, "why_not_confined", lambda language: None)
    install(lambda: RIGHT)
    return install


@pytest.fixture
def rung(monkeypatch):
    ids = []
    monkeypatch.setattr(queue, "send", lambda task, pk, queue: ids.append(pk))
    monkeypatch.setattr(queue, "depth", lambda name: len(ids))
    return ids


def let_time_pass():
    past = timezone.now() - timedelta(minutes=1)
    Ticket.objects.exclude(leased_until=None).update(leased_until=past)
    Ticket.objects.exclude(rung_at=None).update(rung_at=past)


def test_code_is_acknowledged_then_marked_once_however_often_it_is_rung(api, question, send, sandbox_says):
    reply = send(question, analyse="x = 1")
    assert (reply.status_code, reply.json()["status"], reply.json()["score"]) == (201, "queued", None)
    assert reply.headers["Retry-After"]
    for _ in range(2):
        marking.mark_submission(reply.json()["id"])
    marked = api.get(f"/api/v1/submissions/{reply.json()['id']}/").json()
    assert (marked["status"], marked["score"], marked["parts"][0]["output"]) == ("marked", 1, "a\ufffdb")
    assert (Mark.objects.count(), Ticket.objects.count()) == (1, 0)


def test_a_slow_worker_whose_lease_was_taken_adds_no_second_mark(question, sandbox_says):
    submission = answer(question, analyse="x = 1")

    def overtaken():
        let_time_pass()
        sandbox_says(lambda: RIGHT)
        marking.mark_submission(submission.pk)
        return RIGHT

    sandbox_says(overtaken)
    marking.mark_submission(submission.pk)
    assert Mark.objects.count() == 1


def test_a_dead_workers_job_is_rung_again_only_when_its_lease_ends(question, rung):
    submission = answer(question, analyse="x = 1")
    assert tickets.claim(submission.pk)
    assert tickets.claim(submission.pk) is None
    tickets.ring_forgotten()
    assert rung == [submission.pk]
    let_time_pass()
    tickets.ring_forgotten()
    tickets.ring_forgotten()
    assert rung == [submission.pk] * 2


def test_the_sweep_rings_a_lost_message_but_never_floods_a_busy_queue(question, rung):
    submission = answer(question, analyse="x = 1")
    let_time_pass()
    tickets.ring_forgotten()
    assert rung == [submission.pk]
    rung.clear()
    tickets.ring_forgotten()
    assert rung == [submission.pk]


def test_one_students_many_submissions_wait_behind_another_students_first(group, question, rung, sandbox_says):
    many = [answer(question, analyse=f"x = {n}").pk for n in range(4)]
    other = answer(open_question(question.assignment, group.students[1]), analyse="x = 1").pk
    for submission_id in rung:
        marking.mark_submission(submission_id)
    assert rung == [*many[:2], other, *many[2:]]


def test_a_job_that_always_kills_its_worker_is_set_aside_for_staff(group, client, question, sandbox_says, run_tasks):
    submission = answer(question, analyse="x = 1")
    for _ in range(tickets.MOST_TRIES):
        tickets.claim(submission.pk)
        let_time_pass()
    run_tasks()
    assert (score_of(question).awaiting, score_of(question).part("analyse").attempts_used) == (True, 0)
    client.force_login(group.ta.user)
    assert b"1 submission could not be marked" in client.get("/").content
    assert b"Set aside" in client.get(f"/courses/{group.course.pk}/waiting/").content
    client.post(f"/submissions/{submission.pk}/retry/")
    run_tasks()
    assert score_of(question).share == 1


def test_our_fault_is_retried_then_left_to_a_person_and_is_never_a_zero(group, api, question, sandbox_says):
    sandbox_says(lambda: PartVerdict("error", reason="The server broke."))
    submission = answer(question, analyse="x = 1")
    for _ in range(tickets.MOST_TRIES):
        assert Ticket.objects.get().set_aside_at is None
        marking.mark_submission(submission.pk)
        let_time_pass()
    assert Ticket.objects.exclude(set_aside_at=None).get().problem == "The server broke."
    reply = api.get(f"/api/v1/submissions/{submission.pk}/").json()
    assert (reply["score"], reply["parts"][0]["outcome"]) == (None, "error")
    override_mark(group.ta.user, Answer.objects.get(), Fraction(1))
    assert not Ticket.objects.exists()


def test_code_that_cannot_be_confined_waits_with_the_reason(group, api_as, question, monkeypatch):
    monkeypatch.setattr(marking, "why_not_confined", lambda language: "This kernel has no Landlock.")
    submission = answer(question, analyse="x = 1")
    for _ in range(tickets.MOST_TRIES + 2):
        marking.mark_submission(submission.pk)
        let_time_pass()
    (row,) = api_as(group.ta.user).get(f"/api/v1/courses/{group.course.pk}/waiting/").json()["results"]
    assert (row["problem"], row["tries"], row["set_aside_at"]) == ("This kernel has no Landlock.", 0, None)
    assert not Mark.objects.exists()


def test_a_student_has_one_run_at_a_time_and_a_lost_one_frees_them(api, question):
    url, body = f"/api/v1/questions/{question.pk}/runs/", {"part": "analyse", "code": "x = 1"}
    assert [api.post(url, body).status_code for _ in range(2)] == [202, 429]
    Run.objects.update(leased_until=timezone.now())
    runs.tend_runs()
    assert api.post(url, body).status_code == 202


@pytest.mark.needs("sandbox")
def test_real_code_is_run_and_marked_and_a_syntax_error_costs_nothing(api, question, send, run_tasks):
    solution = bundled_item("code-cluster-trial").part("analyse").solution.python
    sent = [send(question, analyse=code).json()["id"] for code in ("def analyse(data:", solution)]
    run = api.post(f"/api/v1/questions/{question.pk}/runs/", {"part": "analyse", "code": f"print(6 * 7)\n{solution}"})
    run_tasks()
    assert [api.get(f"/api/v1/submissions/{pk}/").json()["parts"][0]["outcome"] for pk in sent] == [
        "invalid",
        "correct",
    ]
    assert "42" in api.get(f"/api/v1/runs/{run.json()['id']}/").json()["output"]
    assert score_of(question).part("analyse").attempts_used == 1
