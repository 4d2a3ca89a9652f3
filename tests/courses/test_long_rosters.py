from courses.models import RosterUpload
from tests.support.courses import make_class

ROSTER = "Name,Email\n" + "".join(f"Student {n},student{n}@example.edu\n" for n in range(1001))


def test_a_long_roster_from_the_page_is_imported_by_a_worker(client, run_tasks):
    room = make_class(students=1)
    client.force_login(room.instructor.user)
    preview = client.post(f"/courses/{room.course.pk}/roster/", {"text": ROSTER}).url
    progress = client.post(preview, {"drop_missing": "on"}).url
    assert "<progress" in client.get(progress).text
    assert room.course.enrolments.students().count() == 1
    run_tasks()
    assert "1,001 added, 0 changed, 0 unchanged, 1 dropped" in client.get(progress).text
    assert room.course.enrolments.students().count() == 1001


def test_a_long_roster_that_is_no_longer_held_says_so(api_as, run_tasks):
    room = make_class(students=0)
    api = api_as(room.instructor.user)
    reply = api.post(f"/api/v1/courses/{room.course.pk}/roster/", {"text": ROSTER, "apply": True})
    assert reply.status_code == 202
    RosterUpload.objects.all().delete()
    run_tasks()
    job = api.get(f"/api/v1/jobs/{reply.json()['id']}/").json()
    assert (job["status"], "Upload it again" in job["message"]) == ("failed", True)
