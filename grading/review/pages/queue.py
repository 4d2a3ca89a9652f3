"""The queue's page, and the ways into and along it."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from courses import frame
from courses.models import AssignmentItem, Enrolment, State
from courses.permissions import staff, staff_assignment
from grading import permissions
from grading.review import names, queue, rows
from grading.review.filtering import OUTCOMES, read_filters
from grading.review.queue import Filters, Show
from ui.errors import Refusal

PAGE = 50


def queue_url(course_id: int, filters: Filters) -> str:
    return f"{reverse('grading:review', args=[course_id])}?{filters.query()}"


def answer_url(answer_id: int, filters: Filters) -> str:
    return f"{reverse('grading:review_answer', args=[answer_id])}?{filters.query()}"


def number_in(values: Any, name: str) -> int | None:
    text = values.get(name, "")
    if text and not (text.isascii() and text.isdigit() and len(text) < 17):
        raise Refusal(f"“{name}” must be a whole number.")
    return int(text) if text else None


@require_safe
def queue_page(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = staff(request.user, course_id)
    name_of = names.namer(viewer)
    filters, choices = _choices(viewer, read_filters(request.GET))
    answers = listed = queue.answers_for(viewer, filters)
    if after := number_in(request.GET, "after"):
        listed = answers.filter(queue.beyond(permissions.staff_answer(request.user, after)[0], filters))
    ids = list(listed.values_list("id", flat=True)[: PAGE + 1])
    page = rows.describe(viewer, ids[:PAGE], name_of)
    counts = queue.count_to_do(viewer, filters)
    groups = queue.count_by_part(answers) if filters.is_to_do and ids else []
    context = {
        "filters": filters,
        "rows": page,
        "after": after,
        "more": ids[PAGE - 1] if len(ids) > PAGE else None,
        "names_hidden": name_of.hidden,
        "shows": [(show.value, show.label, counts.get(show), filters.query(show=show.value)) for show in Show],
        "groups": [group | {"query": filters.query(item=group["item"], part=group["part"])} for group in groups],
        "without_student": filters.query(student=None),
    }
    return render(request, "grading/review/queue.html", context | choices | frame.context(viewer, "review"))


def _choices(viewer: Enrolment, filters: Filters) -> tuple[Filters, dict[str, Any]]:
    """What each filter offers. An item or part that is left over from another choice is let go."""
    published = AssignmentItem.objects.filter(assignment__course=viewer.course_id, assignment__state=State.PUBLISHED)
    columns = ("id", "assignment", "assignment__title", "version", "version__title", "version__parts")
    items = list(published.order_by("assignment", "position").values(*columns))
    assignments = {item["assignment"]: item["assignment__title"] for item in items}
    chosen = next((item for item in items if item["id"] == filters.item), None)
    if chosen and filters.assignment not in (None, chosen["assignment"]):
        filters, chosen = replace(filters, item=None, part=""), None
    parts = [part["id"] for part in chosen["version__parts"]] if chosen else []
    if chosen:
        filters = replace(filters, assignment=chosen["assignment"], part=filters.part if filters.part in parts else "")
    items = [item for item in items if filters.assignment in (None, item["assignment"])]
    titles = rows.mistake_titles(item["version"] for item in ([chosen] if chosen else items))
    if filters.mistake:
        titles[filters.mistake] = rows.title_of(filters.mistake, titles)
    limited = viewer.limited_to_sections and not viewer.is_instructor
    offered = {
        "assignment": list(assignments.items()),
        "item": [(item["id"], item["version__title"]) for item in items] if filters.assignment else [],
        "part": [(part, part) for part in parts or filter(None, [filters.part])],
        "section": list((viewer.sections if limited else viewer.course.sections).values_list("id", "name")),
        "outcome": OUTCOMES,
        "mistake": sorted(titles.items(), key=lambda pair: pair[1]),
    }
    return filters, {"selects": [(name, getattr(filters, name), each) for name, each in offered.items() if each]}


@require_safe
def assignment_queue(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, _ = staff_assignment(request.user, assignment_id)
    return redirect(queue_url(assignment.course_id, Filters(Show.NEEDS.value, assignment=assignment.pk)))


@require_safe
def step(request: HttpRequest, course_id: int) -> HttpResponse:
    """Open the first free answer of a queue, or the one `after` or `before` another."""
    viewer, filters = staff(request.user, course_id), read_filters(request.GET)
    after, before = (
        permissions.staff_answer(request.user, pk)[0] if (pk := number_in(request.GET, name)) else None
        for name in ("after", "before")
    )
    found = queue.previous_answer(viewer, filters, before) if before else queue.claim_next(viewer, filters, after)
    if found is None:
        messages.info(request, "There is no other answer for you to open here.")
    return redirect(answer_url(found, filters) if found else queue_url(course_id, filters))


@require_POST
def set_names(request: HttpRequest, course_id: int) -> HttpResponse:
    names.hide_names(staff(request.user, course_id), request.POST.get("hidden") == "yes")
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_ours else reverse("grading:review", args=[course_id]))
