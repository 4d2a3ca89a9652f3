from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

import grading.work
from courses.models import Assignment
from grading.models import Answer, Mark, Submission
from grading.work import fresh_work
from tests.support.bank_samples import EVERY_WIDGET
from tests.support.courses import make_assignment
from tests.support.grading import answer, given, right_answers, score_of
from ui.errors import Refusal

FAMILIES = ["icc-from-output", "icc-and-design-effect", "blup-unequal-groups", "centring-variance", "intercept-column"]


def outcomes(reply):
    return {part["id"]: part["outcome"] for part in reply.json()["parts"]}


def test_a_student_lists_their_questions_submits_and_reads_the_mark(group, api, set_work, send):
    question = set_work()
    assignment = api.get("/api/v1/assignments/").json()["results"][0]
    listed = api.get(f"/api/v1/assignments/{assignment['id']}/questions/").json()
    (own,) = listed["results"]
    assert (own["id"], own["item"], own["data_url"], listed["next"]) == (question.pk, "two-sums", None, None)
    assert [(part["id"], part["kind"]) for part in own["parts"]] == [("total", "number"), ("visits", "number")]
    n = int(own["text"].split()[6])

    reply = send(question, total=2 * n, visits=6 * n)
    assert (reply.status_code, reply.json()["status"], reply.json()["score"]) == (201, "marked", 1)
    assert api.get(f"/api/v1/submissions/{reply.json()['id']}/").json() == reply.json()
    history = api.get(f"/api/v1/questions/{question.pk}/submissions/").json()["results"]
    assert history[0]["answers"] == {"total": str(2 * n), "visits": str(6 * n)}


def test_the_key_of_each_family_earns_full_marks_and_its_page_shows(group, api, browse, send):
    from grading.models import Question

    assignment = make_assignment(group.course, *FAMILIES)
    for listed in api.get(f"/api/v1/assignments/{assignment.pk}/questions/").json()["results"]:
        question = Question.objects.get(pk=listed["id"])
        reply = send(question, **right_answers(question)).json()
        assert {part["outcome"] for part in reply["parts"] if not part["awaiting_person"]} == {"correct"}
        assert b"Correct" in browse.get(question.get_absolute_url()).content
        if listed["data_url"]:
            assert api.get(listed["data_url"], headers={"Accept": "text/csv"}).content.count(b"\n") > 5


def test_someone_elses_question_and_submission_do_not_exist(group, api_as, set_work, send):
    question = set_work()
    submission = send(question, total=1).json()["id"]
    for other in (group.students[1], group.ta):
        client = api_as(other.user)
        assert client.get(f"/api/v1/submissions/{submission}/").status_code == 404
        assert client.get(f"/api/v1/questions/{question.pk}/").status_code == 404
        body = {"answers": {"total": "1"}}
        assert client.post(f"/api/v1/questions/{question.pk}/submissions/", body).status_code == 404


def test_a_named_mistake_is_stored_and_followed_through(set_work, send):
    question = set_work()
    n = given(question)
    total, visits = send(question, total=n, visits=3 * n).json()["parts"]
    assert (total["outcome"], total["mistakes"]) == ("wrong", ["variance-ratio"])
    assert (visits["outcome"], visits["followed_through"]) == ("correct", True)
    assert Mark.objects.with_mistake("variance-ratio").count() == 1
    assert score_of(question).share == Fraction(3, 4)


def test_the_order_in_which_parts_are_sent_does_not_cost_follow_through(set_work, send):
    question = set_work(attempt_limit=1)
    n = given(question)
    assert outcomes(send(question, visits=3 * n)) == {"visits": "wrong"}
    assert outcomes(send(question, total=n, visits=3 * n)) == {"total": "wrong", "visits": "correct"}
    assert score_of(question).part("visits").attempts_used == 1


def test_omitted_unchanged_and_unreadable_answers_use_no_attempt(set_work, send):
    question = set_work(attempt_limit=2)
    assert outcomes(send(question, total="12 +* 3")) == {"total": "invalid"}
    send(question, total=7)
    again = send(question, total=" 7 ", visits="").json()
    assert [(part["id"], part["unchanged"], part["outcome"]) for part in again["parts"]] == [("total", True, "wrong")]
    work = fresh_work(question.pk)
    assert (work.attempts_left("total"), work.attempts_left("visits")) == (1, 2)


