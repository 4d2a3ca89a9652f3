from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.grading import given, score_of
from tests.support.review import answered

pytestmark = pytest.mark.django_db(transaction=True)
expect.set_options(timeout=20_000)


@pytest.fixture
def press(page):
    """Presses a key that leads to another page."""
    problems = []
    page.on("pageerror", lambda error: problems.append(error))

    def go(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    yield go
    page.goto("about:blank")
    assert problems == []


def test_a_ta_marks_a_run_of_essays_by_keyboard_alone(page, press, live_server, group, homework, essay):
    second = answered(homework, group.students[1], why="Clinics differ.")
    sign_in(page, live_server.url, group.ta.user)
    page.goto(f"{live_server.url}/courses/{group.course.pk}/review/")
    assert_accessible(page)
    press("h")
    press("j")
    expect(page.locator("h1")).to_contain_text("Student #")
    expect(page.locator(".essay-text")).to_have_text("They share a clinic.")
    page.keyboard.type("1n")
    page.keyboard.type("Mentions the design effect")
    page.keyboard.press("Tab")
    page.keyboard.type("0.5")
    press("Enter")
    expect(page.locator("#total")).to_have_text("1.5")
    assert_accessible(page)
    page.keyboard.type("cJust say what follows: 2 is a key, too.")
    press("Control+Enter")

    expect(page.locator(".essay-text")).to_have_text("Clinics differ.")
    press("k")
    expect(page.locator("#comment")).to_have_value("Just say what follows: 2 is a key, too.")
    press("j")
    page.keyboard.type("232")
    press("Enter")
    expect(page.locator(".empty")).to_have_text("No answer here is waiting for a person.")
    assert [score_of(each.question).part("why").credit for each in (essay, second)] == [Fraction(1, 2), Fraction(1, 6)]


def test_a_student_asks_for_a_second_look_and_a_ta_resolves_it(page, press, live_server, group, homework, essay):
    slip = answered(homework, group.students[0], total=given(essay.question))
    sign_in(page, live_server.url, group.students[0].user)
    page.goto(f"{live_server.url}/questions/{slip.question_id}/")
    page.get_by_role("link", name="Second look").click()
    page.get_by_label("What should the marker look at?").fill("I read it as one arm.")
    page.get_by_role("button", name="Ask for a second look").click()
    expect(page.locator(".thread")).to_contain_text("I read it as one arm.")
    assert_accessible(page)

    sign_in(page, live_server.url, group.ta.user)
    page.goto(f"{live_server.url}/courses/{group.course.pk}/review/?show=second_looks")
    press("j")
    assert_accessible(page)
    press("t")
    assert_accessible(page)
    page.get_by_role("link", name="rubric").click()
    assert_accessible(page)
    page.goto(f"{live_server.url}/answers/{slip.pk}/?show=second_looks")
    page.keyboard.type("frThat is a fair reading.")
    page.keyboard.press("Escape")
    press("d")
    expect(page.locator(".empty")).to_be_visible()
    assert score_of(slip.question).part("total").credit == 1


def test_a_ta_at_work_is_told_when_another_takes_the_answer(page, press, live_server, group, essay, other_ta):
    page.clock.install()
    sign_in(page, live_server.url, group.ta.user)
    page.goto(f"{live_server.url}/answers/{essay.pk}/")
    page.keyboard.type("1cHalf written")
    other_ta.post(f"/api/v1/answers/{essay.pk}/claim/", {"take_over": True})
    page.clock.fast_forward("01:00")
    expect(page.locator("#rival")).to_contain_text("TA 2 has this answer open.")
    with page.expect_navigation():
        page.get_by_role("button", name="Take it over").click()
    expect(page.locator("#rival")).to_be_empty()
    expect(page.locator("#comment")).to_have_value("Half written")
