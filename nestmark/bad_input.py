"""Input that no database can store or look up is refused here, once, with its cause."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import IO, Any

from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework import parsers
from rest_framework.exceptions import ParseError

from ui.error_pages import error_response

LARGEST_INTEGER = 2**63 - 1
LARGEST_FLOAT = sys.float_info.max
DEEPEST_JSON = 50
MOST_JSON_VALUES = 100_000
NUL = "Null characters are not allowed."
SURROGATE = "The text holds half of a surrogate pair, which is not a character."
TOO_LARGE = "A number is too large."
TOO_DEEP = f"JSON may be nested at most {DEEPEST_JSON} levels deep."
HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        _check(data)
        return data


def _check(data: Any) -> None:
    level, values = [data], 1
    for _ in range(DEEPEST_JSON + 1):
        for value in level:
            if isinstance(value, str):
                _check_text(value)
            elif isinstance(value, int | float) and abs(value) > (
                LARGEST_INTEGER if type(value) is int else LARGEST_FLOAT
            ):
                raise ParseError(TOO_LARGE)
        nested = [value for value in level if isinstance(value, list | dict)]
        if not nested:
            return
        values += sum(map(len, nested))
        if values > MOST_JSON_VALUES:
            raise ParseError(f"JSON may hold at most {MOST_JSON_VALUES:,} values.")
        level = [inner for each in nested for inner in ([*each, *each.values()] if isinstance(each, dict) else each)]
    raise ParseError(TOO_DEEP)


def _check_text(text: str) -> None:
    if "\0" in text:
        raise ParseError(NUL)
    if not text.isascii() and HALF_A_PAIR.search(text):
        raise ParseError(SURROGATE)


class BadInputMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if any(isinstance(value, int) and value > LARGEST_INTEGER for value in kwargs.values()):
            raise Http404
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refuse(request, NUL)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """What arrives as a form's field or a query's digits shows only when the database is handed it."""
        if isinstance(exception, DataError) and "NUL" in str(exception):
            return _refuse(request, NUL)
        if isinstance(exception, UnicodeEncodeError) and exception.reason == "surrogates not allowed":
            return _refuse(request, SURROGATE)
        if isinstance(exception, OverflowError) and "SQLite INTEGER" in str(exception):
            return _refuse(request, TOO_LARGE)
        return None


def _refuse(request: HttpRequest, message: str) -> HttpResponse:
    return error_response(request, 400, "That request could not be read", message)
