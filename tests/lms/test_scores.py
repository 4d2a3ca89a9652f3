import time
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses import people
from courses.course_setup import add_section
from courses.extensions import excuse, grant_extension
from courses.models import Assignment, Release
from grading.marks import override_mark
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit
from grading.work import lock
from lms import tasks
from lms.lti import keys, services
from lms.models import Column, Delivery, Member, Platform, ToolKey
from lms.scores import finding, sending
from tests.support.courses import add_student, make_assignment
from tests.support.grading import TWO_SUMS, answer, given, open_question
from tests.support.strict_platform import INSTRUCTOR, SCORE

both = pytest.mark.parametrize("lms", ["canvas", "moodle"], indirect=True)


@pytest.fixture
def question(lms, homework):
    """Its parts carry a quarter and three quarters of 8 points."""
    lms.launch(Client(), "s1", homework)
    return open_question(homework, Member.objects.get(identity__subject="s1").enrolment)


@pytest.fixture
def sweep(run_tasks):
    def run(*, later=False):
        now = timezone.now()
        Column.objects.update(check_at=now)
        if later:
            Delivery.objects.exclude(due_at=None).update(due_at=now)
            Platform.objects.update(paused_until=now)
        tasks.ring_for_scores()
        run_tasks()

    return run


def first_part(question, **options):
    return answer(question, total=2 * given(question), **options)


def second_part(question):
    return answer(question, visits=6 * given(question))


def tab(group):
    return group.browser.get(f"/courses/{group.course.pk}/platform/").text


@both
def test_each_change_arrives_once_and_in_order_even_within_a_second(lms, group, question, sweep):
    sweep()
    assert lms.posts == []
    first_part(question)
    sweep()
    assert lms.grades == {"s1": 25}
    marked = second_part(question).answers.get()
    sweep()
    sweep()
    override_mark(group.instructor.user, marked, Fraction(1, 3), reason="Copied")
    sweep()
    assert [post["scoreGiven"] for post in lms.posts] == [2, 8, 4] and lms.grades == {"s1": 50}
    assert lms.refusals == [] and lms.attempts == {} and "Nothing is waiting" in tab(group)


def test_a_regrade_sends_the_new_score(lms, group, homework, question, sweep, run_tasks):
    first_part(question)
    sweep()
    proposal = proposals.propose(
        group.instructor.user, homework.items.get(), Edit({"visits": PartEdit(void=True)}), reason="Unfair"
    )
    run_tasks()
    proposal.refresh_from_db()
    proposals.apply(group.instructor.user, proposal)
    run_tasks()
    sweep()
    assert lms.grades == {"s1": 100}


def test_a_score_goes_only_once_released_and_follows_extensions(lms, group, homework, question, sweep):
    now = timezone.now()
    terms = {"due_at": now - timedelta(hours=1), "closes_at": now + timedelta(days=1), "late_penalty_percent": 50}
    Assignment.objects.update(marks_release=Release.MANUAL, **terms)
    first_part(question)
    sweep()
    assert lms.posts == [] and "not released yet" in tab(group)
    Assignment.objects.update(marks_released_at=now)
    sweep()
    assert lms.grades == {"s1": 12.5}
    homework.refresh_from_db()
    grant_extension(homework, group.instructor.user, enrolment=question.enrolment, due_at=now + timedelta(hours=1))
    sweep()
    assert lms.grades == {"s1": 25}


def test_a_score_waits_for_the_person_who_marks_an_essay(lms, group, sweep):
    essay = "  - {id: why, kind: essay, ask: Why is that, answer: Two arms., rubric: [Says so]}\nsolution:"
    homework = make_assignment(group.course, TWO_SUMS.replace("solution:", essay), points=5)
    lms.launch(Client(), "s1", homework)
    written = answer(open_question(homework, group.course.enrolments.students().get()), why="Two arms.").answers.get()
    sweep()
    assert lms.posts == [] and "await marking" in tab(group)
    override_mark(group.instructor.user, written, Fraction(1))
    sweep()
    assert lms.grades == {"s1": 20}


