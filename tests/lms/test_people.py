import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from courses import people
from courses.course_setup import add_section
from courses.models import Role
from courses.rosters.importing import import_roster
from courses.rosters.person import Person
from grading.models import Question
from lms.lti.rosters import start_sync
from lms.models import Column, Member
from tests.support.courses import make_user
from tests.support.grading import answer, open_question, right_answers
from tests.support.strict_platform import INSTRUCTOR, MEMBERS, VOCABULARY

ADDRESS = "student1@example.edu"


@pytest.fixture
def listed(lms, group):
    """A student on an imported roster, with extra time, whom the platform knows by the same address."""
    lms.add("s1", email=ADDRESS.upper())
    details = {"name": "Student 1", "email": ADDRESS, "student_id": "0012", "extra_time_percent": 25}
    return people.add_person(group.course, group.instructor.user, sections=[add_section(group.course, "A")], **details)


@pytest.fixture
def sync(group, run_tasks):
    def run(**options):
        run_tasks()
        job = start_sync(group.link, group.instructor.user, **options)
        run_tasks()
        job.refresh_from_db()
        return job

    return run


def step(browser, response, name):
    return browser.post(response.request["PATH_INFO"], {"step": name}, follow=True)


def test_an_email_claim_neither_opens_an_account_nor_reserves_an_address(lms, group, client):
    administrator = make_user("Administrator", is_superuser=True)
    for subject, email in [("s1", administrator.email), ("s2", "nobody-yet@example.edu")]:
        lms.add(subject, email=email)
        lms.launch(client, subject)
        assert get_user(client) != administrator and get_user(client).email == ""
    assert User.objects.known_as("nobody-yet@example.edu") is None


def test_an_email_claim_alone_does_not_take_a_place_on_the_roster(lms, listed, client):
    step(client, lms.launch(client, "s1"), "new")
    owner = listed.user
    listed.refresh_from_db()
    assert get_user(client).is_authenticated and get_user(client) != listed.user == owner
    assert not User.objects.get(pk=owner.pk).is_claimed


def test_a_student_who_signs_in_connects_their_own_account(lms, group, listed, client):
    asked = lms.launch(client, "s1")
    assert step(client, asked, "connect").status_code == 403
    assert step(client, asked, "sign_in").context["request"].GET["next"] == asked.request["PATH_INFO"]
    client.force_login(listed.user)
    step(client, asked, "connect")
    later = Client()
    lms.launch(later, "s1")
    assert get_user(later) == listed.user and list(group.course.enrolments.students()) == [listed]


def test_an_instructor_matches_a_synced_class_with_the_roster_at_once(lms, group, listed, sync, client, api_as):
    sync()
    assert list(group.course.enrolments.students()) == [listed]
    confirmed = api_as(group.instructor.user).post(f"/api/v1/courses/{group.course.pk}/platform/matches/")
    assert confirmed.json() == {"confirmed": 1, "refusals": []}
    assert lms.launch(client, "s1").status_code == 302
    assert group.course.enrolments.students().get(user=get_user(client)) == listed
    assert get_user(client) != listed.user and not User.objects.get(email=ADDRESS).is_claimed


def test_two_who_claim_one_place_are_left_to_the_instructor(lms, group, listed, sync):
    lms.add("s2", email=ADDRESS)
    sync()
    matches = f"/courses/{group.course.pk}/platform/matches/"
    assert "0 confirmed" in group.browser.post(matches, follow=True).text
    first, second = Member.objects.filter(match=listed).order_by("pk")
    group.browser.post(f"{matches}{first.pk}/", {"same": ""})
    assert "another user" in group.browser.post(f"{matches}{second.pk}/", {"same": ""}, follow=True).text
    group.browser.post(f"{matches}{second.pk}/")
    assert group.course.enrolments.students().count() == 2 and not Member.objects.exclude(match=None).exists()


def test_matching_after_work_has_begun_keeps_the_work_and_the_rosters_terms(lms, group, listed, homework, client):
    step(client, lms.launch(client, "s1", homework), "new")
    member = Member.objects.get(match=listed)
    question = open_question(homework, member.enrolment)
    answer(question, **right_answers(question))
    group.browser.post(f"/courses/{group.course.pk}/platform/matches/{member.pk}/", {"same": ""})
    one = group.course.enrolments.students().get()
    assert (one.user, one.student_id, one.email, one.extra_time_percent) == (get_user(client), "0012", ADDRESS, 25)
    assert one.sections.get().name == "A" and Question.objects.get(pk=question.pk).enrolment == one


