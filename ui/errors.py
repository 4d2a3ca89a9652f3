"""How a use case says no. Pages, the API and commands each show the same message in their own way."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest


class Refusal(Exception):
    """Nothing was changed, and the message tells the person why."""

    status = 400


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


@contextmanager
def shown_on(form: BaseForm) -> Iterator[None]:
    """Turn a refusal into an error on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def flashed(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
