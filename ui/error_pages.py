"""Errors as a page for people, or as JSON under /api/."""

import sys

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ui.errors import Refusal
from ui.outages import outage_behind


def error_response(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    # After a server error the database may be gone, and with it the signed-in person's top bar.
    context_from = request if status < 500 and hasattr(request, "user") else None
    page = render_to_string("ui/error.html", {"title": title, "message": message}, context_from)
    return HttpResponse(page, status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_response(request, exception.status, "That could not be done", str(exception))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return error_response(request, 413, "That is too large", "A request may hold at most 32 MB.")
    message = "The request was malformed, or was sent to an address that this site is not set up for."
    return error_response(request, 400, "That request could not be read", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "That is not open to you", str(exception) or "Your role does not allow this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "Not found", "There is nothing at this address that you can see.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Your sign-in changed after the page was opened, or cookies are off. Go back, reload and send it again."
    return error_response(request, 403, "That form has expired", message)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_behind(sys.exception()):
        response = error_response(request, outage.status, outage.title, outage.message)
        response["Retry-After"] = "30"
        return response
    message = "The fault is ours, and has been logged. Go back and try again."
    return error_response(request, 500, "Something went wrong", message)
