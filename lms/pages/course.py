"""A course's Platform tab: its links, its roster's matches, and the scores that have not arrived."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.permissions import signed_in
from courses import frame
from courses.permissions import instructor, staff
from lms import permissions
from lms.lti import linking, matches, rosters
from lms.models import Platform
from lms.scores import overview, sending
from ui.errors import flashed
from ui.paging import page_of

NAMED_AT_MOST = 20


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = staff(request.user, course_id)
    unknown = overview.unknown_students(viewer)
    context = {
        "links": viewer.course.platform_links.select_related("platform", "job"),
        "has_platforms": Platform.objects.filter(is_active=True).exists(),
        "columns": overview.counted_columns(viewer),
        "assignments": viewer.course.assignments.all(),
        "page": page_of(request, overview.undelivered(viewer)),
        "unknown": unknown[:NAMED_AT_MOST],
        "unknown_count": unknown.count(),
    }
    if viewer.is_instructor:
        context |= {"code": linking.linking_code(viewer), "match_count": matches.open_matches(viewer.course).count()}
    return render(request, "lms/course.html", frame.context(viewer, "platform") | context)


def match_list(request: HttpRequest, course_id: int) -> HttpResponse:
    viewer = instructor(request.user, course_id)
    if request.method == "POST":
        done, refusals = matches.confirm_unused_matches(viewer.course)
        messages.success(request, f"{done} confirmed.")
        for refusal in refusals[:NAMED_AT_MOST]:
            messages.error(request, refusal)
        return redirect("lms:matches", course_id)
    page = page_of(request, matches.open_matches(viewer.course))
    return render(request, "lms/matches.html", frame.context(viewer, "platform") | {"page": page})


@require_POST
def settle_match(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    member = permissions.match(signed_in(request), course_id, pk)
    with flashed(request):
        (matches.confirm_match if "same" in request.POST else matches.reject_match)(member)
    return redirect("lms:matches", course_id)


@require_POST
def sync(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    user = signed_in(request)
    return redirect(rosters.start_sync(permissions.link(user, course_id, pk), user, drop="drop" in request.POST))


@require_POST
def unlink(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    permissions.link(signed_in(request), course_id, pk).delete()
    messages.success(request, "The link is removed. Its people and their work stay in this course.")
    return redirect("lms:course", course_id)


@require_POST
def point_column(request: HttpRequest, course_id: int, pk: int) -> HttpResponse:
    column = permissions.column(signed_in(request), course_id, pk)
    assignment = linking.assignment_numbered(column.link.course, request.POST.get("assignment", ""))
    linking.point_column(column, assignment)
    messages.success(request, f"{column.title} gets {f'the scores of {assignment}' if assignment else 'no scores'}.")
    return redirect("lms:course", course_id)


@require_POST
def send_again(request: HttpRequest, course_id: int) -> HttpResponse:
    columns = overview.columns_of(instructor(request.user, course_id).course)
    count = sending.send_again(columns, everything="everything" in request.POST)
    messages.success(request, f"Looking for new scores, and sending {count} again.")
    return redirect("lms:course", course_id)
