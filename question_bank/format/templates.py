"""Text with `{{ expression }}` placeholders and `{{ if … }}` sections. It has no loops, so filling it is bounded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from expressions import Expression, ExpressionError, parse
from question_bank.format.printing import Style
from question_bank.format.problems import DrawError

if TYPE_CHECKING:
    from question_bank.variants.scope import Scope

MAX_FILLED = 100_000
MAX_NESTING = 10

_PLACEHOLDER = re.compile(r"\{\{\s((?:(?!\{\{\s).){1,2000}?)\s\}\}", re.DOTALL)
_FILTER = re.compile(r"\|\s*(\w+)$")
_SECTION = re.compile(r"(?:if|elif)\s.*|else|end", re.DOTALL)
_FILTERS = ("signed", "brackets", "column")


class TemplateError(ValueError):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Placeholder:
    expression: Expression
    line: int
    style: Style

    @cached_property
    def style_in_full(self) -> Style:
        return self.style._replace(in_full=True)


@dataclass(frozen=True)
class Section:
    """The first branch whose condition holds is kept. An `else` has none."""

    branches: list[tuple[Placeholder | None, list[Piece]]]


Piece = str | Placeholder | Section


class Template:
    def __init__(self, source: str) -> None:
        self.source = source
        self.placeholders: list[Placeholder] = []
        self._pieces: list[Piece] = []
        self._open: list[Section] = []
        position = line = 0
        for match in _PLACEHOLDER.finditer(source):
            line += source.count("\n", position, match.start())
            inner = match[1].strip()
            self._current().append(source[position : match.start()])
            position = match.end()
            if _SECTION.fullmatch(inner):
                self._read_section(inner, line)
                if source[match.start() - 1 : match.start()] in ("", "\n") and source.startswith("\n", position):
                    position += 1  # a line that holds only this leaves no blank line behind
            else:
                self._current().append(self._read_placeholder(inner, line))
            line += source.count("\n", match.start(), position)
        if self._open:
            raise TemplateError("An {{ if … }} has no {{ end }}.", line)
        self._pieces.append(source[position:])

    def __bool__(self) -> bool:
        return bool(self.source)

    def fill(self, scope: Scope, *, in_full: bool = False) -> str:
        if not self.placeholders:
            return self.source.strip()
        filled: list[str] = []
        self._fill(self._pieces, scope, in_full, filled)
        if sum(map(len, filled)) > MAX_FILLED:
            raise DrawError(f"A text is past the limit of {MAX_FILLED:,} characters.")
        whole = "".join(filled).strip()
        if scope is scope.draw.scope:
            scope.draw.count_text(whole)
        return whole

    def skeleton(self) -> str:
        """The text with a number for each placeholder, line for line, so that its maths can be tried."""
        return _PLACEHOLDER.sub(
            lambda match: ("" if _SECTION.fullmatch(match[1].strip()) else "1") + "\n" * match[0].count("\n"),
            self.source,
        )

    def _fill(self, pieces: list[Piece], scope: Scope, in_full: bool, filled: list[str]) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                filled.append(piece)
            elif isinstance(piece, Placeholder):
                filled.append(scope.printed(piece.expression, piece.style_in_full if in_full else piece.style))
            else:
                for condition, branch in piece.branches:
                    if condition is None or scope.holds(condition.expression):
                        self._fill(branch, scope, in_full, filled)
                        break

    def _current(self) -> list[Piece]:
        return self._open[-1].branches[-1][1] if self._open else self._pieces

    def _read_section(self, inner: str, line: int) -> None:
        word, *condition = inner.split(maxsplit=1)
        if word == "if":
            if len(self._open) == MAX_NESTING:
                raise TemplateError(f"Sections are nested more than {MAX_NESTING} deep.", line)
            self._current().append(section := Section([]))
            self._open.append(section)
        elif not self._open:
            raise TemplateError(f"This {{{{ {word} }}}} has no {{{{ if … }}}} before it.", line)
        if word == "end":
            self._open.pop()
        else:
            self._open[-1].branches.append((self._read_placeholder(condition[0], line) if condition else None, []))

    def _read_placeholder(self, inner: str, line: int) -> Placeholder:
        style = Style()
        while match := _FILTER.search(inner):
            inner, word = inner[: match.start()].strip(), match[1]
            if re.fullmatch("1?[0-9]", word):
                style = style._replace(decimals=int(word))
            elif word in _FILTERS:
                style = style._replace(**{word: True})
            else:
                raise TemplateError(f"After | comes a number of decimals or one of: {', '.join(_FILTERS)}.", line)
        try:
            placeholder = Placeholder(parse(" ".join(inner.splitlines())), line, style)
        except ExpressionError as error:
            raise TemplateError(f"In {{{{ {inner[:60]} }}}}: {error}", line) from None
        self.placeholders.append(placeholder)
        return placeholder
