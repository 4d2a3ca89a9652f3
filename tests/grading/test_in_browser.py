import errno
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import ExamStart
from grading import marking, runs
from grading.models import Answer, Draft, Run, Ticket
from tests.support.browser import assert_accessible, sign_in
from tests.support.grading import given, right_answers, score_of

pytestmark = pytest.mark.django_db(transaction=True)
expect.set_options(timeout=20_000)


@pytest.fixture
def visit(page, live_server, student):
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page, live_server.url, student.user)
    yield lambda path: page.goto(live_server.url + path)
    page.goto("about:blank")
    assert problems == []


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("The keyboard cannot reach it.")


def test_a_student_answers_by_keyboard_alone(page, visit, set_work):
    question = set_work(attempt_limit=3, hint_cost_percent=10)
    visit("/")
    for name in ("Homework 1", "Counting patients"):
        assert_accessible(page)
        tab_to(page, page.get_by_role("link", name=name))
        with page.expect_navigation():
            page.keyboard.press("Enter")
    total = page.locator("#part-total")
    tab_to(page, total.get_by_role("textbox"))
    page.keyboard.type(f"{given(question)}\n")
    expect(total).to_contain_text("Not right")
    expect(total).to_contain_text("2 attempts left")
    tab_to(page, total.get_by_role("button", name="Hint"))
    page.keyboard.press("Enter")
    expect(total).to_contain_text("There are two arms.")
    tab_to(page, page.locator("#answer-visits"))
    page.keyboard.type(f"{3 * given(question)}\n")
    expect(page.locator("#question-total")).to_contain_text("3 / 4")
    assert_accessible(page)


def test_a_draft_survives_a_reload_a_dropped_connection_and_an_expired_sign_in(
    page, visit, live_server, student, set_work
):
    path = set_work().get_absolute_url()
    box, state = page.locator("#answer-total"), page.locator("#draft-state")
    visit(path)
    box.fill("11")
    expect(state).to_have_text("Draft saved")
    page.reload()
    expect(box).to_have_value("11")

    page.context.set_offline(True)
    box.fill("22")
    expect(state).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(state).to_have_text("Draft saved")
    assert Draft.objects.get().text == "22"

    Session.objects.all().delete()
    box.fill("33")
    expect(state).to_contain_text("signed out")
    sign_in(page, live_server.url, student.user)
    visit(path)
    expect(box).to_have_value("33")
    expect(state).to_have_text("Draft saved")
    assert Draft.objects.get().text == "33"


def test_the_clock_runs_out_and_what_was_typed_is_handed_in(page, visit, set_work):
    question = set_work(kind="exam", due_at=timezone.now() + timedelta(hours=3), time_limit_minutes=60)
    visit(f"/assignments/{question.assignment_id}/")
    page.get_by_role("button", name="Start the exam").click()
    page.get_by_role("link", name="Counting patients").click()
    expect(page.get_by_role("timer")).to_contain_text("left")
    page.locator("#answer-total").fill(str(2 * given(question)))
    expect(page.locator("#draft-state")).to_have_text("Draft saved")
    assert_accessible(page)
    ExamStart.objects.update(started_at=timezone.now() - timedelta(minutes=59, seconds=58))
    page.reload()
    expect(page.get_by_text("Your exam has been handed in")).to_be_visible()
    assert score_of(question).part("total").is_right


@pytest.mark.needs("sandbox")
def test_a_run_and_a_mark_arrive_without_a_reload(page, visit, set_work):
    question = set_work("code-cluster-trial")
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nprint(6 * 7)\n"
    visit(question.get_absolute_url())
    page.get_by_role("button", name="Use a plain text box").click()
    page.locator("#answer-analyse").fill(plot + right_answers(question)["analyse"])
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("Running your code")).to_be_visible()
    runs.do_run(Run.objects.get().pk)
    expect(page.locator(".run")).to_contain_text("42")
    expect(page.locator(".run img")).to_be_visible()
    assert not Answer.objects.exists()
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.get_by_text("Being marked")).to_be_visible()
    marking.mark_submission(Ticket.objects.get().pk)
    expect(page.locator(".verdict")).to_contain_text("Correct")


def test_a_full_disk_is_named_on_the_page_which_keeps_the_answer(page, visit, set_work, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("grading.pages.question.save_drafts", no_room)
    visit(set_work().get_absolute_url())
    box = page.locator("#answer-total")
    box.fill("12")
    expect(page.locator("#draft-state")).to_contain_text("disk is full. Your work is kept in this browser")
    box.press("Enter")
    expect(page.locator("#draft-state")).to_contain_text("disk is full. That did not go through")
    expect(box).to_have_value("12")
    assert not Answer.objects.exists()
