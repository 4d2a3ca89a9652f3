from datetime import timedelta

from django.utils import timezone

from courses.models import Assignment
from tests.support.grading import given


def solution(api, question):
    return api.get(f"/api/v1/questions/{question.pk}/").json()["solution_html"]


def test_marks_without_feedback_name_no_mistake(set_work, send):
    question = set_work(feedback_release="manual")
    part = send(question, total=given(question)).json()["parts"][0]
    assert (part["outcome"], part["message"], part["mistakes"], part["followed_through"]) == ("wrong", None, None, None)


def test_the_solution_comes_after_closing(api, browse, set_work, send):
    question = set_work(due_at=timezone.now() + timedelta(days=1))
    n = given(question)
    send(question, total=2 * n, visits=6 * n)
    assert solution(api, question) is None
    assert api.post(f"/api/v1/questions/{question.pk}/solution/").status_code == 400
    Assignment.objects.update(due_at=timezone.now())
    assert f"is {2 * n} patients" in solution(api, question)
    assert b"Worked solution" in browse.get(question.get_absolute_url()).content


def test_a_solution_at_once_waits_until_it_can_earn_nothing(api, set_work, send):
    question = set_work(solutions_release="at_once", attempt_limit=2)
    send(question, total=2 * given(question), visits=1)
    assert solution(api, question) is None
    send(question, visits=2)
    assert solution(api, question)


def test_finishing_shows_no_solution_while_marks_are_held(api, set_work, send):
    question = set_work(marks_release="manual", feedback_release="manual", solutions_release="manual", attempt_limit=1)
    send(question, total=2 * given(question), visits=6 * given(question))
    described = api.get(f"/api/v1/questions/{question.pk}/").json()
    assert (described["solution_html"], described["points"], described["parts"][0]["key_html"]) == (None, None, None)
