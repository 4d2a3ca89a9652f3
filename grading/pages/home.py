"""The home page, a student's pages for a course and an assignment, and starting an exam."""

from collections import Counter

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from courses import frame
from courses import permissions as courses
from courses.deadlines import Phase, window_for
from courses.exams import start_exam
from courses.models import Enrolment
from courses.release import released_to
from grading import exams
from grading.models import Ticket
from grading.notices import unread_notices
from grading.overview import Standing, standings
from grading.practice import practice_for
from grading.questions import open_assignment
from grading.review.queue import Filters, count_to_do
from grading.visibility import why_hidden
from question_bank.store.loading import load_item
from ui.errors import flashed


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    memberships = list(courses.memberships(request.user))
    studying = [enrolment for enrolment in memberships if not enrolment.is_staff]
    teaching = [enrolment for enrolment in memberships if enrolment.is_staff]
    everything = standings(studying) if studying else []
    held_up = Ticket.objects.filter(~Q(problem=""), enrolment__course__in=[e.course_id for e in teaching])
    stuck = Counter(held_up.values_list("enrolment__course", flat=True))
    practice = [
        (
            enrolment.course,
            practice_for(enrolment, [s for s in everything if s.assignment.course_id == enrolment.course_id]),
        )
        for enrolment in studying
    ]
    context = {
        "is_student": bool(studying),
        **_by_phase(everything),
        "notices": unread_notices(work for standing in everything for work in standing.works),
        "practice": [(course, own) for course, own in practice if own.items],
        "teaching": [
            (enrolment, stuck[enrolment.course_id], count_to_do(enrolment, Filters())) for enrolment in teaching
        ],
    }
    return render(request, "grading/home.html", context)


def course_page(request: HttpRequest, student: Enrolment) -> HttpResponse:
    context = _by_phase(standings([student])) | frame.context(student, "assignments")
    return render(request, "grading/course.html", context)


def _by_phase(everything: list[Standing]) -> dict[str, list[Standing]]:
    return {
        "open": [s for s in everything if s.phase in (Phase.READY, Phase.OPEN, Phase.LATE)],
        "coming": [s for s in everything if s.phase == Phase.NOT_OPEN],
        "closed": [s for s in reversed(everything) if s.phase == Phase.CLOSED],
    }


@require_safe
def assignment_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, enrolment = courses.student_assignment(request.user, assignment_id)
    window = window_for(assignment, enrolment)
    if window.started_at and window.phase(timezone.now()) == Phase.CLOSED:
        for pk in enrolment.questions.filter(assignment=assignment, to_hand_in=True).values_list("pk", flat=True):
            exams.hand_in(pk)
    standing = Standing(window, open_assignment(window, enrolment), timezone.now())
    membership = courses.member(request.user, assignment.course_id) if enrolment.is_preview else enrolment
    context = {
        "assignment": assignment,
        "window": window,
        "standing": standing,
        "released": released_to(assignment, window, standing.now),
        "attempt_limit": assignment.attempt_limit and assignment.attempt_limit + window.extra_attempts,
        "why_hidden": why_hidden(window),
        "seconds_left": exams.seconds_left(window, standing.now),
        "questions": [
            {"question": work.question, "title": load_item(work.question.version_id).title, "progress": progress}
            for work, progress in zip(standing.works, standing.progress, strict=True)
        ],
    }
    return render(request, "grading/assignment.html", context | frame.context(membership, "assignments"))


@require_POST
def start(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, enrolment = courses.student_assignment(request.user, assignment_id)
    with flashed(request):
        start_exam(assignment, enrolment)
    return redirect("grading:assignment", assignment_id)
