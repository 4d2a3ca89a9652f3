from datetime import timedelta

import pytest
from django.utils import timezone

from courses.models import Assignment
from grading.models import SecondLook
from tests.support.grading import score_of
from tests.support.review import answered


@pytest.fixture
def slip(homework, student):
    return answered(homework, student, total=1)


@pytest.fixture
def own(slip):
    return f"/api/v1/questions/{slip.question_id}/second-looks/total/"


@pytest.fixture
def respond(slip):
    return lambda caller, action, text="Done.", **more: caller.post(
        f"/api/v1/answers/{slip.pk}/second-look/", {"action": action, "text": text} | more
    )


def test_a_ta_resolves_a_request_and_the_student_is_told(slip, own, api, ta, respond, listed):
    assert api.post(own, {"text": "I meant one trial."}).status_code == 201
    assert listed(show="second_looks") == [slip.pk]
    assert respond(ta, "resolve", "").status_code == 400
    respond(ta, "resolve", "It asks for patients.")
    assert listed(show="second_looks") == []
    thread = api.get(own).json()
    assert thread["state"] == "resolved"
    assert [(said["author"], said["text"]) for said in thread["remarks"]] == [
        ("You", "I meant one trial."),
        ("TA", "It asks for patients."),
    ]
    assert "has been resolved" in api.get("/api/v1/notices/").text


def test_a_passed_request_is_the_instructors_and_its_note_is_not_shown(
    group, slip, own, api, browse, ta, api_as, respond, listed
):
    instructor = api_as(group.instructor.user)
    api.post(own, {"text": "Please look."})
    respond(ta, "pass", "They may have a point.")
    assert (listed(show="second_looks"), listed(instructor, show="second_looks")) == ([], [slip.pk])
    assert "have a point" in instructor.get(f"/api/v1/answers/{slip.pk}/").text
    for shown in (api.get(own), browse.get(own.removeprefix("/api/v1"))):
        assert "Please look." in shown.text
        assert "have a point" not in shown.text
    assert respond(ta, "resolve").status_code == 400
    assert respond(instructor, "resolve").json()["state"] == "resolved"


def test_after_the_closing_date_only_an_open_thread_goes_on(slip, own, api, browse, ta, respond):
    api.post(own, {"text": "In time."})
    Assignment.objects.update(second_looks_until=timezone.now() - timedelta(seconds=1))
    assert api.post(own, {"text": "One more thing."}).status_code == 201
    respond(ta, "resolve")
    assert "closed on" in api.post(own, {"text": "Again."}).json()["detail"]
    assert "My late words" in browse.post(own.removeprefix("/api/v1"), {"text": "My late words"}).text
    assert "second-looks/total" in browse.get(f"/questions/{slip.question_id}/").text
    SecondLook.objects.all().delete()
    assert api.post(own, {"text": "A new request."}).status_code == 400
    assert "second-looks/total" not in browse.get(f"/questions/{slip.question_id}/").text


def test_nothing_of_a_second_look_is_seen_while_marks_are_held_back(slip, own, api, browse, ta, respond):
    api.post(own, {"text": "Please look."})
    respond(ta, "reply", "It is wrong.")
    Assignment.objects.update(marks_release="manual")
    page = own.removeprefix("/api/v1")
    replies = [api.get(own), api.post(own, {"text": "x"}), browse.get(page), browse.post(page, {"text": "x"})]
    assert [reply.status_code for reply in replies] == [403] * 4
    assert api.get("/api/v1/notices/").json()["results"] == []
    assert "second" not in browse.get(f"/questions/{slip.question_id}/").text.lower()


def test_a_student_asks_only_about_their_own_marked_answers(group, homework, essay, own, api, api_as):
    others = answered(homework, group.students[1], total=1)
    assert api_as(group.students[1].user).post(own, {"text": "x"}).status_code == 404
    assert api.post(own, {"text": "x", "answer": others.pk}).status_code == 400
    assert "no marked answer" in api.post(own.replace("total", "why"), {"text": "x"}).json()["detail"]
    assert "5,000" in api.post(own, {"text": "x" * 5001}).json()["detail"]


def test_a_mark_and_its_resolution_are_saved_together_or_not_at_all(slip, own, api, desk):
    api.post(own, {"text": "Please look."})
    seen = desk.get(f"/answers/{slip.pk}/").context
    form = {"do": "resolve", "start": "1", "reply": "You are right.", "seen_mark": seen["seen_mark"]}
    api.post(own, {"text": "And another thing."})
    stale = desk.post(f"/answers/{slip.pk}/", form | {"seen_remark": seen["seen_remark"]})
    assert (stale.status_code, score_of(slip.question).share) == (409, 0)
    assert "You are right.</textarea>" in stale.text
    desk.post(f"/answers/{slip.pk}/", form | {"seen_remark": stale.context["seen_remark"]})
    assert (api.get(own).json()["state"], score_of(slip.question).part("total").credit) == ("resolved", 1)


def test_a_request_is_not_resolved_on_a_mark_that_has_since_changed(slip, own, api, desk, other_ta):
    api.post(own, {"text": "Please look."})
    shown = desk.get(f"/answers/{slip.pk}/").context
    form = {"do": "resolve", "start": "0", "reply": "It stands."} | {n: shown[n] for n in ("seen_mark", "seen_remark")}
    other_ta.post(f"/api/v1/answers/{slip.pk}/marks/", {"start": 1, "reason": "Fair", "take_over": True})
    assert desk.post(f"/answers/{slip.pk}/", form).status_code == 409
    assert api.get(own).json()["state"] == "open"
