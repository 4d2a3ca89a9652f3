"""The pages that a platform opens.

Only pages that know no session may be framed. Anything that signs someone in happens in a window of its own, where
this site's cookies are first-party: the platform's POST carries none of them, but the GET that follows it does.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from lms.lti import deep_linking, keys, launches, linking, registration, rosters
from lms.lti.addresses import origin
from lms.lti.claims import CHOOSING
from lms.lti.launches import Arrival
from lms.lti.registration import ToolAddresses
from ui.errors import Refusal

View = Callable[..., HttpResponse]
ASKED = ("iss", "client_id", "login_hint", "lti_message_hint")


def cookie_name(nonce: str) -> str:
    return f"lti_{nonce[:12]}"


def _framed(template: str, *, within: str = "*", status: int = 200, **context: Any) -> HttpResponse:
    """Rendered without the request, so that nothing of a session can reach it."""
    response = HttpResponse(render_to_string(template, context), status=status)
    vars(response).update(xframe_options_exempt=True, _csp_replace={"frame-ancestors": [within]})
    return response


def from_platform(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except Refusal as refusal:
            return _framed("lms/refused.html", status=refusal.status, message=str(refusal))

    return login_not_required(csrf_exempt(answer))


@from_platform
@require_http_methods(["GET", "POST"])
def login(request: HttpRequest) -> HttpResponse:
    asked = request.POST if request.method == "POST" else request.GET
    platform = launches.platform_asking(asked)
    is_choosing = asked.get("target_link_uri", "").partition("?")[0].endswith(reverse("lms:choose"))
    if not (is_choosing or "window" in asked or request.headers.get("Sec-Fetch-Dest") == "document"):
        query = urlencode({name: asked[name] for name in ASKED if name in asked} | {"window": 1})
        return _framed("lms/new_window.html", url=f"{reverse('lms:login')}?{query}")
    url, nonce = launches.begin_launch(platform, asked, ToolAddresses.of(request).launch)
    response = redirect(url)
    response.set_signed_cookie(
        cookie_name(nonce),
        nonce,
        max_age=launches.STATE_LASTS + launches.LAUNCH_LASTS,
        path=reverse("lms:launch"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@from_platform
@require_http_methods(["GET", "POST"])
def launch(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        raise Refusal("This address is for a learning platform to open. Use the link in your course there.")
    arrival = launches.accept_launch(request.POST)
    if arrival.message.kind == CHOOSING:
        return _picker(arrival)
    return HttpResponseRedirect(reverse("lms:arrive", args=[arrival.launch.ticket]), status=303)


@from_platform
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """The ticket in the form stands in for a session. It can link this course and list its assignments, no more."""
    arrival = launches.find_arrival(request.POST.get("ticket", ""))
    choosing = deep_linking.choosing_of(arrival)
    try:
        if "code" in request.POST:
            instructor = linking.holder_of(request.POST["code"])
            rosters.sync_if_stale(linking.link_course(arrival, instructor), instructor.user)
            return _picker(arrival)
        link, numbers = arrival.link(), set(request.POST.getlist("assignment"))
        chosen = [each for each in link.course.assignments.all() if str(each.pk) in numbers] if link else []
        if not chosen and "cancel" not in request.POST:
            raise Refusal("Choose an assignment.")
        chosen = [] if "cancel" in request.POST else chosen
        token = deep_linking.answer_choice(arrival, chosen, ToolAddresses.of(request).launch)
    except Refusal as refusal:
        return _picker(arrival, str(refusal))
    return _framed("lms/hand_back.html", within=origin(choosing.return_url), url=choosing.return_url, token=token)


def _picker(arrival: Arrival, problem: str = "") -> HttpResponse:
    choosing, link = deep_linking.choosing_of(arrival), arrival.link()
    if link:
        linking.note_services(link, arrival.message)
    return _framed(
        "lms/choose.html",
        within=origin(choosing.return_url),
        ticket=arrival.launch.ticket,
        link=link,
        their_title=arrival.message.course_title,
        assignments=link.course.assignments.all() if link else [],
        several=choosing.accept_multiple,
        problem=problem,
    )


@login_not_required
@require_safe
def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [key.public_jwk for key in keys.published_keys()]})


@login_not_required
@require_safe
def canvas_configuration(request: HttpRequest) -> HttpResponse:
    return JsonResponse(registration.canvas_configuration(ToolAddresses.of(request)))
