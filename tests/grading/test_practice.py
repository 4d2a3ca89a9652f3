from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from grading.models import Question
from grading.practice import practice_for, practise
from grading.scoring.totals import assignment_scores
from grading.spacing import Trial, schedule
from tests.support.courses import doubling
from tests.support.grading import answer, given
from ui.errors import Refusal

DAY_0 = datetime(2027, 3, 1, tzinfo=UTC)


def due_after(*trials):
    """Trials are (day, went well). Gives the time from the last to the next review."""
    at = [Trial(DAY_0 + timedelta(days=day), well) for day, well in trials]
    return schedule(at).due_at - at[-1].at


def test_intervals_grow_and_a_mistake_brings_a_skill_back_soon():
    run = [(0, True), (1, True), (4, True), (11, False), (12, True)]
    assert [due_after(*run[:n]) for n in range(1, 6)] == [
        timedelta(days=1),
        timedelta(days=3),
        timedelta(days=7),
        timedelta(minutes=10),
        timedelta(days=1),
    ]


def test_cramming_does_not_lengthen_the_interval():
    assert due_after((0, True), (0.25, True), (0.5, True)) == timedelta(hours=12)


def test_practice_never_gives_graded_work_and_never_ends(group, student, set_work):
    item = doubling(most=15)
    graded = set_work(item)
    set_work(item, kind="practice", solutions_release="at_once")
    met = {given(practise(student)) for _ in range(6)}
    assert len(met) == 3
    assert given(graded) not in met


def test_graded_work_cannot_be_practised_until_its_solution_is_out(student, set_work):
    question = set_work(solutions_release="at_once")
    with pytest.raises(Refusal, match="not open for practice"):
        practise(student, item_id=question.assignment_item_id)
    answer(question, total=2 * given(question), visits=6 * given(question))
    extra = practise(student, item_id=question.assignment_item_id)
    answer(extra, total=2 * given(extra))
    assert assignment_scores([question.assignment], [student])[question.assignment_id, student.pk].points == 4


def test_a_mistake_puts_its_skill_in_the_review_queue(group, api, browse, student, set_work):
    question = set_work(kind="practice", solutions_release="at_once")
    answer(question, at=timezone.now() - timedelta(hours=1), total=1)
    assert [skill.name for skill in practice_for(student).due] == ["B1"]
    assert b"1 skill is due" in browse.get("/").content
    url = f"/api/v1/courses/{group.course.pk}/practice/"
    review = Question.objects.get(pk=api.post(url, {"skill": "B1"}).json()["id"])
    answer(review, total=2 * given(review), visits=6 * given(review))
    assert [skill["is_due"] for skill in api.get(url).json()["skills"]] == [False]
    assert b"4 / 4" in browse.get(f"/courses/{group.course.pk}/practice/").content


def test_marks_that_are_held_back_do_not_move_the_review_queue(student, set_work):
    set_work(kind="practice", solutions_release="at_once")
    held = set_work(marks_release="manual", feedback_release="manual", solutions_release="manual")
    answer(held, at=timezone.now() - timedelta(hours=1), total=1)
    assert [skill.schedule for skill in practice_for(student).skills] == [None]


def test_giving_up_shows_a_practice_solution(api, student, set_work):
    set_work(kind="practice", solutions_release="at_once")
    question = practise(student)
    assert api.get(f"/api/v1/questions/{question.pk}/").json()["solution_html"] is None
    assert api.post(f"/api/v1/questions/{question.pk}/solution/").json()["solution_html"]
