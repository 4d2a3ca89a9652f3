from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from courses import assignment_items, publishing
from courses.allocation import allocations_for, practice_scope
from courses.assignments import change_assignment, delete_assignment
from courses.course_setup import copy_course
from courses.exams import start_exam
from courses.models import Allocation, Kind, Release, Scoring, State
from courses.people import add_person, drop
from courses.preview import preview_enrolment
from courses.times import in_words
from question_bank.models import StoredVariant
from question_bank.store.variants import assign_variants
from tests.support.bank import make_version
from tests.support.courses import add_student, doubling, make_assignment, make_class
from ui import jobs
from ui.errors import Refusal

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


def fingerprints(assignment):
    return list(Allocation.objects.filter(assignment_item__assignment=assignment).values_list("variant__fingerprint"))


def test_students_see_an_assignment_only_when_each_has_a_variant_of_their_own(run_tasks, api_as, monkeypatch):
    monkeypatch.setattr(publishing, "STUDENTS_A_UNIT", 2)
    room = make_class(students=6)
    drop(room.students[5])
    assignment = make_assignment(room.course, doubling(), publish=False)
    job = publishing.publish(assignment, room.instructor.user)
    assert publishing.publish(assignment, room.instructor.user) == job and job.total == 3
    jobs.advance_job(job.pk)
    assert api_as(room.students[0].user).get("/api/v1/assignments/").json()["results"] == []
    job.units.update(is_done=False, leased_until=timezone.now())  # as if the worker had died before it could report
    type(job).objects.update(done=0)
    run_tasks()
    assert len(set(fingerprints(assignment))) == StoredVariant.objects.count() == 5
    assert [one["id"] for one in api_as(room.students[0].user).get("/api/v1/assignments/").json()["results"]] == [
        assignment.pk
    ]


@pytest.mark.parametrize("students", [0, 2])
def test_an_item_that_cannot_be_certified_stops_publication_and_says_why(run_tasks, students):
    room = make_class(students=students)
    assignment = make_assignment(room.course, doubling(), doubling("bad", mistake="n + n"), publish=False)
    job = publishing.publish(assignment, room.instructor.user)
    run_tasks()
    job.refresh_from_db()
    assignment.refresh_from_db()
    good, bad = assignment.items.all()
    assert (job.status, assignment.state, good.problem) == ("failed", State.DRAFT, "")
    assert "variance-ratio" in bad.problem and bad.problem in job.message
    assignment_items.remove_item(bad)
    publishing.publish_now(assignment)
    assert assignment.is_published and len(fingerprints(assignment)) == students


def test_the_instructor_is_told_when_students_share_variants():
    assignment = make_assignment(make_class(students=5).course, doubling(most=13))
    assert len(set(fingerprints(assignment))) == 3
    assert "too few variants: 2 of" in assignment.items.get().warning


def test_stopping_a_publication_leaves_a_draft(run_tasks):
    room = make_class()
    assignment = make_assignment(room.course, doubling(), publish=False)
    publishing.publish(assignment, room.instructor.user)
    publishing.unpublish(assignment)
    run_tasks()
    assignment.refresh_from_db()
    assert assignment.state == State.DRAFT and not Allocation.objects.exists()


def test_late_joiners_get_variants_from_a_worker_or_else_on_demand(run_tasks):
    room = make_class()
    assignment = make_assignment(room.course, doubling())
    added = add_person(room.course, room.instructor.user, name="Student 3", username="s3")
    run_tasks()
    assert added.allocations.count() == 1
    late = add_student(room.course)
    assert allocations_for(assignment, late) == allocations_for(assignment, late)
    assert len(set(fingerprints(assignment))) == 4


def test_each_student_draws_k_items_of_equal_points_from_a_pool():
    room = make_class(students=24)
    assignment = make_assignment(room.course, *(doubling(f"item-{n}") for n in range(4)), publish=False, points=2)
    always, *pooled = assignment.items.all()
    assignment_items.make_pool(assignment, name="Pool", draw=2, items=pooled)
    assignment_items.change_item(assignment.items.last(), points=Decimal("3.5"))
    publishing.publish_now(assignment)
    drawn = [[one.assignment_item for one in allocations_for(assignment, student)] for student in room.students]
    assert {(items[0], sum(item.points for item in items)) for items in drawn} == {(always, 9)}
    assert assignment.total_points == 9 and len(Counter(item for items in drawn for item in items)) == 4


