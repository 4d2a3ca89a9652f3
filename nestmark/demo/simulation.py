"""Filling the demo course once it is up: a chain of background jobs, so that nobody waits and a crash loses nothing."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from accounts.models import User
from courses.models import Course
from courses.publishing import publish_now
from grading.insight.reports import work_out
from nestmark.demo import coursework, past_work
from nestmark.demo.people import DEMO_EMAIL, SIMULATED_STUDENTS
from ui import jobs
from ui.models import Job, JobUnit

JOB = "demo.simulate"
STUDENTS_A_UNIT = 5


def _instructor() -> User:
    return User.objects.get(email=DEMO_EMAIL)


def _set_work_to_try(course: Course, _: Any) -> None:
    for assignment in coursework.draft_work_to_try(course):
        if not assignment.is_published:
            publish_now(assignment)


def _enrol_the_class(course: Course, _: Any) -> None:
    coursework.enrol_simulated_class(course)
    coursework.draft_past_homework(course, _instructor())


def _publish(course: Course, week: int) -> None:
    assignment = coursework.past_homework(course)[week]
    if not assignment.is_published:
        publish_now(assignment)


def _do_homework(course: Course, unit: tuple[int, int]) -> None:
    week, start = unit
    assignment, instructor = coursework.past_homework(course)[week], _instructor()
    for number, student in list(enumerate(coursework.simulated_students(course)))[start : start + STUDENTS_A_UNIT]:
        past_work.do_homework(assignment, week, student, number, instructor)


def _review(course: Course, _: Any) -> None:
    first, second, *_rest = coursework.past_homework(course)
    past_work.mark_essays(first, User.objects.get(username="ta"))
    past_work.ask_for_second_looks(second)


def _find_insight(course: Course, week: int) -> None:
    work_out(course.enrolments.staff().get(user=_instructor()), coursework.past_homework(course)[week].pk)


_WEEKS = list(range(len(coursework.HOMEWORK)))
STAGES: list[tuple[Callable[[Course, Any], None], list[Any]]] = [
    (_set_work_to_try, [0]),
    (_enrol_the_class, [0]),
    (_publish, _WEEKS),
    (_do_homework, [(week, start) for week in _WEEKS for start in range(0, SIMULATED_STUDENTS, STUDENTS_A_UNIT)]),
    (_review, [0]),
    (_find_insight, _WEEKS),
]


def _latest() -> Job | None:
    return Job.objects.filter(kind=JOB).order_by("started_at").last()


def simulate_class(course: Course) -> None:
    """Start the chain, or take it up where it stopped. No worker may be running yet."""
    job = _latest()
    if job is None or job.status == Job.Status.FAILED:
        _start(course.pk, job.payload["stage"] if job else 0)
    else:
        JobUnit.objects.filter(job=job, is_done=False).update(leased_until=timezone.now(), tries=0)


def _start(course_id: int, stage: int) -> None:
    payload = {"course": course_id, "stage": stage}
    jobs.start(JOB, title="Simulating a class", units=STAGES[stage][1], owner=_instructor(), payload=payload)


@jobs.step(JOB)
def _do_unit(job: Job, unit: Any) -> None:
    STAGES[job.payload["stage"]][0](Course.objects.get(pk=job.payload["course"]), unit)


@jobs.finish(JOB)
def _start_next_stage(job: Job) -> None:
    if job.payload["stage"] + 1 < len(STAGES):
        _start(job.payload["course"], job.payload["stage"] + 1)