def test_a_student_who_went_on_without_their_account_is_asked_again(lms, group, listed, homework, client):
    owner = Client()
    owner.force_login(listed.user)
    step(client, lms.launch(client, "s1", homework), "new")
    question = open_question(homework, Member.objects.get(match=listed).enrolment)
    answer(question, total=1)
    step(owner, lms.launch(owner, "s1", homework), "connect")
    one = group.course.enrolments.students().get()
    assert (one.pk, one.user, one.student_id) == (question.enrolment_id, listed.user, "0012")
    assert lms.launch(client, "s1", homework).status_code == 302 and get_user(client) == listed.user


def test_two_places_that_both_hold_work_are_never_joined(lms, group, listed, homework, client):
    step(client, lms.launch(client, "s1", homework), "new")
    member = Member.objects.get(match=listed)
    for seat in (listed, member.enrolment):
        answer(open_question(homework, seat), total=1)
    page = group.browser.post(f"/courses/{group.course.pk}/platform/matches/{member.pk}/", {"same": ""}, follow=True)
    assert "worked in both places" in page.text and group.course.enrolments.students().count() == 2


def test_a_roster_imported_after_the_launch_finds_the_same_person(lms, group, client):
    lms.add("s1", email=ADDRESS)
    lms.launch(client, "s1")
    import_roster(group.course, group.instructor.user, [Person(name="Student 1", email=ADDRESS, student_id="0012")])
    one = group.course.enrolments.students().get()
    assert (one.user, one.student_id) == (get_user(client), "0012")


@pytest.mark.parametrize("lms", ["canvas", "moodle"], indirect=True)
def test_an_address_that_the_platform_gives_only_later_still_finds_the_roster_place(lms, group, listed, sync, client):
    lms.add("s1", email="")
    sync()
    assert group.course.enrolments.students().count() == 2
    lms.add("s1", email=ADDRESS)
    lms.launch(client, "s1")
    member = Member.objects.get(match=listed)
    group.browser.post(f"/courses/{group.course.pk}/platform/matches/{member.pk}/", {"same": ""})
    one = group.course.enrolments.students().get()
    assert (one.user, one.extra_time_percent) == (get_user(client), 25)


def test_a_later_roster_finds_a_student_by_an_address_that_the_platform_first_withheld(lms, group, sync):
    for email in ("", ADDRESS):
        lms.add("s1", email=email)
        sync()
    import_roster(group.course, group.instructor.user, [Person(name="Student 1", email=ADDRESS, student_id="0012")])
    assert group.course.enrolments.students().get().student_id == "0012"


def test_a_sync_reads_every_page_and_drops_only_when_asked(lms, group, sync):
    for number in range(2, 124):
        lms.add(f"s{number}", lis_person_sourcedid=f"{number:05}")
    lms.add("parent", f"{VOCABULARY}membership#Mentor")
    lms.add("colleague", INSTRUCTOR)
    sync()
    students = group.course.enrolments.students()
    assert students.count() == 123 and students.filter(student_id="00123").exists()
    assert group.course.enrolments.filter(role=Role.INSTRUCTOR).count() == 1
    gone = lms.members.pop("s123")
    assert sync().message == "124 listed: 0 added, 1 no longer listed there, and kept." and students.count() == 123
    sync(drop=True)
    assert students.count() == 122 and group.course.enrolments.staff().count() == 2
    lms.members["s123"] = gone
    sync()
    assert students.count() == 123


def test_a_roster_that_is_cut_short_or_empty_drops_nobody(lms, group, sync):
    for number in range(2, 61):
        lms.add(f"s{number}")
    sync()
    lms.broken_page = 2
    assert "500" in sync(drop=True).message
    lms.broken_page, lms.next_page_at = None, lms.url.replace("127.0.0.1", "localhost")
    assert "another site" in sync(drop=True).message
    lms.members.clear()
    sync(drop=True)
    assert group.course.enrolments.students().count() == 60


def test_a_sync_finds_columns_whose_links_nobody_has_opened(lms, group, homework, sync):
    lms.line_items = [
        {"id": lms.column_url(), "label": "Week 1", "resourceId": f"nestmark-assignment-{homework.pk}"},
        {"id": lms.column_url(2), "label": "Attendance", "resourceId": None},
    ]
    sync()
    assert list(Column.objects.values_list("url", "assignment")) == [(lms.column_url(), homework.pk)]


@pytest.mark.parametrize("lms", ["canvas", "moodle"], indirect=True)
def test_a_roster_that_is_withheld_says_so(lms, sync):
    lms.scopes.remove(MEMBERS)
    job = sync()
    assert job.status == "failed" and "read its rosters" in job.message