@pytest.mark.parametrize("first", [Kind.PRACTICE, Kind.HOMEWORK])
def test_practice_and_graded_work_never_give_a_student_the_same_variant(first):
    room = make_class(students=4)
    for kind in (first, *{Kind.PRACTICE, Kind.HOMEWORK} - {first}):
        make_assignment(room.course, doubling(most=14), kind=kind)
    assert all(len(set(student.allocations.values_list("variant__fingerprint"))) == 2 for student in room.students)


def test_practising_every_variant_does_not_block_graded_work():
    room = make_class(students=1)
    assign_variants(make_version(doubling(most=12)), practice_scope(room.students[0].pk), ["1", "2"])
    assert len(fingerprints(make_assignment(room.course, doubling(most=12)))) == 1


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"attempt_limit": 2}, "only be raised"),
        ({"hint_cost_percent": 50}, "only be lowered"),
        ({"scoring": Scoring.LAST}, "no longer change"),
        ({"kind": Kind.PRACTICE}, "its kind"),
        ({"due_at": -HOUR}, "into the past"),
        ({"opens_at": HOUR}, "opened already"),
        ({"closes_at": HOUR}, "close before"),
        ({"due_at": None, "marks_release": Release.AFTER_CLOSE}, "never closes"),
        ({"attempt_limit": None, "hint_cost_percent": 0, "due_at": 9 * HOUR, "title": "Week 1"}, None),
    ],
)
def test_the_terms_of_open_work_can_be_eased_but_not_tightened(change, refusal):
    now = timezone.now()
    assignment = make_assignment(make_class(students=0).course, doubling(), due_at=now + 2 * HOUR)
    change = {name: now + value if isinstance(value, timedelta) else value for name, value in change.items()}
    if refusal:
        with pytest.raises(Refusal, match=refusal):
            change_assignment(assignment, **change)
    else:
        change_assignment(assignment, **change)
    assignment.refresh_from_db()
    assert all(getattr(assignment, name) == value for name, value in change.items()) == (refusal is None)


def test_items_are_fixed_once_published_and_a_started_exam_stays_published():
    room = make_class()
    exam = make_assignment(room.course, doubling(), kind=Kind.EXAM, closes_at=timezone.now() + HOUR)
    with pytest.raises(Refusal, match="fixed"):
        assignment_items.change_item(exam.items.get(), points=Decimal(9))
    with pytest.raises(Refusal, match="Only a draft"):
        delete_assignment(exam)
    start_exam(exam, preview_enrolment(room.ta))
    publishing.unpublish(exam)
    publishing.publish_now(exam)
    start_exam(exam, room.students[0])
    with pytest.raises(Refusal, match="have begun"):
        publishing.unpublish(exam)


def test_a_student_s_work_stops_an_unpublish_and_a_preview_s_does_not(api_as):
    room = make_class()
    assignment = make_assignment(room.course, doubling())

    def answer(user):
        [question] = api_as(user).get(f"/api/v1/assignments/{assignment.pk}/questions/").json()["results"]
        url = f"/api/v1/questions/{question['id']}/submissions/"
        assert api_as(user).post(url, {"answers": {"total": "1"}}, format="json").status_code == 201

    answer(room.instructor.user)
    assert room.course.enrolments.students().count() == 2
    publishing.unpublish(assignment)
    publishing.publish_now(assignment)
    answer(room.students[0].user)
    with pytest.raises(Refusal, match="have begun"):
        publishing.unpublish(assignment)


def test_a_copied_course_keeps_times_of_day_and_brings_drafts_but_no_people():
    room = make_class(time_zone="Europe/London")
    due = datetime.fromisoformat("2030-01-11T17:00Z")
    source = make_assignment(room.course, doubling(), doubling("other"), due_at=due, publish=False)
    assignment_items.make_pool(source, name="Pool", draw=1, items=source.items.all())
    publishing.publish_now(source)
    course = copy_course(room.course, room.instructor.user, code="NEXT", days=98)
    copied = course.assignments.get()
    assert in_words(copied.due_at, course.zone) == "Fri 19 Apr 2030, 17:00 BST"
    assert (copied.state, copied.pools.get().items.count(), course.enrolments.count()) == (State.DRAFT, 2, 1)
