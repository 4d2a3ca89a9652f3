import time
from datetime import timedelta

import jwt
import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import User
from courses import people
from courses.models import Course, Role
from lms.lti import launches
from lms.lti.claims import role_of
from lms.lti.linking import linking_code
from lms.models import Column, Identity, Launch
from tests.support.courses import make_assignment, make_class
from tests.support.strict_platform import AGS, INSTRUCTOR, LEARNER, LTI, VOCABULARY, rsa_key

DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"


def test_a_launch_signs_a_student_in_and_opens_the_assignment(lms, group, homework, client):
    assert lms.launch(client, "s1", homework).url == f"/assignments/{homework.pk}/"
    user = get_user(client)
    assert group.course.enrolments.get(user=user).role == Role.STUDENT and not user.can_teach
    again = Client()
    lms.launch(again, "s1", homework)
    assert get_user(again) == user


def test_a_launch_that_is_not_the_platforms_own_fresh_word_signs_nobody_in(lms, group):
    now = int(time.time())
    cases = [
        ({"key": rsa_key("another")}, "Signature verification failed"),
        ({"algorithm": "none"}, "could not be shown"),
        ({"algorithm": "HS256", "key": "k" * 32}, "could not be shown"),
        ({"changes": {"exp": now - 120}}, "has expired"),
        ({"changes": {"iat": now + 600}}, "clock is wrong"),
        ({"changes": {"exp": None}}, "could not be shown"),
        ({"changes": {"iss": "https://elsewhere.example"}}, "issuer"),
        ({"changes": {"aud": "another tool"}}, "Audience"),
        ({"changes": {"aud": [lms.client_id, "another tool"]}}, "another tool"),
        ({"changes": {"azp": "another tool"}}, "another tool"),
        ({"changes": {"nonce": "made up"}}, "another request"),
        ({"changes": {"sub": None}}, "named person"),
        ({"changes": {f"{LTI}deployment_id": "7"}}, "deployment ID 7 is not registered"),
        ({"changes": {f"{LTI}version": "1.1"}}, "version"),
        ({"changes": {f"{LTI}message_type": "LtiStartProctoring"}}, "message_type"),
        ({"changes": {f"{LTI}resource_link": {}}}, "no resource link"),
        ({"changes": {f"{LTI}context": None}}, "context"),
        ({"changes": {f"{LTI}roles": []}}, "does not list you"),
        ({"changes": {f"{LTI}roles": [f"{VOCABULARY}institution/person#Instructor"]}}, "does not list you"),
        ({"changes": {f"{AGS}claim/endpoint": {"lineitem": "not an address"}}}, "not a web address"),
    ]
    for options, words in cases:
        browser = Client()
        response = lms.launch(browser, "s1", **options)
        assert (response.status_code, words in response.text) == (400, True), (options, response.text)
        assert not get_user(browser).is_authenticated
    assert not Identity.objects.filter(subject="s1").exists()


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(lms, group, client):
    form, other = lms.authorise(client, "s1"), Client()
    arrival = other.post("/lti/launch/", form).url
    assert "another browser" in other.get(arrival).text and not get_user(other).is_authenticated
    assert "used already" in client.post("/lti/launch/", form).text
    cookies = client.cookies.output(header="", attrs=[], sep=";")
    assert client.get(arrival).status_code == 302
    assert "used already" in Client().get(arrival, headers={"Cookie": cookies}).text


def test_a_launch_left_too_long_is_refused(lms, group, client, monkeypatch):
    arrival = client.post("/lti/launch/", lms.authorise(client, "s1")).url
    Launch.objects.update(created_at=timezone.now() - timedelta(hours=1))
    assert "expired" in client.get(arrival).text
    monkeypatch.setattr(launches, "STATE_LASTS", timedelta(seconds=-1))
    assert "expired" in lms.launch(client, "s1").text


def test_malformed_requests_get_an_explanation(lms, client):
    assert "said “login_required”" in client.post("/lti/launch/", {"error": "login_required"}).text
    assert "no single registration" in client.get("/lti/login/", {"iss": "x", "login_hint": "1"}).text
    state = lms.authorise(client, "s1")["state"]
    for token in ("", "a.b.c", "\0", "é" * 70_000):
        assert client.post("/lti/launch/", {"state": state, "id_token": token}).status_code == 400
    assert client.get("/lti/launch/").status_code == client.get("/lti/login/").status_code == 400


def test_the_platform_may_change_its_key(lms, group, client):
    lms.kid = "second"
    assert lms.launch(client, "s1").status_code == 302


