"""One widget for each kind of answer: the answer's text as form fields, and those fields as text again."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from answers.choice import ChoiceBox
from answers.grid import join_cells
from answers.matrix import MatrixBox
from answers.verdict import Unreadable
from question_bank.presenting import PartView
from sandbox.languages import LABELS, Language, available_languages
from sandbox.uploads import SUFFIXES

Fields = Mapping[str, list[str]]
LARGEST_GRID = 150


def typed_in(fields: Fields, name: str) -> str:
    """A field's text, with the line ends that the browser added taken out again."""
    return "".join(fields.get(name, [])[-1:]).replace("\r\n", "\n").replace("\0", "")


@dataclass(frozen=True)
class Widget:
    """A single field that holds the text itself. `name` is the field's name, and the stem of any others."""

    part: PartView
    name: str

    template = "line"
    shows_reading = True

    def read(self, fields: Fields) -> str:
        return typed_in(fields, self.name)

    def fill(self, text: str, language: str) -> dict[str, Any]:
        """What the template needs to show this answer."""
        return {"text": text}


class Formula(Widget):
    def fill(self, text: str, language: str) -> dict[str, Any]:
        return {"text": text, "names": list(self.part.widget["symbols"])}


class Model(Widget):
    def fill(self, text: str, language: str) -> dict[str, Any]:
        return {"text": text, "names": list(self.part.widget["columns"])}


class Essay(Widget):
    template = "essay"
    shows_reading = False


class Matrix(Widget):
    """A grid of cells, and a box for a paste. Where the shape is the student's to decide there is only the box."""

    template = "matrix"

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.part.widget["rows"] or 0, self.part.widget["columns"] or 0
        return (rows, columns) if 0 < rows * columns <= LARGEST_GRID else (0, 0)

    def read(self, fields: Fields) -> str:
        rows, columns = self.shape
        if (pasted := typed_in(fields, self.name)).strip():
            return pasted
        cells = [[typed_in(fields, f"{self.name}.{r}.{c}").strip() for c in range(columns)] for r in range(rows)]
        return join_cells(cells) if any(map(any, cells)) else ""

    def cells(self, text: str) -> list[list[str]] | None:
        """The text as the grid's cells, if it fits."""
        rows, columns = self.shape
        split = [line.split("\t") for line in text.split("\n")]
        as_typed = split if [len(row) for row in split] == [columns] * rows else None
        if not rows or (as_typed and not all(map(all, as_typed))):
            return as_typed
        box = MatrixBox(rows=rows, columns=columns, symbols=self.part.widget.get("symbols", {}))
        try:
            return box.cells(text) if len(text) <= box.MAX_CHARACTERS else None
        except Unreadable:
            return as_typed

    def fill(self, text: str, language: str) -> dict[str, Any]:
        rows, columns = self.shape
        cells = self.cells(text) if text.strip() else None
        row_labels = self.part.widget.get("row_labels") or [""] * rows
        grid = [{"label": row_labels[r], "cells": cells[r] if cells else [""] * columns} for r in range(rows)]
        return {"text": "" if cells else text, "grid": grid}


class Options(Widget):
    shows_reading = False

    @property
    def options(self) -> list[dict[str, str]]:
        return list(self.part.widget["options"])

    def ids_in(self, text: str) -> list[str]:
        """The options that the text names, in its order, with "" for a place left open."""
        ids = [option["id"] for option in self.options]
        if "" in (places := [place.strip() for place in text.split(",")]):
            return places
        try:
            return [ids[position] for position in ChoiceBox(options=tuple(ids)).positions(text)]
        except Unreadable:
            return []

    def picked(self, fields: Fields, count: int) -> list[str]:
        return [typed_in(fields, f"{self.name}.{place}") for place in range(count)]


class Choice(Options):
    template = "choice"

    def read(self, fields: Fields) -> str:
        return ", ".join(fields.get(self.name, [])).replace("\0", "")

    def fill(self, text: str, language: str) -> dict[str, Any]:
        return {"options": self.options, "chosen": self.ids_in(text)}


class Ordering(Options):
    template = "ordering"

    def read(self, fields: Fields) -> str:
        picked = self.picked(fields, len(self.options))
        return ", ".join(picked) if any(picked) else ""

    def fill(self, text: str, language: str) -> dict[str, Any]:
        options = self.options
        return {"options": options, "places": (self.ids_in(text) + [""] * len(options))[: len(options)]}


class Matching(Options):
    template = "matching"

    def read(self, fields: Fields) -> str:
        picked = self.picked(fields, len(self.part.widget["prompts"]))
        return ", ".join(f"{number}={option}" for number, option in enumerate(picked, 1) if option)

    def fill(self, text: str, language: str) -> dict[str, Any]:
        pairs = re.findall(r"(\d{1,3})\W*([A-Za-z])", text)
        chosen = {int(number): option.upper() for number, option in pairs} or dict(enumerate(self.ids_in(text), 1))
        prompts = [{**prompt, "chosen": chosen.get(n, "")} for n, prompt in enumerate(self.part.widget["prompts"], 1)]
        # A menu cannot show maths, so options that hold any are listed apart and picked by letter.
        listed = any("<" in option["html"] or len(option["text"]) > 34 for option in self.options)
        return {"options": self.options, "prompts": prompts, "listed": listed}


class Code(Widget):
    template = "code"
    shows_reading = False

    def read(self, fields: Fields) -> str:
        text = super().read(fields)
        return "" if text.strip() in map(str.strip, self.part.widget["starter"].values()) else text

    def language_in(self, fields: Fields) -> Language:
        return "r" if typed_in(fields, f"{self.name}.language") == "r" else "python"

    def fill(self, text: str, language: str) -> dict[str, Any]:
        languages = [
            {"id": name, "label": label, "starter": self.part.widget["starter"].get(name, "")}
            for name, label in LABELS.items()
            if name in available_languages() or name == language
        ]
        chosen = next((each for each in languages if each["id"] == language), languages[0])
        return {"text": text or chosen["starter"], "languages": languages, "language": chosen, "suffixes": SUFFIXES}


WIDGETS: dict[str, type[Widget]] = {
    "number": Widget,
    "formula": Formula,
    "model": Model,
    "matrix": Matrix,
    "choice": Choice,
    "ordering": Ordering,
    "matching": Matching,
    "essay": Essay,
    "code": Code,
}


def widget_for(part: PartView, prefix: str = "") -> Widget:
    return WIDGETS[part.kind](part, f"{prefix}answer.{part.id}")
