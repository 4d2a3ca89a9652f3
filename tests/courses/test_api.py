from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.course_setup import add_section
from courses.extensions import grant_extension
from courses.models import Kind
from courses.people import change_person
from question_bank.store.banks import make_bank
from tests.support.bank import make_version
from tests.support.courses import add_student, make_assignment, make_class, make_user

pytestmark = pytest.mark.django_db
MOODLE = Path(__file__).parent / "rosters" / "moodle_participants.csv"


@pytest.fixture
def call(api_as):
    def send(user, method, path, body=None, status=200, format="json"):
        reply = getattr(api_as(user), method)(
            f"/api/v1/{path}", body, **({} if method == "get" else {"format": format})
        )
        assert reply.status_code == status, reply.content
        return reply.json() if reply.content else None

    return send


def test_an_instructor_runs_a_course_through_the_api(call, run_tasks):
    teacher, student = make_user("Instructor", can_teach=True), make_user("Student 1")
    details = {"code": "STAT201", "title": "Mixed models", "time_zone": "America/New_York"}
    call(student, "post", "courses/", details, 403)
    course = f"courses/{call(teacher, 'post', 'courses/', details, 201)['id']}"
    assert "Another course" in call(teacher, "post", "courses/", details | {"code": "stat201"}, 400)["detail"]
    for apply in (False, True):
        with MOODLE.open("rb") as file:
            plan = call(teacher, "post", f"{course}/roster/", {"file": file, "apply": apply}, format="multipart")
        assert [line["action"] for line in plan["people"]] == ["added"] * 7
    assert len(call(teacher, "post", f"{course}/links/", {}, 201)["slips"]) == 8
    person = call(teacher, "post", f"{course}/people/", {"name": "Student 1", "email": student.email}, 201)

    unclear = {"title": "Week 1", "due_at": "2030-03-10T02:30"}
    assert "does not exist" in call(teacher, "post", f"{course}/assignments/", unclear, 400)["due_at"][0]
    draft = call(teacher, "post", f"{course}/assignments/", unclear | {"due_at": "2030-03-10T17:00"}, 201)
    assert draft["due_at"] == "2030-03-10T21:00:00Z"
    homework = f"assignments/{draft['id']}"
    item = make_version("icc-and-design-effect").item_id
    items = [call(teacher, "post", f"{homework}/items/", {"item": item, "points": 4}, 201)["id"] for _ in range(3)]
    call(teacher, "post", f"{homework}/pools/", {"name": "Pool", "draw": 1, "items": items[1:]}, 201)
    call(teacher, "patch", f"{homework}/items/{items[0]}/", {"position": 3, "points": "1.5"})
    assert [one["id"] for one in call(teacher, "get", f"{homework}/items/")["results"]] == [*items[1:], items[0]]
    call(student, "get", f"{homework}/", status=404)
    call(teacher, "post", f"{homework}/publication/", status=202)
    run_tasks()
    terms = {"enrolment": person["id"], "due_at": "2030-03-12T17:00", "reason": "Ill"}
    call(teacher, "post", f"{homework}/extensions/", terms, 201)

    [seen] = call(student, "get", "assignments/")["results"]
    assert (seen["total_points"], seen["mine"]["due_at"], seen["mine"]["phase"]) == (
        "5.50",
        "2030-03-12T21:00:00Z",
        "open",
    )
    call(student, "get", f"{homework}/items/", status=403)
    call(teacher, "delete", f"{course}/people/{person['id']}/", status=204)
    assert call(student, "get", "assignments/")["results"] == []
    call(teacher, "post", f"{course}/people/{person['id']}/restore/")
    assert [one["role"] for one in call(student, "get", "courses/")["results"]] == ["student"]
    assert call(teacher, "post", f"{course}/copy/", {"code": "NEXT", "days": 7}, 201)["time_zone"] == "America/New_York"


def test_ids_from_another_course_or_bank_are_refused(call):
    ours, theirs = make_class(), make_class()
    teacher, homework = ours.instructor.user, f"assignments/{make_assignment(ours.course, publish=False).pk}"
    private = make_version("icc-and-design-effect", make_bank(theirs.instructor.user, "Private"))
    call(teacher, "post", f"{homework}/items/", {"item": private.item_id}, 400)
    call(teacher, "post", f"{homework}/excusals/", {"enrolment": theirs.students[0].pk}, 400)
    section = add_section(theirs.course, "Evening")
    call(teacher, "patch", f"courses/{ours.course.pk}/people/{ours.ta.pk}/", {"sections": [section.pk]}, 400)
    call(teacher, "delete", f"courses/{ours.course.pk}/people/{theirs.ta.pk}/", status=404)


def test_a_ta_with_sections_sees_only_them_even_when_the_section_goes(call):
    room = make_class(students=3)
    section = add_section(room.course, "Evening")
    for person in (room.ta, room.students[1]):
        change_person(person, sections=[section])
    students = f"courses/{room.course.pk}/people/?role=student"
    assert [one["name"] for one in call(room.ta.user, "get", students)["results"]] == ["Student 2"]
    call(room.instructor.user, "delete", f"courses/{room.course.pk}/sections/{section.pk}/", status=204)
    call(
        room.instructor.user, "patch", f"courses/{room.course.pk}/people/{room.ta.pk}/", {"name": "TA", "sections": []}
    )
    assert call(room.ta.user, "get", students)["results"] == []


def test_the_last_instructor_cannot_leave(call):
    room = make_class(students=0)
    own = f"courses/{room.course.pk}/people/{room.instructor.pk}/"
    call(room.instructor.user, "delete", own, status=400)
    assert "needs an instructor" in call(room.instructor.user, "patch", own, {"role": "ta"}, 400)["detail"]


def test_query_counts_do_not_grow_with_the_class_or_its_assignments(api_as, client):
    room = make_class(students=1)
    teacher, student, past = room.instructor.user, room.students[0], timezone.now() - timedelta(hours=1)
    client.force_login(teacher)
    course = f"/courses/{room.course.pk}"
    counts = []
    for more in (1, 1, 4):
        for _ in range(more):
            exam = make_assignment(room.course, kind=Kind.EXAM, closes_at=past)
            grant_extension(exam, teacher, enrolment=student, extra_minutes=5)
            change_person(add_student(room.course), sections=[add_section(room.course, f"Section {exam.pk}")])
        pages = [f"{course}/", f"{course}/people/", f"{course}/settings/", f"/assignments/{exam.pk}/manage/"]
        with CaptureQueriesContext(connection) as queries:
            replies = [client.get(url) for url in pages]
            replies += [
                api_as(student.user).get("/api/v1/assignments/"),
                api_as(teacher).get(f"/api/v1{course}/people/"),
            ]
        assert {reply.status_code for reply in replies} == {200}
        counts.append(len(queries))
    assert counts[1] == counts[2]
