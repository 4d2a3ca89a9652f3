"""Choosing an assignment's items, and gathering them into pools."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses import assignment_items, permissions
from courses.allocation import items_of
from courses.models import State
from courses.pages.forms import ItemForm, PoolForm
from courses.pages.rendering import course_page, form_page, posted
from question_bank.store.search import search_items, skills_and_kinds
from ui.errors import Refusal, flashed, shown_on
from ui.paging import page_of


def add_items(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    sent = request.POST or request.GET
    wanted = {name: sent.get(name, "").replace("\0", "") for name in ("text", "skill", "kind")}
    ticked = [int(pk) for pk in sent.getlist("item") if pk.isdecimal() and len(pk) < 18]
    if "search" in request.POST:
        return redirect(f"{request.path}?{urlencode({**wanted, 'item': ticked}, doseq=True)}")
    if request.method == "POST":
        with flashed(request):
            if not ticked:
                raise Refusal("Tick the items to add.")
            assignment_items.add_items(assignment, permissions.usable_versions(membership.user, ticked))
            return redirect("courses:assignment", assignment_id)
    found = search_items(membership.user, text=wanted["text"], skill=wanted["skill"], kind=wanted["kind"])
    page = page_of(request, found, 100)
    ticked_elsewhere = search_items(membership.user).filter(pk__in=set(ticked) - {item.pk for item in page})
    skills, kinds = skills_and_kinds(search_items(membership.user))
    return course_page(
        request,
        membership,
        "assignments",
        "add_items",
        assignment=assignment,
        page=page,
        listed=[*ticked_elsewhere, *page],
        ticked=ticked,
        present=set(assignment.items.values_list("version__item", flat=True)),
        wanted=wanted,
        skills=skills,
        kinds=kinds,
    )


def item(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    shown = get_object_or_404(assignment.items, pk=pk)
    form = ItemForm(posted(request), shown, assignment.state == State.DRAFT)
    if form.is_valid():
        with shown_on(form):
            assignment_items.change_item(shown, **form.cleaned_data)
            return redirect("courses:assignment", assignment_id)
    back = reverse("courses:assignment", args=[assignment_id])
    context = {
        "assignment": assignment,
        "form": form,
        "title": shown.version.title,
        "submit": "Save",
        "cancel_url": back,
    }
    return form_page(request, membership, "assignments", **context)


@require_POST
def update_item(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    outdated = get_object_or_404(assignment.items, pk=pk)
    with flashed(request):
        [latest] = permissions.usable_versions(membership.user, [outdated.version.item_id])
        assignment_items.change_item(outdated, version=latest)
        messages.success(request, f"“{latest.title}” is now at version {latest.number}.")
    return redirect("courses:assignment", assignment_id)


@require_POST
def remove_item(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        assignment_items.remove_item(get_object_or_404(assignment.items, pk=pk))
    return redirect("courses:assignment", assignment_id)


def new_pool(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, membership = permissions.instructor_assignment(request.user, assignment_id)
    form = PoolForm(posted(request), items_of(assignment))
    if form.is_valid():
        with shown_on(form):
            assignment_items.make_pool(assignment, **form.cleaned_data)
            return redirect("courses:assignment", assignment_id)
    return form_page(
        request,
        membership,
        "assignments",
        assignment=assignment,
        form=form,
        title="Make a pool",
        intro="Each student is given their own secret draw from the pool's items.",
        submit="Make the pool",
        cancel_url=reverse("courses:assignment", args=[assignment_id]),
    )


@require_POST
def dissolve_pool(request: HttpRequest, assignment_id: int, pk: int) -> HttpResponse:
    assignment, _ = permissions.instructor_assignment(request.user, assignment_id)
    with flashed(request):
        assignment_items.dissolve_pool(get_object_or_404(assignment.pools, pk=pk))
    return redirect("courses:assignment", assignment_id)
