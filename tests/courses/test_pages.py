import csv
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import Assignment, Course
from courses.people import add_person
from question_bank.store.banks import make_bank, write_files
from tests.support.bank import make_version
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import doubling, make_assignment, make_class, make_user
from tests.support.grading import answer, given, open_question

MOODLE = Path(__file__).parent / "rosters" / "moodle_participants.csv"


def settings_of(client, assignment):
    url = reverse("courses:assignment_settings", args=[assignment.pk])
    form = client.get(url).context["form"]
    return url, {field.name: "" if field.value() is None else field.value() for field in form}


@pytest.mark.django_db
def test_times_are_typed_on_the_course_s_clock_and_untouched_ones_stay_exact(client):
    room = make_class(time_zone="America/New_York")
    second_half_past_one = datetime(2030, 11, 3, 6, 30, 15, tzinfo=UTC)
    assignment = make_assignment(room.course, publish=False, opens_at=second_half_past_one)
    client.force_login(room.instructor.user)
    url, typed = settings_of(client, assignment)
    refused = client.post(url, typed | {"due_at": "2031-03-09T02:30", "title": "Kept"})
    assert "does not exist" in refused.text and 'value="Kept"' in refused.text
    assert client.post(url, typed | {"due_at": "2030-11-04T23:59"}).status_code == 302
    assignment.refresh_from_db()
    assert assignment.opens_at == second_half_past_one
    assert assignment.due_at == datetime(2030, 11, 5, 4, 59, 59, tzinfo=UTC)


@pytest.mark.django_db
def test_a_ready_made_assignment_becomes_a_draft_in_one_step(client):
    room = make_class()
    bank = make_bank(room.instructor.user, "Mine")
    version = make_version("icc-and-design-effect", bank)
    write_files(
        bank, {"assignments/a.yaml": "id: week-1\ntitle: Week 1\ndescription: ICCs\nitems: [icc-and-design-effect]"}
    )
    client.force_login(room.instructor.user)
    assert "Week 1" in client.get(reverse("courses:new_assignment", args=[room.course.pk])).text
    choice = {"bank": bank.pk, "ready_made": "week-1", "kind": "practice"}
    client.post(reverse("courses:ready_made", args=[room.course.pk]), choice)
    draft = Assignment.objects.get()
    assert (draft.title, draft.kind, draft.items.get().version) == ("Week 1", "practice", version)


@pytest.mark.django_db
def test_a_draft_is_shaped_previewed_and_deleted_from_its_pages(client, run_tasks):
    room = make_class()
    draft = make_assignment(room.course, *[doubling()] * 3, publish=False)
    first, second, third = draft.items.all()
    latest = make_version(doubling(most=500))
    client.force_login(room.instructor.user)

    def post(url_name, *ids, **data):
        assert client.post(reverse(f"courses:{url_name}", args=[draft.pk, *ids]), data).status_code == 302

    post("preview")
    run_tasks()
    assert client.post(reverse("courses:preview", args=[draft.pk]), follow=True).status_code == 200
    post("new_pool", name="A", draw=1, items=[first.pk, second.pk])
    post("item", second.pk, points="2.5", position=1)
    post("update_item", second.pk)
    post("remove_item", third.pk)
    assert list(draft.items.values_list("pk", "points", "version")) == [
        (second.pk, 2.5, latest.pk),
        (first.pk, 2.5, first.version_id),
    ]
    post("dissolve_pool", draft.pools.get().pk)
    post("excusals", enrolment="student 2")
    assert draft.excusals.get().enrolment == room.students[1]
    post("duplicate")
    post("delete_assignment")
    assert list(Assignment.objects.values_list("title", "total_points")) == [("Homework 1 (copy)", 5)]


@pytest.mark.django_db
def test_a_person_is_added_changed_dropped_and_restored_from_the_pages(client):
    room = make_class(students=0)
    client.force_login(room.instructor.user)

    def post(url_name, ids=(), /, **data):
        return client.post(reverse(f"courses:{url_name}", args=[room.course.pk, *ids]), data, follow=True).text

    post("add_section", name="Evening")
    details = {"name": "<b>Student</b>", "email": "S1@example.edu", "role": "student"}
    assert "&lt;b&gt;Student&lt;/b&gt; is in the course" in post("add_person", **details)
    assert "in this course already" in post("add_person", **details)
    student = room.course.enrolments.students().get()
    post("person", [student.pk], extra_time_percent=25, sections=room.course.sections.get().pk, **details)
    assert room.course.enrolments.get(extra_time_percent=25, sections__name="Evening", email="s1@example.edu")
    assert "/welcome/" in post("invite_person", [student.pk])
    assert "no mail server" in post("invite_person", [student.pk], by="mail")
    post("drop", [student.pk])
    assert not room.course.enrolments.students().exists()
    post("restore", [student.pk])
    assert room.course.enrolments.students().get() == student
    refused = post("roster", text="A B <a@example.edu>\nNo address")
    assert "Row 2" in refused and "A B &lt;a@example.edu&gt;" in refused


