from datetime import timedelta

import pytest
from django.utils import timezone

from courses.assignments import change_assignment, release_by_hand
from courses.deadlines import window_for
from courses.exams import start_exam
from courses.extensions import excuse, grant_extension
from courses.models import Assignment, ExamStart, Kind, Release, Section
from courses.people import change_person, drop
from courses.release import Released, may_see_questions, released_to
from tests.support.courses import make_assignment, make_class
from ui.errors import Refusal

pytestmark = pytest.mark.django_db
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
EVERYTHING = Released(True, True, True, True)


@pytest.fixture
def room():
    return make_class()


def shown(assignment, student, at=None):
    fresh = Assignment.objects.get(pk=assignment.pk)
    return released_to(fresh, window_for(fresh, student), at or timezone.now())


def make_exam(room, closes_at, **settings):
    settings = {"marks_release": Release.AT_ONCE, "solutions_release": Release.AT_ONCE} | settings
    return make_assignment(room.course, kind=Kind.EXAM, closes_at=closes_at, **settings)


def test_homework_shows_marks_at_once_and_solutions_only_when_the_student_can_do_no_more(room):
    due = timezone.now() + HOUR
    homework = make_assignment(room.course, due_at=due)
    punctual, extended = room.students
    grant_extension(homework, room.instructor.user, enrolment=extended, due_at=due + HOUR)
    assert shown(homework, punctual) == Released(marks=True, feedback=True)
    assert shown(homework, punctual, due + MINUTE) == EVERYTHING
    assert shown(homework, extended, due + MINUTE) == Released(marks=True, feedback=True)
    release_by_hand(homework, "solutions")
    assert not shown(homework, extended, due + MINUTE).solutions


def test_feedback_and_solutions_never_come_before_the_marks(room):
    homework = make_assignment(room.course, due_at=timezone.now() - HOUR, marks_release=Release.MANUAL)
    assert shown(homework, room.students[0]) == Released()
    release_by_hand(homework, "marks")
    assert shown(homework, room.students[0]) == EVERYTHING
    release_by_hand(homework, "marks", released=False)
    assert shown(homework, room.students[0]) == Released()


@pytest.mark.parametrize("how", ["own extension", "section's extension", "extra minutes", "standing extra time"])
def test_exam_shows_nothing_while_anyone_can_still_sit_it(room, how):
    closes = timezone.now() - MINUTE
    exam = make_exam(room, closes)
    finished, other = room.students
    section = Section.objects.create(course=room.course, name="Evening")
    section.enrolments.add(other)
    assert shown(exam, finished) == EVERYTHING
    if how == "standing extra time":
        change_person(other, extra_time_percent=50)
    else:
        terms = {
            "own extension": {"enrolment": other, "closes_at": closes + 30 * MINUTE},
            "section's extension": {"section": section, "closes_at": closes + 30 * MINUTE},
            "extra minutes": {"enrolment": other, "extra_minutes": 30},
        }[how]
        with pytest.raises(Refusal, match="released already"):
            grant_extension(exam, room.instructor.user, **terms)
        grant_extension(exam, room.instructor.user, although_released=True, **terms)
    assert shown(exam, finished, closes + 30 * MINUTE) == Released()
    assert shown(exam, finished, closes + 31 * MINUTE) == EVERYTHING
    with pytest.raises(Refusal, match="can still sit"):
        release_by_hand(exam, "marks")


@pytest.mark.parametrize("how", ["excused", "dropped", "out of time"])
def test_an_extension_that_cannot_be_used_holds_nobody_back(room, how):
    exam = make_exam(room, timezone.now() + HOUR)
    finished, other = room.students
    grant_extension(exam, room.instructor.user, enrolment=other, closes_at=exam.closes_at + 100 * HOUR)
    if how == "excused":
        excuse(exam, room.instructor.user, enrolment=other)
        with pytest.raises(Refusal, match="excused"):
            start_exam(exam, other)
    elif how == "dropped":
        drop(other)
    else:
        start_exam(exam, other)
    assert shown(exam, finished, exam.closes_at + HOUR) == EVERYTHING


def test_exam_paper_is_hidden_before_the_start_and_between_the_end_and_the_marks(room):
    exam = make_exam(room, timezone.now() + 5 * HOUR)
    student = room.students[0]
    assert not may_see_questions(exam, window_for(exam, student), timezone.now())
    window = start_exam(exam, student)
    assert start_exam(exam, student).started_at == window.started_at == ExamStart.objects.get().started_at
    seen = [may_see_questions(exam, window, window.started_at + hours * HOUR) for hours in (0.5, 2, 6)]
    assert seen == [True, False, True]


@pytest.mark.parametrize(("opens", "message"), [(HOUR, "opens on"), (-3 * HOUR, "has closed")])
def test_exam_cannot_be_started_outside_its_window(room, opens, message):
    exam = make_exam(room, timezone.now() + opens + HOUR, opens_at=timezone.now() + opens)
    with pytest.raises(Refusal, match=message):
        start_exam(exam, room.students[0])
    assert not ExamStart.objects.exists()


def test_reopening_homework_whose_solutions_are_out_must_be_confirmed(room):
    homework = make_assignment(room.course, due_at=timezone.now() - HOUR)
    with pytest.raises(Refusal, match="solutions have been released"):
        change_assignment(homework, due_at=timezone.now() + HOUR)
    change_assignment(homework, due_at=timezone.now() + HOUR, although_released=True)
    assert not shown(homework, room.students[0]).solutions
