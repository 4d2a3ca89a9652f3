import re
from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from courses.models import Assignment, ExamStart, Extension
from grading import exams, tasks
from grading.marks import override_mark
from grading.models import Answer, Draft, Mark, Submission
from tests.support.grading import given, open_question, score_of
from ui import queue

HOUR = timedelta(hours=1)


@pytest.fixture
def paper(set_work):
    return set_work(kind="exam", due_at=timezone.now() + 3 * HOUR, time_limit_minutes=60, attempt_limit=3)


@pytest.fixture
def sitting(api, paper):
    assert api.post(f"/api/v1/assignments/{paper.assignment_id}/start/").json()["phase"] == "open"
    return paper


def run_out_the_clock():
    ExamStart.objects.update(started_at=timezone.now() - HOUR - timedelta(seconds=5))
    for question_id in exams.questions_to_hand_in():
        exams.hand_in(question_id)


def end_for_everyone():
    past = timezone.now() - timedelta(seconds=1)
    Assignment.objects.update(due_at=past, closes_at=past, marks_released_at=past, feedback_released_at=past)


def draft(api, question, **answers):
    return api.put(f"/api/v1/questions/{question.pk}/drafts/", {"answers": answers})


def test_nothing_of_an_exam_shows_before_its_start(api, browse, paper, send):
    for path in (f"assignments/{paper.assignment_id}/questions", f"questions/{paper.pk}", f"questions/{paper.pk}/data"):
        assert api.get(f"/api/v1/{path}/").status_code == 403
    assert browse.get(f"/questions/{paper.pk}/data/").status_code == 403
    page = browse.get(paper.get_absolute_url(), follow=True).content
    assert b"Start the exam" in page
    assert b"Counting patients" not in page
    assert (send(paper, total=1).status_code, draft(api, paper, total="1").status_code) == (400, 403)


def test_before_release_a_right_and_a_wrong_student_see_the_same(group, api_as, client, paper):
    """The two differ only in their marks, so all that they can fetch must be alike but for ids, times and givens."""
    seen = []
    for enrolment, factor in zip(group.students, (1, 5), strict=True):
        api, question = api_as(enrolment.user), open_question(paper.assignment, enrolment)
        client.force_login(enrolment.user)
        api.post(f"/api/v1/assignments/{paper.assignment_id}/start/")
        n, url = given(question), f"/api/v1/questions/{question.pk}/"
        api.post(f"{url}submissions/", {"answers": {"visits": str(3 * n * factor)}})
        sent = api.post(f"{url}submissions/", {"answers": {"total": str(n), "visits": str(3 * n * factor)}})
        assert (sent.json()["score"], sent.json()["parts"][0]["outcome"]) == (None, None)
        assert (sent.json()["parts"][0]["mistakes"], sent.json()["parts"][0]["answer_id"]) == (None, None)
        if factor == 1:
            override_mark(group.ta.user, Answer.objects.get(question=question, part="total"), Fraction(1), "Fine")
        replies = [sent, api.post(f"{url}hints/", {"part": "total", "number": 1}), api.post(f"{url}solution/")]
        replies += [api.get(url), api.get(f"{url}submissions/"), api.get(f"{url}drafts/")]
        replies += [
            api.get(f"/api/v1/{path}/") for path in ("progress", "notices", f"courses/{group.course.pk}/practice")
        ]
        replies += [
            client.get(path) for path in ("/", f"/assignments/{paper.assignment_id}/", f"/questions/{question.pk}/")
        ]
        seen.append([re.sub(r"[A-Za-z0-9]{64}|[\d.]+", "#", reply.content.decode()) for reply in replies])
    assert seen[0] == seen[1]


def test_an_unreadable_answer_is_told_even_in_an_exam(sitting, send):
    part = send(sitting, total="12 +* 3").json()["parts"][0]
    assert part["outcome"] == "invalid"
    assert part["message"]


def test_drafts_are_submitted_once_when_time_ends(api, sitting):
    draft(api, sitting, total=str(2 * given(sitting)), visits="")
    assert exams.questions_to_hand_in() == []
    run_out_the_clock()
    exams.hand_in(sitting.pk)
    assert Submission.objects.get().from_drafts
    assert (score_of(sitting).share, score_of(sitting).late, exams.questions_to_hand_in()) == (
        Fraction(1, 4),
        False,
        [],
    )
    assert draft(api, sitting, visits="5").status_code == 403


def test_the_sweep_hands_in_for_a_student_who_has_left(api, sitting, run_tasks, monkeypatch):
    monkeypatch.setattr(queue, "depth", lambda name: 0)
    draft(api, sitting, total=str(2 * given(sitting)))
    ExamStart.objects.update(started_at=timezone.now() - 2 * HOUR)
    tasks.hand_in_ended_exams()
    run_tasks()
    assert score_of(sitting).share == Fraction(1, 4)


def test_a_draft_older_than_the_answer_sent_is_not_submitted(api, sitting, send):
    draft(api, sitting, total="1")
    send(sitting, total=2 * given(sitting))
    run_out_the_clock()
    assert Submission.objects.count() == 1


def test_what_cannot_be_read_at_the_end_goes_to_a_ta_and_is_no_zero(group, api, sitting, send):
    send(sitting, total="about 12 +* 3")
    draft(api, sitting, visits="3 * (")
    run_out_the_clock()
    waiting = Mark.objects.standing().filter(needs_person=True, flagged=True)
    assert sorted(waiting.values_list("answer__part", flat=True)) == ["total", "visits"]
    assert score_of(sitting).awaiting
    for mark in waiting:
        override_mark(group.ta.user, mark.answer, Fraction(1))
    assert (score_of(sitting).share, score_of(sitting).awaiting) == (1, False)


def test_more_time_after_the_end_reopens_the_paper_and_its_drafts_count(api, student, sitting):
    draft(api, sitting, total="1")
    run_out_the_clock()
    extension = Extension.objects.create(assignment=sitting.assignment, enrolment=student, extra_minutes=10)
    assert draft(api, sitting, total=str(2 * given(sitting))).status_code == 204
    extension.delete()
    run_out_the_clock()
    assert (score_of(sitting).share, Draft.objects.count()) == (Fraction(1, 4), 1)


def test_the_paper_comes_back_with_its_marks(api, sitting, send):
    submission = send(sitting, total=2 * given(sitting)).json()["id"]
    run_out_the_clock()
    assert api.get(f"/api/v1/questions/{sitting.pk}/").status_code == 403
    end_for_everyone()
    assert api.get(f"/api/v1/submissions/{submission}/").json()["score"] == 0.25
