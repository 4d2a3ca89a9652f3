"""The live "read as" line under a widget. It needs no key, and marks nothing."""

import json
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from question_bank.display.question import view_of
from question_bank.display.widgets import Matrix, typed_in, widget_for
from question_bank.judging import read_as
from question_bank.parts.verdict import Preview
from question_bank.presenting import StudentView
from question_bank.store.loading import LoadedQuestion


def respond(request: HttpRequest, loaded: LoadedQuestion) -> HttpResponse:
    return respond_with(request, view_of(loaded), lambda part, text: read_as(loaded.item, loaded.variant, part, text))


def respond_with(request: HttpRequest, view: StudentView, read: Callable[[str, str], Preview]) -> HttpResponse:
    """The request posts `part`, `prefix` and that part's fields."""
    fields = dict(request.POST.lists())
    part = next((part for part in view.parts if part.id == typed_in(fields, "part")), None)
    if part is None:
        raise Http404("This question has no such part.")
    widget = widget_for(part, typed_in(fields, "prefix"))
    text = widget.read(fields)
    if not (text.strip() and widget.shows_reading):
        return HttpResponse()
    cells = widget.cells(text) if isinstance(widget, Matrix) else None
    empty = sum(row.count("") for row in cells or ())
    reading = Preview(readable=False, message=f"Cells still empty: {empty}.") if empty else read(part.id, text)
    context = {"reading": reading, "cells": cells and json.dumps(cells)}
    return HttpResponse(render_to_string("question_bank/question/reading.html", context))