def test_only_pages_that_know_no_session_may_be_framed(lms, group):
    asked = {"iss": lms.url, "login_hint": "s1"}
    framed = group.browser.get("/lti/login/", asked, headers={"Sec-Fetch-Dest": "iframe"})
    assert 'target="_blank"' in framed.text and "Sign out" not in framed.text and not framed.cookies
    assert "X-Frame-Options" not in framed and "frame-ancestors *" in framed["Content-Security-Policy"]
    assert "script-src 'self'" in framed["Content-Security-Policy"]
    arrival = lms.launch(Client(), "s1")
    assert arrival["X-Frame-Options"] == "DENY" and arrival.cookies["sessionid"]["samesite"] == "Lax"


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([f"{VOCABULARY}institution/person#Instructor", f"{VOCABULARY}system/person#SysAdmin", LEARNER], Role.STUDENT),
        ([INSTRUCTOR, f"{VOCABULARY}membership/Instructor#TeachingAssistant"], Role.TA),
        ([INSTRUCTOR, f"{VOCABULARY}membership/instructor#TeachingAssistant"], Role.TA),
        ([f"{VOCABULARY}institution/person#Student", INSTRUCTOR], Role.INSTRUCTOR),
        (["Learner"], Role.STUDENT),
        ([f"{VOCABULARY}membership#Mentor", f"{VOCABULARY}membership#ContentDeveloper"], None),
        (["https://elsewhere.example/membership#Instructor", "urn:lti:instrole:ims/lis/Instructor"], None),
    ],
)
def test_only_roles_in_the_course_grant_rights(roles, role):
    assert role_of(roles) == role


def test_a_role_given_here_stands_until_the_platforms_changes(lms, group, client):
    lms.launch(client, "s1")
    seat = group.course.enrolments.get(user=get_user(client))
    people.change_person(seat, role=Role.TA)
    for theirs, ours in [(LEARNER, Role.TA), (INSTRUCTOR, Role.INSTRUCTOR), (LEARNER, Role.STUDENT)]:
        lms.add("s1", theirs)
        lms.launch(client, "s1")
        seat.refresh_from_db()
        assert seat.role == ours


def test_a_launch_lets_in_nobody_who_was_dropped_or_switched_off(lms, group, client):
    lms.launch(client, "s1")
    people.drop(group.course.enrolments.get(user=get_user(client)))
    assert "has dropped you" in lms.launch(Client(), "s1").text
    User.objects.filter(pk=get_user(client).pk).update(is_active=False)
    assert "switched off" in lms.launch(Client(), "s1").text


def test_a_new_instructor_makes_the_course_that_students_were_waiting_for(lms, client):
    assert "has not linked this course" in lms.launch(Client(), "s1").text
    page = lms.launch(client, "teacher").request["PATH_INFO"]
    assert "STAT201" in client.post(page, {"step": "new"}).text
    not_theirs = make_class(students=0).course
    assert client.post(page, {"step": "link", "course": not_theirs.pk}).status_code == 200
    client.post(page, {"step": "create", "code": "STAT201", "title": "Mixed models", "time_zone": "Europe/London"})
    course = Course.objects.get(code="STAT201")
    assert client.get(page).url == lms.launch(Client(), "s1").url == f"/courses/{course.pk}/"
    assert not not_theirs.platform_links.exists()


def test_a_copied_link_finds_this_terms_assignment_and_never_another_courses(lms, group, homework, client):
    last_term = make_assignment(make_class(students=0).course, publish=False)
    assert lms.launch(client, "s1", last_term).url == f"/assignments/{homework.pk}/"
    Column.objects.all().delete()
    renamed = {f"{LTI}resource_link": {"id": "link-1", "title": "Week 1"}}
    assert lms.launch(client, "s1", last_term, changes=renamed).url == f"/courses/{group.course.pk}/"
    tab = lms.launch(group.browser, "teacher", last_term, changes=renamed).url
    group.browser.post(f"{tab}columns/{Column.objects.get().pk}/", {"assignment": homework.pk})
    assert lms.launch(client, "s1", last_term, changes=renamed).url == f"/assignments/{homework.pk}/"


def choosing(lms, **settings):
    settings = {"deep_link_return_url": f"{lms.url}/back?data=1", "accept_types": ["ltiResourceLink"], **settings}
    return {f"{LTI}message_type": "LtiDeepLinkingRequest", f"{DEEP}deep_linking_settings": settings}


def test_deep_linking_needs_no_cookie_and_hands_back_a_signed_link_with_its_column(lms):
    ours = make_class(students=0)
    first, second = (make_assignment(ours.course, publish=False, points=5) for _ in range(2))
    picker = Client().post("/lti/launch/", lms.authorise(Client(), "teacher", changes=choosing(lms, data="opaque")))
    assert f"frame-ancestors {lms.url}" in picker["Content-Security-Policy"] and not picker.cookies

    def send(**fields):
        return Client(enforce_csrf_checks=True).post("/lti/choose/", {"ticket": picker.context["ticket"], **fields})

    assert "mistyped" in send(code="nonsense").text
    assert "instructor of both" in send(code=linking_code(ours.ta)).text
    assert first.title in send(code=f" {linking_code(ours.instructor)}\n").text
    assert "one assignment at a time" in send(assignment=[first.pk, second.pk]).text
    back = send(assignment=first.pk).context
    claims = jwt.decode(back["token"], jwt.PyJWK(lms.tool_keys[0]).key, ["RS256"], audience=lms.url)
    assert back["url"] == f"{lms.url}/back?data=1"
    assert (claims["iss"], claims[f"{DEEP}data"], claims[f"{LTI}deployment_id"]) == (lms.client_id, "opaque", "7:abc")
    [item] = claims[f"{DEEP}content_items"]
    assert (item["custom"], item["lineItem"]["scoreMaximum"]) == ({"assignment": str(first.pk)}, 5)
    assert "used already" in send(assignment=first.pk).text


def test_a_student_cannot_deep_link(lms, group, homework, client):
    refused = lms.launch(client, "s1", changes=choosing(lms))
    assert refused.status_code == 400 and homework.title not in refused.text