def test_an_instructor_goes_from_no_course_to_a_published_assignment(live_server, page, run_tasks):
    def click(name, role="link"):
        page.get_by_role(role, name=name).first.click()
        page.wait_for_load_state()

    make_version("icc-and-design-effect")
    sign_in(page, live_server.url, make_user("Instructor", can_teach=True))
    page.goto(f"{live_server.url}/courses/")
    click("New course")
    page.get_by_label("Code").fill("STAT201")
    page.get_by_label("Title").fill("Mixed models")
    page.get_by_label("Time zone").select_option("Europe/London")
    click("Make the course", "button")
    click("Import a roster")
    page.get_by_label("File").set_input_files(MOODLE)
    click("Preview", "button")
    expect(page.get_by_text("7 to add")).to_be_visible()
    assert_accessible(page)
    click("Import", "button")
    click("Invite them")
    click("Make a sheet of links", "button")
    expect(page.get_by_text("Choose your password")).to_have_count(7)
    assert_accessible(page)

    click("Assignments")
    click("New assignment")
    page.get_by_label("Title").fill("Homework 1")
    click("Choose items", "button")
    page.get_by_role("checkbox").check()
    click("Add the ticked items", "button")
    click("Change settings")
    page.get_by_label("Due", exact=True).fill("2130-06-01T17:00")
    click("Save", "button")
    click("Publish", "button")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page)
    run_tasks()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Published")

    click("Extensions")
    page.get_by_label("Student", exact=True).fill("Min-jun Kwon")
    page.get_by_label("Due", exact=True).fill("2130-06-03T17:00")
    click("Grant", "button")
    expect(page.get_by_text("Several students match")).to_be_visible()
    page.get_by_label("Student", exact=True).fill("0072655")
    click("Grant", "button")
    expect(page.get_by_text("Due Sat 3 Jun 2130, 17:00")).to_be_visible()
    assert all(student.allocations.count() == 1 for student in Course.objects.get().enrolments.students())


@pytest.mark.django_db
def test_ticked_items_stay_ticked_through_another_search(client):
    room = make_class()
    bank = make_bank(room.instructor.user, "Mine")
    icc, centring = (make_version(name, bank) for name in ("icc-and-design-effect", "centring-variance"))
    draft = make_assignment(room.course, publish=False)
    client.force_login(room.instructor.user)
    url = reverse("courses:add_items", args=[draft.pk])
    searched = client.post(url, {"search": "", "skill": "F2", "item": [icc.item_id]}, follow=True)
    assert f'value="{icc.item_id}" checked' in searched.text
    assert f'value="{centring.item_id}">' in searched.text
    assert "Variances after centring (F2)" in searched.text
    assert not draft.items.filter(version=icc).exists()


@pytest.mark.django_db
@pytest.mark.parametrize(("closes_at", "is_warned"), [(None, True), (datetime(2031, 1, 9, tzinfo=UTC), False)])
def test_a_late_penalty_that_can_never_apply_is_pointed_out(client, closes_at, is_warned):
    room = make_class()
    times = {"due_at": datetime(2031, 1, 2, tzinfo=UTC), "closes_at": closes_at}
    draft = make_assignment(room.course, publish=False, late_penalty_percent=10, **times)
    client.force_login(room.instructor.user)
    assert ("takes no late work" in client.get(reverse("courses:assignment", args=[draft.pk])).text) == is_warned


@pytest.mark.django_db
def test_links_download_for_a_mail_merge_and_can_be_typed_from_paper(client):
    room = make_class()
    add_person(room.course, room.instructor.user, name="=Student 9", email="nine@example.edu")
    client.force_login(room.instructor.user)
    merged = client.post(reverse("courses:invite", args=[room.course.pk]), {"by": "file"}).content.decode("utf-8-sig")
    [row] = [row for row in csv.DictReader(merged.splitlines()) if row["Email"] == "nine@example.edu"]
    assert row["Name"] == "'=Student 9"
    assert not set(row["Password link"].partition("/welcome/")[2]) & set("0Oo1Il")
    client.logout()
    assert "Choose your password" in client.get(row["Password link"]).text


@pytest.mark.django_db
def test_a_student_s_course_page_shows_their_own_points(client):
    room = make_class()
    question = open_question(make_assignment(room.course, doubling()), room.students[0])
    answer(question, total=2 * given(question))
    for student, shown in zip(room.students, ["1 / 1", "Not started"], strict=True):
        client.force_login(student.user)
        assert shown in client.get(reverse("courses:course", args=[room.course.pk])).text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("days", "words"),
    [((1, 2, 3), "Not open yet"), ((-1, 1, 2), "Open"), ((-2, -1, 1), "Past due"), ((-3, -2, -1), "Closed")],
)
def test_the_course_page_tells_staff_whether_published_work_is_open(client, days, words):
    room = make_class()
    times = (timezone.now() + timedelta(days=each) for each in days)
    make_assignment(room.course)
    Assignment.objects.update(**dict(zip(("opens_at", "due_at", "closes_at"), times, strict=True)))
    client.force_login(room.instructor.user)
    assert f'<span class="badge">{words}</span>' in client.get(reverse("courses:course", args=[room.course.pk])).text
