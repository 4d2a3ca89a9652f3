"""One JSON object a line, built only from what is known to be safe.

An exception's message may quote a student's answer or a row of the database, a path may be a one-time link, and a
library's message may hold either. So a line has an exception's type, code and frames, a request's route, and a
library's own words without the text that it would have filled in.
"""

import json
import logging
import re
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.http import HttpRequest

OURS = {"accounts", "courses", "grading", "lms", "nestmark", "question_bank", "sandbox", "ui"}
SAFE_NAMES = {"name", "id", "description"}  # Of a Celery task, and what became of it.
PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?[-+ #0-9.]*([a-z%])")
WARNING = re.compile(r"(?P<path>.+?):(?P<line>\d+): (?P<kind>\w+):")
FROM_GUNICORN = re.compile(r"Worker \(pid:\d+\).*|Invalid request|Error handling request|Exception in worker")
CODES = ("sqlstate", "sqlite_errorname", "errno")
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
WITHHELD = "…"
MOST_CAUSES = 5


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
            "source": _place(record.pathname, record.lineno),
        }
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            line["method"] = request.method if request.method in METHODS else WITHHELD
            line["route"] = f"/{request.resolver_match.route}" if request.resolver_match else None
            line["status"] = getattr(record, "status_code", None)
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _errors(record.exc_info[1])
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    if record.name == "py.warnings" and (warning := WARNING.match(record.getMessage())):
        return f"{warning['kind']} at {_place(warning['path'], int(warning['line']))}"
    is_ours = record.name.partition(".")[0] in OURS
    if not (isinstance(record.msg, str) and (record.args or is_ours)):
        # A library may have filled it in already.
        known = FROM_GUNICORN.match(str(record.msg)) if record.name == "gunicorn.error" else None
        return known[0] if known else WITHHELD
    if not record.args:
        return record.msg
    named = record.args if isinstance(record.args, Mapping) else {}
    in_order = iter(record.args)

    def fill(placeholder: re.Match[str]) -> str:
        name, kind = placeholder.groups()
        if kind == "%":
            return "%"
        value = named.get(name) if name else next(in_order, None)
        if isinstance(value, BaseException):
            return type(value).__name__
        if is_ours or name in SAFE_NAMES or isinstance(value, int | float):
            return placeholder[0] % ({name: value} if name else (value,))
        return WITHHELD

    return PLACEHOLDER.sub(fill, record.msg)


def _place(path: str, line: int | None) -> str:
    return f"{Path(*Path(path).parts[-3:])}:{line}"


def _errors(error: BaseException | None) -> list[dict[str, Any]]:
    """The exception, and then what caused it."""
    chain: list[dict[str, Any]] = []
    while error and len(chain) < MOST_CAUSES:
        frames = traceback.walk_tb(error.__traceback__)
        chain.append(
            {
                "type": f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
                "code": next(filter(None, (getattr(error, name, None) for name in CODES)), None),
                "frames": [
                    f"{_place(frame.f_code.co_filename, line)} {frame.f_code.co_name}" for frame, line in frames
                ],
            }
        )
        error = error.__cause__ or error.__context__
    return chain


def keep_our_handlers(**signal_details: Any) -> None:
    """Celery sets up no logging of its own once its `setup_logging` signal has a receiver."""
