"""An assignment's extensions and excusals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from courses import extensions, permissions
from courses.pages.forms import ExcusalForm, ExtensionForm
from courses.pages.rendering import course_page, posted
from ui.errors import flashed, shown_on
from ui.paging import page_of


def extension_list(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    form = ExtensionForm(posted(request), assignment)
    if form.is_valid():
        with shown_on(form):
            granted = extensions.grant_extension(assignment, membership.user, **form.cleaned_data)
            messages.success(request, f"{granted.enrolment or granted.section} has the extension.")
            return redirect("courses:extensions", assignment_id)
    page = page_of(request, assignment.extensions.select_related("enrolment", "section"))
    return course_page(request, membership, "assignments", "extensions", assignment=assignment, form=form, page=page)


@require_POST
def withdraw_extension(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        extensions.withdraw_extension(get_object_or_404(assignment.extensions, pk=pk))
    return redirect("courses:extensions", assignment_id)


def excusal_list(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    form = ExcusalForm(posted(request), assignment.course)
    if form.is_valid():
        with shown_on(form):
            excusal = extensions.excuse(assignment, membership.user, **form.cleaned_data)
            messages.success(request, f"{excusal.enrolment} is excused.")
            return redirect("courses:excusals", assignment_id)
    page = page_of(request, assignment.excusals.select_related("enrolment"))
    return course_page(request, membership, "assignments", "excusals", assignment=assignment, form=form, page=page)


@require_POST
def withdraw_excusal(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    extensions.withdraw_excusal(get_object_or_404(assignment.excusals, pk=pk))
    return redirect("courses:excusals", assignment_id)