def test_a_release_withdrawn_while_a_score_waits_stops_it(lms, question, sweep):
    lms.interruptions = [(503, "Maintenance")]
    first_part(question)
    sweep()
    Assignment.objects.update(marks_release=Release.MANUAL)
    Platform.objects.update(paused_until=timezone.now())
    sending.send_some(lms.platform.pk)
    assert len(lms.posts) == 1 and lms.grades == {}


@both
def test_no_zero_is_sent_for_unstarted_work_and_no_grade_is_cleared(lms, group, homework, question, sweep):
    lock(question.pk)  # As taking a hint does.
    sweep()
    assert lms.posts == []
    first_part(question)
    sweep()
    excuse(homework, group.instructor.user, enrolment=question.enrolment)
    sweep()
    assert "Excused" in tab(group)
    people.drop(question.enrolment)
    sweep()
    assert len(lms.posts) == 1 and lms.grades == {"s1": 25}


REFUSALS = [
    ("canvas", {"published": False}, "Publish the assignment"),
    ("canvas", {"concluded": True}, "course has ended"),
    ("canvas", {"column_exists": False}, "has been deleted"),
    ("canvas", {"members": {"s1": {"roles": [INSTRUCTOR]}}}, "does not count them as a student"),
    ("canvas", {"stamps": {"s1": time.time() + 86400}}, "holds a newer grade"),
    ("canvas", {"interruptions": [(500, "Oops")]}, "did not take the score"),
    ("moodle", {"column_exists": False}, "has been deleted"),
    ("moodle", {"column_is_ours": False}, "belongs to another tool"),
    ("moodle", {"members": {}}, "does not count them as a student"),
    ("moodle", {"stamps": {"s1": time.time() + 86400}}, "holds a newer grade"),
]


@pytest.mark.parametrize(("lms", "trouble", "words"), REFUSALS, indirect=["lms"])
def test_a_refusal_is_explained_and_the_newest_score_arrives_once_it_is_mended(
    lms, group, question, sweep, trouble, words
):
    usual = {name: getattr(lms, name) for name in trouble}
    vars(lms).update(trouble)
    first_part(question)
    sweep()
    sweep()
    assert len(lms.posts) == 1 and lms.grades == {} and words in tab(group)
    vars(lms).update(usual)
    second_part(question)
    sweep(later=True)
    assert [post["scoreGiven"] for post in lms.posts] == [2, 8] and lms.grades == {"s1": 100}


def test_retries_back_off_and_end_until_staff_ask_again(lms, group, question, sweep):
    lms.published, waits = False, []
    first_part(question)
    for _ in range(3):
        sweep(later=True)
        waits.append(round((Delivery.objects.get().due_at - timezone.now()).total_seconds() / 15))
    assert waits == [1, 2, 4]
    Delivery.objects.update(tries=sending.MOST_TRIES - 1)
    sweep(later=True)
    assert "Given up" in tab(group)
    lms.published = True
    group.browser.post(f"/courses/{group.course.pk}/platform/resend/")
    sweep()
    assert lms.grades == {"s1": 25}


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [((429, "", {"Retry-After": "600"}), 600), ((403, "403 Forbidden (Rate Limit Exceeded)"), 15), ((502, ""), 15)],
)
def test_a_busy_platform_is_left_alone_for_a_while(lms, group, question, sweep, reply, seconds):
    lms.interruptions = [reply]
    first_part(question)
    sweep()
    sweep()
    pause = Platform.objects.get().paused_until - timezone.now()
    assert len(lms.posts) == 1 and seconds - 10 < pause.total_seconds() <= seconds and "Scores are kept" in tab(group)
    sweep(later=True)
    assert lms.grades == {"s1": 25} and Platform.objects.get().problem == ""


def test_a_platform_that_hangs_is_given_up_on(lms, question, sweep, monkeypatch):
    monkeypatch.setattr(services, "REPLY_SECONDS", 0.05)
    monkeypatch.setattr(lms, "token", lambda form: time.sleep(0.3) or (200, {}))
    first_part(question)
    sweep()
    assert "did not answer" in Platform.objects.get().problem and Delivery.objects.get().state == "waiting"


def test_canvas_attempts_are_never_used(lms, question, sweep):
    lms.attempts_allowed = 0
    first_part(question)
    sweep()
    assert lms.grades == {"s1": 25}


