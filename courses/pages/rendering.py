"""Pages inside a course's frame."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from courses import frame
from courses.models import Enrolment


def course_page(request: HttpRequest, membership: Enrolment, tab: str, template: str, **context: Any) -> HttpResponse:
    return render(request, f"courses/{template}.html", frame.context(membership, tab) | context)


def form_page(request: HttpRequest, membership: Enrolment, tab: str, **context: Any) -> HttpResponse:
    return render(
        request, "ui/form_page.html", frame.context(membership, tab) | {"base": "courses/page.html"} | context
    )


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
