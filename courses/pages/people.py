"""The people of a course: the list, one person, roster import and invitations."""

from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.permissions import signed_in
from courses import invitations, listing, people, permissions
from courses.models import Course, Enrolment, Enrolments, Role, RosterUpload
from courses.pages.forms import InvitationForm, PersonForm, RosterForm
from courses.pages.rendering import course_page, form_page, posted
from courses.rosters import importing
from courses.rosters.plan import plan_import
from courses.rosters.reading import read_given
from ui import mail
from ui.downloads import download
from ui.errors import flashed, shown_on
from ui.paging import page_of


class Filters(forms.Form):
    text = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    role = forms.ChoiceField(choices=[("", "Every role"), *Role.choices], required=False)
    dropped = forms.BooleanField(label="Dropped", required=False)
    field_order = ["text", "role", "section", "dropped"]

    def __init__(self, query: QueryDict, course: Course) -> None:
        super().__init__(query)
        if sections := list(course.sections.values_list("pk", "name")):
            choices = [("", "Every section"), *sections]
            self.fields["section"] = forms.TypedChoiceField(choices=choices, coerce=int, required=False)
            self.order_fields(self.field_order)


def people_list(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.staff(request.user, course_id)
    filters = Filters(request.GET, membership.course)
    filters.is_valid()
    everyone = permissions.visible_people(membership)
    page = page_of(request, listing.listed(everyone, **filters.cleaned_data))
    return course_page(
        request,
        membership,
        "people",
        "people",
        page=page,
        rows=[(person, listing.status_of(person)) for person in page],
        filters=filters,
        students=everyone.students().count(),
        uninvited=invitations.invitees(membership).count() if membership.is_instructor else 0,
    )


def add_person(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = PersonForm(posted(request), membership.course)
    if form.is_valid():
        with shown_on(form):
            added = people.add_person(membership.course, membership.user, **form.cleaned_data)
            messages.success(request, f"{added.name} is in the course.")
            return redirect("courses:people", course_id)
    back = reverse("courses:people", args=[course_id])
    return form_page(request, membership, "people", form=form, title="Add a person", submit="Add", cancel_url=back)


def person(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    shown = permissions.person(membership, pk)
    form = PersonForm(posted(request), membership.course, shown)
    if form.is_valid():
        with shown_on(form):
            changed = people.change_person(permissions.person(membership, pk), **form.cleaned_data)
            messages.success(request, f"The changes to {changed.name} are saved.")
            return redirect(
                "courses:people" if changed.is_staff or changed != membership else "courses:course", course_id
            )
    context = {"form": form, "person": shown, "status": listing.status_of(shown), "can_mail": mail.can_send()}
    return course_page(request, membership, "people", "person", **context)


@require_POST
def drop(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    leaving = permissions.person(membership, pk)
    with flashed(request):
        people.drop(leaving)
        messages.success(request, f"{leaving.name} is dropped. Their work is kept.")
        if leaving == membership:
            return redirect("courses:list")
    return redirect("courses:people", course_id)


@require_POST
def restore(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    returning = permissions.person(permissions.instructor(request.user, course_id), pk)
    people.restore(returning)
    messages.success(request, f"{returning.name} is back in the course.")
    return redirect("courses:people", course_id)


def roster(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        with shown_on(form):
            listed = read_given(**form.cleaned_data)
            plan_import(membership.course, listed)
            return redirect(
                "courses:roster_preview", course_id, importing.hold_for_preview(membership.course, listed).pk
            )
    return form_page(
        request,
        membership,
        "people",
        form=form,
        title="Import a roster",
        intro="You will see who would be added, changed or missing before anything is saved.",
        submit="Preview",
        cancel_url=reverse("courses:people", args=[course_id]),
    )


def roster_preview(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    upload = get_object_or_404(RosterUpload, course=course_id, pk=pk)
    listed = importing.people_in(upload)
    with flashed(request):
        if request.method != "POST":
            plan = plan_import(membership.course, listed)
            return course_page(
                request, membership, "people", "roster_preview", plan=plan, page=page_of(request, plan.lines())
            )
        drop_missing = "drop_missing" in request.POST
        if len(listed) > importing.MOST_IN_A_REQUEST:
            return redirect(importing.start_import(upload, membership.user, drop_missing=drop_missing))
        plan = importing.import_roster(membership.course, membership.user, listed, drop_missing=drop_missing)
        messages.success(request, f"The roster is imported: {plan.summary(drop_missing)}.")
        return redirect("courses:people", course_id)
    return redirect("courses:roster", course_id)


@never_cache
def invite(request: HttpRequest, course_id: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    form = InvitationForm(posted(request), membership.course)
    if form.is_valid():
        with shown_on(form):
            return _invite(request, membership, invitations.invitees(membership, **form.cleaned_data))
    return course_page(
        request,
        membership,
        "people",
        "invite",
        form=form,
        can_mail=mail.can_send(),
        uninvited=invitations.invitees(membership).count(),
        waiting=invitations.invitees(membership, again=True).count(),
    )


@never_cache
@require_POST
def invite_person(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    membership = permissions.instructor(request.user, course_id)
    with flashed(request):
        return _invite(
            request, membership, invitations.invitees(membership, enrolment=permissions.person(membership, pk))
        )
    return redirect("courses:person", course_id, pk)


def _invite(request: HttpRequest, membership: Enrolment, invitees: Enrolments) -> HttpResponse:
    base_url = invitations.site_url(request)
    if request.POST.get("by") == "mail":
        return redirect("ui:job", invitations.send_invitations(membership, invitees, base_url).pk)
    slips = invitations.print_links(membership, invitees, base_url)
    if request.POST.get("by") == "file":
        return download(invitations.for_mail_merge(slips), f"{membership.course.code} links.csv", "text/csv")
    is_local = urlsplit(base_url).hostname in ("localhost", "127.0.0.1", "::1")
    return course_page(request, membership, "people", "links", slips=slips, is_local=is_local)


def join(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return redirect("courses:course", invitations.join_course(signed_in(request), code).course_id)
    return render(request, "courses/join.html", {"enrolment": invitations.invitation_for(signed_in(request), code)})
