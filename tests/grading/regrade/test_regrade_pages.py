"""A regrade in Chromium, from the form to the student's page, the gradebook and an undo."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import make_assignment, make_class
from tests.support.grading import answer, given, open_question, score_of
from tests.support.regrades import MISKEYED


def look(page):
    assert_accessible(page)
    page.set_viewport_size({"width": 375, "height": 720})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.set_viewport_size({"width": 1280, "height": 800})


@pytest.mark.django_db(transaction=True)
def test_an_instructor_corrects_a_key_sees_the_gradebook_change_and_undoes_it(page, live_server, run_tasks):
    group = make_class()
    homework = make_assignment(group.course, MISKEYED, attempt_limit=1)
    wronged, lucky = (open_question(homework, student) for student in group.students)
    answer(wronged, total=2 * given(wronged))
    answer(lucky, total=4 * given(lucky))

    def press(name, then):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        run_tasks()
        expect(page.get_by_text(then)).to_be_visible()

    sign_in(page, live_server.url, group.instructor.user)
    page.goto(f"{live_server.url}/courses/{group.course.pk}/gradebook/")
    page.get_by_role("link", name="Export").click()
    page.get_by_role("link", name="Canvas").click()
    look(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "Points Possible" in download.value.path().read_text()

    page.goto(f"{live_server.url}/assignments/{homework.pk}/manage/")
    page.get_by_role("link", name="Regrade").click()
    page.get_by_role("link", name="Regrade Counting patients").click()
    page.get_by_role("group", name="total").get_by_label("Key").fill("2 * n")
    page.get_by_text("Edit the item's file").click()
    page.get_by_label("The item's file").fill(MISKEYED.replace("two arms of", "2 arms of"))
    look(page)
    press("Preview the regrade", then="a student saw")

    page.get_by_role("link", name="Change the edit").click()
    page.get_by_text("Edit the item's file").click()
    file = page.get_by_label("The item's file")
    file.fill(file.input_value().replace("2 arms of", "two equal arms of"))
    page.get_by_label("Note to students").fill("The key <b>doubled</b> twice.")
    press("Preview the regrade", then="no mark has changed yet")
    expect(page.get_by_text("students keep the words that they were given")).to_be_visible()
    expect(page.get_by_role("row", name="Student 1")).to_contain_text("Rises")
    expect(page.get_by_role("row", name="Student 2")).to_contain_text("Kept from falling")
    look(page)
    assert score_of(wronged).share == 0
    press("Apply the regrade", then="The marks have been changed")
    regrade = page.url

    page.get_by_role("link", name="Gradebook").click()
    expect(page.get_by_role("row", name="Student 1")).to_contain_text("1was 0")
    look(page)
    page.get_by_role("link", name="Student 1").click()
    expect(page.get_by_role("row", name="Counting patients")).to_contain_text("Regraded")
    look(page)

    sign_in(page, live_server.url, group.students[0].user)
    page.goto(live_server.url + wronged.get_absolute_url())
    expect(page.get_by_text("The key <b>doubled</b> twice. Your score went from 0% to 25%.")).to_be_visible()

    sign_in(page, live_server.url, group.instructor.user)
    page.goto(regrade)
    press("Preview an undo", then="no mark has changed yet")
    press("Apply the undo", then="The marks have been changed")
    assert (score_of(wronged).share, score_of(lucky).share) == (0, Fraction(1, 4))
    page.get_by_role("link", name="Regrades").click()
    expect(page.get_by_role("row", name="Regrade: Counting patients")).to_contain_text("Undone")
    look(page)
