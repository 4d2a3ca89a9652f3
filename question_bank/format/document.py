"""YAML read into plain values that remember their lines, within fixed bounds.

The values are built from the parser's events, so that size and depth are refused as they are met, no tag can name a
Python type, and 0.10 stays an exact decimal.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from question_bank.format.problems import ItemError, Place, Problem

T = TypeVar("T")

MAX_BYTES = 256 * 1024
MAX_VALUES = 10_000
MAX_DEPTH = 20

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,18}\.[0-9]{0,18}|\.[0-9]{1,18}|[0-9]{1,18}(?=[eE]))([eE][-+]?[0-9]{1,2})?")
_QUOTING = "Text that starts with {{, a quote or a bracket, or holds ': ', must be in single quotes or in a | block."


class Document:
    def __init__(self, text: str) -> None:
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise ItemError(Problem(None, f"The file is larger than the limit of {MAX_BYTES // 1024} KB."))
        self._lines: dict[Place, int] = {(): 1}
        self._blocks: set[Place] = set()
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._count = self._characters = 0
        self._events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        try:
            self.value = self._read_stream()
        except MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise ItemError(Problem(line, f"This is not valid YAML: {error.problem}. {_QUOTING}")) from None
        except (YAMLError, ValueError, AssertionError, OverflowError) as error:
            if isinstance(error, ItemError):
                raise
            raise ItemError(Problem(None, f"This is not valid YAML: {' '.join(str(error).split())}")) from None

    def problem(self, place: Place, message: str, lines_in: int = 0) -> Problem:
        """A problem at `place`, or at the nearest thing around it that the file holds."""
        found: Place = ()
        for step in place:
            if (*found, step) in self._lines:  # pydantic's places also name the members of unions
                found = (*found, step)
        return Problem(self._lines[found] + (1 + lines_in if found in self._blocks else 0), message)

    def validate(self, adapter: TypeAdapter[T]) -> T:
        try:
            return adapter.validate_python(self.value)
        except ValidationError as error:
            errors = error.errors()[:50]
            # A list whose entries are refused is also called too short, which would mislead.
            causes = [details for details in errors if details["type"] != "too_short"] or errors
            raise ItemError(*map(self._explain, causes)) from None

    def _explain(self, details: ErrorDetails) -> Problem:
        context = details.get("ctx", {})
        place = (*details["loc"], *context.get("place", ()))
        field = next((step for step in reversed(details["loc"]) if isinstance(step, str) and step[:1] != "["), None)
        if details["type"] == "missing":
            message = f"'{field}' is missing."
        elif details["type"] == "author":
            message = context["message"]
        elif details["type"] == "value_error":
            message = str(context["error"])
        else:
            message = f"{field or 'The file'}: {details['msg']}."
        return self.problem(place, message, context.get("lines_in", 0))

    def _read_stream(self) -> Any:
        next(self._events)
        if isinstance(next(self._events), events.StreamEndEvent):
            raise ItemError(Problem(None, "The file is empty."))
        value = self._read(next(self._events), ())
        next(self._events)
        if not isinstance(after := next(self._events), events.StreamEndEvent):
            raise _refusal(after, "A file holds one YAML document: remove this '---'.")
        return value

    def _read(self, event: Any, place: Place) -> Any:
        self._lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise _refusal(event, f"No &{event.anchor} comes before this. Put text that starts with * in quotes.")
            value, count, characters = self._anchors[event.anchor]
            self._spend(event, count, characters)
            return value
        if len(place) > MAX_DEPTH:
            raise _refusal(event, f"Values are nested more than {MAX_DEPTH} deep.")
        if event.tag:
            raise _refusal(event, "YAML tags are not read. Put text that starts with ! in quotes.")
        count, characters = self._count, self._characters
        self._spend(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, events.MappingStartEvent):
            value = self._read_mapping(place)
        elif isinstance(event, events.SequenceStartEvent):
            value = []
            while not isinstance(entry := next(self._events), events.SequenceEndEvent):
                value.append(self._read(entry, (*place, len(value))))
        else:
            value = _scalar(event)
            if event.style in ("|", ">"):
                self._blocks.add(place)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - count, self._characters - characters
        return value

    def _read_mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(key := next(self._events), events.MappingEndEvent):
            if not isinstance(key, events.ScalarEvent):
                raise _refusal(key, _QUOTING)
            if key.value in mapping:
                raise _refusal(key, f"'{key.value}' is given twice.")
            self._spend(key, 0, len(key.value))
            self._lines[*place, key.value] = key.start_mark.line + 1
            mapping[key.value] = self._read(next(self._events), (*place, key.value))
        return mapping

    def _spend(self, event: Any, count: int, characters: int) -> None:
        self._count += count
        self._characters += characters
        if self._count > MAX_VALUES or self._characters > MAX_BYTES:
            limit = f"{MAX_VALUES:,} values or {MAX_BYTES // 1024} KB"
            raise _refusal(event, f"With its aliases written out, the file is past the limit of {limit}.")


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.style:
        if re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", text):
            raise _refusal(event, "In double quotes a backslash starts an escape. Put LaTeX in single quotes.")
        return text
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return Decimal(text) if _DECIMAL.fullmatch(text) else text


def _refusal(event: Any, message: str) -> ItemError:
    return ItemError(Problem(event.start_mark.line + 1, message))
