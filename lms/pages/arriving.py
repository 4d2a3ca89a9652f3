"""The end of a launch, in the browser that began it: whose account, which course, and then the work itself."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.permissions import signed_in
from courses import frame
from courses.course_setup import create_course
from courses.models import Role
from courses.pages.forms import CourseForm
from courses.permissions import memberships
from lms.lti import entering, launches, linking, matches
from lms.lti.claims import CHOOSING
from lms.lti.entering import Entry
from lms.lti.launches import Arrival
from lms.models import CourseLink
from lms.pages.launching import cookie_name
from ui.errors import Refusal, flashed, shown_on


@login_not_required
@require_http_methods(["GET", "POST"])
def arrive(request: HttpRequest, ticket: str) -> HttpResponse:
    arrival = launches.find_arrival(ticket)
    cookie = cookie_name(arrival.launch.nonce)
    if request.get_signed_cookie(cookie, None) != arrival.launch.nonce or arrival.message.kind == CHOOSING:
        raise Refusal(f"This launch began in another browser, or this one keeps no cookies. {launches.AGAIN}")
    link, step = arrival.link(), request.POST.get("step", "")
    if link is None and arrival.message.role != Role.INSTRUCTOR:
        raise Refusal("Your instructor has not linked this course to Nestmark yet.")
    if step == "sign_in":
        auth.logout(request)
        return redirect_to_login(request.path)
    if step == "connect":
        with flashed(request):
            matches.connect_account(arrival, signed_in(request))
        return redirect(request.path)
    if step != "new" and entering.may_have_account(arrival, link):
        return _ask_for_account(request, arrival)
    user = entering.account_of(arrival)
    if request.user != user:
        auth.login(request, user)
    if link is None:
        return _ask_for_course(request, arrival, user, step)
    response = redirect(_destination(request, entering.enter(arrival, link)))
    response.delete_cookie(cookie, path=reverse("lms:launch"))
    return response


def _ask_for_account(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    can_connect = isinstance(request.user, User) and matches.can_connect(arrival, request.user)
    context = {"platform": arrival.platform, "person": arrival.message, "can_connect": can_connect}
    return render(request, "lms/account.html", context)


def _ask_for_course(request: HttpRequest, arrival: Arrival, user: User, step: str) -> HttpResponse:
    taught = memberships(user).filter(role=Role.INSTRUCTOR).order_by("-course")
    form = CourseForm(request.POST if step == "create" else None)
    form.initial = {"code": arrival.message.context_label[:40], "title": arrival.message.course_title}
    link: CourseLink | None = None
    if step == "link" and (own := next((e for e in taught if str(e.course_id) == request.POST.get("course")), None)):
        link = linking.link_course(arrival, own)
    elif form.is_valid():
        with shown_on(form), transaction.atomic():
            link = linking.link_course(arrival, create_course(user, **form.cleaned_data).enrolments.get())
    if link:
        messages.success(request, f"{link.title} on {arrival.platform} is now linked to this course.")
        return redirect(request.path)
    context = {"platform": arrival.platform, "person": arrival.message, "taught": taught, "form": form}
    return render(request, "lms/link_course.html", context)


def _destination(request: HttpRequest, entry: Entry) -> str:
    enrolment, assignment = entry.enrolment, entry.assignment
    if assignment and enrolment.is_staff:
        return reverse("courses:assignment", args=[assignment.pk])
    if assignment and assignment.is_published:
        return frame.student_page(assignment)
    if entry.lacks_assignment and enrolment.is_instructor:
        messages.warning(request, "That link names no assignment of this course. Choose one for its column below.")
        return reverse("lms:course", args=[enrolment.course_id])
    if assignment or entry.lacks_assignment:
        messages.info(request, "That assignment is not ready yet. Here is the rest of the course.")
    return reverse("courses:course", args=[enrolment.course_id])
