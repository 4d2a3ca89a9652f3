"""The administrator's pages."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.permissions import require_administrator, signed_in
from courses.pages.rendering import posted
from lms import permissions
from lms.lti import keys, registration
from lms.models import Platform
from lms.pages.forms import PlatformForm
from ui.errors import flashed, shown_on


@require_http_methods(["GET", "HEAD", "POST"])
def platforms(request: HttpRequest) -> HttpResponse:
    known = permissions.platforms(signed_in(request)).annotate(courses=Count("links")).order_by("name")
    form = PlatformForm(posted(request), Platform())
    if form.is_valid():
        with shown_on(form):
            messages.success(request, f"{registration.save_platform(Platform(), **form.cleaned_data)} is registered.")
            return redirect("lms:platforms")
    tool = registration.ToolAddresses.of(request)
    context = {
        "platforms": known,
        "form": form,
        "tool": tool,
        "keys": keys.published_keys(),
        "signing": keys.signing_key(),
    }
    return render(request, "lms/platforms.html", context)


def platform(request: HttpRequest, pk: int) -> HttpResponse:
    shown = permissions.platform(signed_in(request), pk)
    form = PlatformForm(posted(request), shown)
    if form.is_valid():
        with shown_on(form):
            messages.success(request, f"{registration.save_platform(shown, **form.cleaned_data)} is saved.")
            return redirect("lms:platforms")
    return render(request, "lms/platform.html", {"platform": shown, "form": form})


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    with flashed(request):
        registration.remove_platform(permissions.platform(signed_in(request), pk))
    return redirect("lms:platforms")


@require_POST
def rotate(request: HttpRequest) -> HttpResponse:
    require_administrator(signed_in(request))
    at_once = "at_once" in request.POST
    keys.rotate_key(at_once=at_once)
    messages.success(
        request, "The key is replaced." if at_once else "A new key is published, and signs within an hour."
    )
    return redirect("lms:platforms")
