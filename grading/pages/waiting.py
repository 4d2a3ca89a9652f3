"""For staff: the submissions that no worker has marked yet, and why."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from courses import frame
from courses.permissions import staff
from grading import permissions, tickets
from grading.review.names import namer
from ui.paging import page_of


@require_safe
def waiting_page(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = staff(request.user, course_id)
    page, name_of = page_of(request, tickets.waiting_in(viewer)), namer(viewer)
    context = {"page": page, "rows": [(ticket, name_of(ticket.enrolment)) for ticket in page]}
    return render(request, "grading/waiting.html", context | frame.context(viewer, "waiting"))


@require_POST
def retry(request: HttpRequest, submission_id: int) -> HttpResponse:
    submission, viewer = permissions.staff_submission(request.user, submission_id)
    tickets.retry(submission.pk)
    messages.success(request, "It is back in the queue.")
    return redirect("grading:waiting", viewer.course_id)