@both
def test_a_lost_reply_is_made_good_even_if_the_score_goes_back_to_the_last_one_sent(lms, group, question, sweep):
    first_part(question)
    sweep()
    lms.loses_replies = 1
    marked = second_part(question).answers.get()
    sweep()
    assert lms.grades == {"s1": 100}
    override_mark(group.instructor.user, marked, Fraction(0), reason="Copied")
    sweep(later=True)
    assert lms.grades == {"s1": 25} and lms.refusals == []


def test_a_sender_that_died_is_replaced_when_its_lease_ends(lms, question, sweep):
    first_part(question)
    soon = timezone.now() + timedelta(minutes=1)
    Platform.objects.update(busy_until=soon)
    sweep()
    assert lms.posts == []
    Platform.objects.update(busy_until=timezone.now(), rung_until=timezone.now())
    sweep()
    assert lms.grades == {"s1": 25}


@both
def test_tokens_are_reused_renewed_and_checked_for_their_scope(lms, group, question, sweep):
    lms.scopes.remove(SCORE)
    first_part(question)
    sweep()
    assert lms.posts == [] and "send scores" in tab(group)
    lms.scopes.add(SCORE)
    sweep(later=True)
    issued = len(lms.assertions)
    second_part(question)
    sweep()
    assert len(lms.assertions) == issued and lms.grades == {"s1": 100}
    lms.tokens.clear()
    lms.grades.clear()
    group.browser.post(f"/courses/{group.course.pk}/platform/resend/", {"everything": ""})
    sweep()
    assert lms.grades == {"s1": 100}


def test_a_new_key_is_published_before_it_signs_and_the_old_one_after(lms, question, sweep):
    old, new = keys.signing_key(), keys.rotate_key()
    first_part(question)
    sweep()
    assert lms.grades == {"s1": 25}, "a platform that has not fetched the new key is not put out"
    lms.fetch_tool_keys()
    assert {key["kid"] for key in lms.tool_keys} == {old.kid, new.kid} and not any("d" in key for key in lms.tool_keys)
    ToolKey.objects.filter(pk=old.pk).update(signs_from=timezone.now() - timedelta(days=30))
    for age, published in [(timedelta(hours=1), 2), (timedelta(days=2), 1)]:
        ToolKey.objects.filter(pk=new.pk).update(signs_from=timezone.now() - age)
        tasks.tidy()
        assert (keys.signing_key(), len(keys.published_keys())) == (new, published)
    lms.tokens.clear()
    second_part(question)
    sweep()
    assert lms.grades == {"s1": 100}
    replacement = keys.rotate_key(at_once=True)
    assert keys.published_keys() == [replacement] == [keys.signing_key()]


def test_a_check_that_finds_nothing_reads_no_answers_and_the_sweep_calls_nobody(lms, question, sweep):
    first_part(question)
    tasks.ring_for_scores()
    assert lms.posts == []
    sweep()
    with CaptureQueriesContext(connection) as queries:
        assert finding.refresh(Column.objects.get()) == 0
    assert not any("grading_answer" in query["sql"] or "grading_mark" in query["sql"] for query in queries)


def test_staff_see_only_their_own_students_and_those_the_platform_lacks(lms, group, homework, question, sweep, api_as):
    lms.published = False
    first_part(question)
    answer(open_question(homework, add_student(group.course, "Visitor")), total=1)
    sweep()
    assert "cannot be sent: Visitor" in tab(group)
    url = f"/api/v1/courses/{group.course.pk}/platform/"
    [row] = api_as(group.ta.user).get(f"{url}undelivered/").json()["results"]
    assert (row["state"], row["points"], row["enrolment"]) == ("refused", 2, question.enrolment_id)
    people.change_person(group.ta, sections=[add_section(group.course, "B")])
    assert api_as(group.ta.user).get(f"{url}undelivered/").json()["results"] == []
    assert api_as(group.ta.user).get(f"{url}columns/").json()["results"][0]["refused"] == 0
    assert api_as(group.ta.user).post(f"{url}resend/").status_code == 403
    assert api_as(group.ta.user).get(f"{url}code/").status_code == 403
    assert api_as(question.enrolment.user).get(f"{url}undelivered/").status_code == 403
