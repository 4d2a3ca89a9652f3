"""An assignment as its staff see it: making it, its settings, publishing and releasing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.permissions import signed_in
from courses import assignments, frame, permissions, publishing
from courses.allocation import items_of
from courses.models import Assignment, Kind, Release, State
from courses.pages.forms import AssignmentForm, NewAssignmentForm, ReadyMadeForm
from courses.pages.rendering import course_page, posted
from courses.preview import discard_previews
from courses.release import class_release, exam_is_over
from question_bank.permissions import visible_banks
from question_bank.store.banks import ready_made_assignments
from ui.errors import Refusal, flashed, shown_on


def new(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = NewAssignmentForm(posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect(
                "courses:add_items", assignments.create_assignment(membership.course, **form.cleaned_data).pk
            )
    banks = [
        (bank, ready_made_assignments(bank)) for bank in visible_banks(membership.user).order_by("bundled", "name")
    ]
    return course_page(request, membership, "assignments", "new_assignment", form=form, banks=banks, kinds=Kind.choices)


@require_POST
def from_ready_made(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = ReadyMadeForm(request.POST)
    with flashed(request):
        if not form.is_valid():
            raise Refusal("Choose one of the ready-made assignments.")
        chosen = form.cleaned_data
        ready_made = permissions.usable_ready_made(membership.user, chosen["bank"], chosen["ready_made"])
        made = assignments.create_from_ready_made(membership.course, ready_made, kind=chosen["kind"])
        return redirect("courses:assignment", made.pk)
    return redirect("courses:new_assignment", course_id)


def manage(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.staff_assignment(request.user, assignment_id)
    now = timezone.now()
    job = assignment.job if assignment.state == State.PUBLISHING else None
    items = items_of(assignment)
    released = class_release(assignment, now)
    results = [
        {
            "name": name,
            "rule": _rule_in_words(assignment, name),
            "is_out": getattr(released, name),
            "by_hand": getattr(assignment, f"{name}_released_at"),
        }
        for name in assignments.RESULTS
    ]
    return course_page(
        request,
        membership,
        "assignments",
        "assignment",
        assignment=assignment,
        items=items,
        failed=any(item.problem for item in items),
        pools=assignment.pools.all(),
        editable=membership.is_instructor and assignment.state == State.DRAFT,
        job=job,
        results=results,
        exam_running=assignment.is_exam and not exam_is_over(assignment, now),
        has_closed=assignment.last_moment and assignment.last_moment < now,
        has_idle_penalty=_has_idle_penalty(assignment),
        seen_banks=set(visible_banks(membership.user).values_list("pk", flat=True)),
        staff_links=frame.assignment_links(assignment, membership) if assignment.is_published else [],
        extensions=assignment.extensions.count(),
        excusals=assignment.excusals.count(),
    )


def _has_idle_penalty(assignment: Assignment) -> bool:
    takes_late_work = assignment.due_at and assignment.closes_at and assignment.closes_at > assignment.due_at
    return bool(assignment.late_penalty_percent or assignment.daily_penalty_percent) and not takes_late_work


def _rule_in_words(assignment: Assignment, result: assignments.Result) -> str:
    rule = Release(getattr(assignment, f"{result}_release"))
    if rule == Release.MANUAL:
        return "When released by hand"
    if result != "marks" and (assignment.is_exam or assignment.marks_release != Release.AT_ONCE):
        return "With the marks" if assignment.is_exam or rule == Release.AT_ONCE else "With the marks, after it closes"
    if assignment.is_exam:
        return "When the last student's time ends"
    return "As each question is finished" if (result, rule) == ("solutions", Release.AT_ONCE) else rule.label


def settings(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    form = AssignmentForm(posted(request), assignment)
    if form.is_valid():
        with shown_on(form):
            assignments.change_assignment(assignment, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return _back_to(assignment)
    return course_page(request, membership, "assignments", "assignment_settings", assignment=assignment, form=form)


def _back_to(assignment: Assignment) -> HttpResponse:
    return redirect("courses:assignment", assignment.pk)


@require_POST
def publish(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        publishing.publish(assignment, signed_in(request))
    return _back_to(assignment)


@require_POST
def unpublish(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        publishing.unpublish(assignment)
        messages.success(request, "It is a draft again, and students cannot see it.")
    return _back_to(assignment)


@require_POST
def release(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        for result in assignments.RESULTS:
            if result in request.POST:
                assignments.release_by_hand(assignment, result, released=request.POST[result] == "release")
    return _back_to(assignment)


@require_POST
def preview(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.staff_assignment(request.user, assignment_id)
    if "afresh" in request.POST:
        discard_previews(assignment, membership)
    job = publishing.prepare_preview(assignment, membership)
    return redirect("ui:job", job.pk) if job else redirect(frame.student_page(assignment))


@require_POST
def duplicate(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    return _back_to(assignments.duplicate_assignment(assignment))


@require_POST
def delete(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        assignments.delete_assignment(assignment)
        messages.success(request, f"{assignment.title} is deleted.")
        return redirect("courses:course", assignment.course_id)
    return _back_to(assignment)