def test_a_matrix_or_a_choice_sent_again_in_another_layout_uses_no_attempt(set_work, send):
    question = set_work(EVERY_WIDGET, attempt_limit=3)
    send(question, V="[[1, 2], [3, 4]]", which="a", random="B, A")
    again = send(question, V="1\t2\n3\t4", which="A", random="A,B").json()
    assert [part["unchanged"] for part in again["parts"]] == [True] * 3
    changed = send(question, V="1\t2\n3\t4.0", which="B", random="A").json()
    assert [part["unchanged"] for part in changed["parts"]] == [False] * 3


def test_an_answer_past_the_limit_is_refused_and_nothing_is_stored(set_work, send):
    question = set_work(attempt_limit=1)
    send(question, total=7)
    reply = send(question, total=8, visits=9)
    assert reply.status_code == 400
    assert "“total”" in reply.json()["detail"]
    assert Answer.objects.count() == 1


def test_a_request_that_is_overtaken_while_it_is_judged_cannot_spend_the_same_attempt(set_work, monkeypatch):
    question = set_work(attempt_limit=1)
    judge = grading.work.judge

    def overtaken(*arguments):
        monkeypatch.setattr(grading.work, "judge", judge)
        answer(question, total=7)
        return judge(*arguments)

    monkeypatch.setattr(grading.work, "judge", overtaken)
    with pytest.raises(Refusal, match="attempt"):
        answer(question, total=8)
    assert [stored.text for stored in Answer.objects.all()] == ["7"]


def test_a_retry_gets_the_first_submission_even_after_closing(set_work, send):
    question = set_work(attempt_limit=3)
    first = send(question, key="k1", total=7).json()
    assert send(question, key="k1", total=7).json() == first
    assert send(question, key="k1", total=8).status_code == 409
    Assignment.objects.update(due_at=timezone.now())
    assert send(question, key="k1", total=7).json()["id"] == first["id"]
    assert "closed" in send(question, key="k2", total=8).json()["detail"]
    assert Submission.objects.count() == 1


@pytest.mark.parametrize(
    ("answers", "status", "words"),
    [
        ({"totl": "1"}, 400, "total, visits"),
        ({"total": " "}, 400, "empty"),
        ({"total": "1" * 300_000}, 413, "200 KB"),
        ({"total": "1\0"}, 400, "Null"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(set_work, send, answers, status, words):
    reply = send(set_work(), **answers)
    assert (reply.status_code, Submission.objects.count()) == (status, 0)
    assert words in reply.content.decode()


def test_a_person_can_submit_sixty_times_a_minute(set_work, send):
    question = set_work()
    assert [send(question, total=7).status_code for _ in range(61)] == [201] * 60 + [429]


def test_the_time_of_arrival_decides(set_work):
    due = timezone.now() + timedelta(hours=1)
    question = set_work(due_at=due, closes_at=due + timedelta(days=1), late_penalty_percent=50, scoring="last")
    n = given(question)
    answer(question, at=due, total=2 * n)
    answer(question, at=due + timedelta(microseconds=1), total=5, visits=6 * n)
    assert score_of(question).share == Fraction(1, 4) + Fraction(3, 8)
    with pytest.raises(Refusal, match="closed"):
        answer(question, at=due + timedelta(days=1, seconds=1), total=6)


def test_a_hint_costs_only_later_answers_and_only_once(api, set_work, send):
    question = set_work(hint_cost_percent=25)
    url = f"/api/v1/questions/{question.pk}/hints/"
    assert api.post(url, {"part": "total", "number": 2}).status_code == 400
    api.post(url, {"part": "total", "number": 1})
    hinted = api.post(url, {"part": "total", "number": 1}).json()["parts"][0]
    assert (len(hinted["hints"]), hinted["next_hint"]) == (1, 2)
    assert send(question, total=2 * given(question)).json()["parts"][0]["score"] == 0.75
    api.post(url, {"part": "total", "number": 2})
    assert score_of(question).part("total").credit == Fraction(3, 4)


def test_queries_do_not_grow_with_a_students_attempts(set_work, send, django_assert_max_num_queries):
    question = set_work()
    for wrong in range(12):
        send(question, total=wrong, visits=wrong)
    with django_assert_max_num_queries(12):
        send(question, total=99, visits=99)
