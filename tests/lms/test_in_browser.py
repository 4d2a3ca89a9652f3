"""The platform is on 127.0.0.1 and this site on localhost, so the browser treats them as two sites."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from courses.people import add_person
from grading.models import Question, Submission
from lms import tasks
from tests.support.bank import make_version
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import make_assignment, make_class, make_user
from tests.support.grading import TWO_SUMS, given
from tests.support.independent_platform import IndependentPlatform
from tests.support.question_files import read_moodle

pytestmark = pytest.mark.django_db(transaction=True)
TRY_A_COOKIE = '() => { document.cookie = "trial=1; SameSite=None; Secure"; return document.cookie; }'


def block_third_party_cookies(page):
    rules = dict.fromkeys(
        ("enableThirdPartyCookieRestriction", "disableThirdPartyCookieMetadata", "disableThirdPartyCookieHeuristics"),
        True,
    )
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCookieControls", rules)


def test_from_registration_to_a_score_on_an_independent_platform(page, live_server, run_tasks):
    assert "localhost" in live_server.url
    ours = make_class(students=0)
    add_person(ours.course, ours.instructor.user, name="Student 1", email="s1@example.edu", student_id="0012")
    homework = make_assignment(ours.course, TWO_SUMS, points=8)
    block_third_party_cookies(page)
    frame = page.frame_locator("iframe")

    def open_as(person, place):
        page.goto(f"{platform.url}/course?as={person}&to={place}")
        with page.context.expect_page() as opened:
            frame.get_by_role("link", name="Open Nestmark").press("Enter")
        opened.value.wait_for_url(lambda url: url.startswith(live_server.url) and "/lti/login/" not in url)
        return opened.value

    with IndependentPlatform(live_server.url) as platform:
        sign_in(page, live_server.url, make_user("Administrator", is_superuser=True))
        page.goto(f"{live_server.url}/platforms/")
        page.get_by_label("Product").select_option("other")
        for name, value in {
            "name": "Campus platform",
            "issuer": platform.url,
            "client_id": "client-1",
            "deployment_ids": "deployment-1",
            "login_url": f"{platform.url}/authorise",
            "token_url": f"{platform.url}/token",
            "keys_url": f"{platform.url}/keys",
        }.items():
            page.fill(f"[name={name}]", value)
        page.get_by_role("button", name="Register").click()
        expect(page.get_by_role("link", name="Campus platform")).to_be_visible()
        assert_accessible(page)

        sign_in(page, live_server.url, ours.instructor.user)
        window = open_as("teacher", "navigation")
        window.get_by_role("button", name="Connect Instructor").click()
        expect(window.get_by_role("heading", name="Link Mixed models")).to_be_visible()
        assert_accessible(window)
        window.get_by_role("button", name="Link this course").click()
        expect(window.get_by_text("is now linked")).to_be_visible()

        page.context.clear_cookies()
        page.goto(f"{platform.url}/course?as=teacher&to=choose")
        frame.get_by_label("Homework 1").press("Space")
        assert frame.locator("body").evaluate(TRY_A_COOKIE) == ""
        picker = page.context.new_page()
        picker.goto(page.get_attribute("iframe", "src"))
        expect(picker.get_by_label("Homework 1")).to_be_visible()
        assert picker.evaluate(TRY_A_COOKIE) == "trial=1"
        assert_accessible(picker)
        frame.get_by_role("button", name="Add").press("Enter")
        expect(frame.get_by_text("Added Homework 1")).to_be_visible()
        assert platform.links[0]["lineItem"]["scoreMaximum"] == 8

        window = open_as("s1", "assignment")
        expect(window.get_by_role("heading", name="Welcome, Student 1")).to_be_visible()
        assert_accessible(window)
        window.get_by_role("button", name="Continue").click()
        window.get_by_role("link", name="Counting patients").click()
        window.get_by_role("textbox").first.fill(str(2 * given(Question.objects.get(assignment=homework))))
        with window.expect_response(lambda _: Submission.objects.exists()):
            window.get_by_role("textbox").first.press("Enter")
        run_tasks()
        tasks.ring_for_scores()
        run_tasks()
        assert [(score["userId"], score["scoreGiven"], score["scoreMaximum"]) for score in platform.scores] == [
            ("s1", 2, 8)
        ]

        window = open_as("teacher", "navigation")
        window.get_by_role("link", name="Platform", exact=True).click()
        expect(window.get_by_text("3 listed: 1 added")).to_be_visible()
        assert_accessible(window)
        window.get_by_role("link", name="Match them").click()
        assert_accessible(window)
        window.get_by_role("button", name="Same person").click()
        expect(window.get_by_text("Nobody is waiting")).to_be_visible()
        assert sorted(ours.course.enrolments.students().values_list("name", flat=True)) == ["Student 1", "Student 2"]
        window.goto(page.get_attribute("iframe", "src") + "&iss=unknown")
        assert_accessible(window)


def test_an_export_shows_its_progress_then_its_losses_and_its_file(page, live_server, run_tasks):
    version, teacher = make_version("icc-and-design-effect"), make_user("Instructor", can_teach=True)
    version.item.bank.editors.add(teacher)
    sign_in(page, live_server.url, teacher)
    page.goto(live_server.url + reverse("question_bank:history", args=[version.item_id]))
    page.get_by_role("link", name="Export", exact=True).click()
    page.get_by_label("Variants").fill("6")
    assert_accessible(page)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_tasks()
    expect(page.get_by_text("not followed through").first).to_be_visible(timeout=15_000)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert len(read_moodle(download.value.path().read_bytes())) == 6
