"""Text with `{{ expression }}` placeholders and `{{ if … }}` sections. It has no loops, so filling it is bounded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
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


@dataclass(frozen=True, eq=False)
class Printed:
    """An expression in a style. Placeholders that agree share one, so a scope prints it once and finds it quickly."""

    expression: Expression
    style: Style


_printed = lru_cache(maxsize=4096)(Printed)


@dataclass(frozen=True)
class Placeholder:
    expression: Expression
    line: int
    style: Style


class Run:
    """Text and placeholders in turn, and then perhaps a section. Of its branches, the first that holds is kept."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.wanted: dict[bool, list[Printed]] = {False: [], True: []}
        self.branches: list[tuple[Expression | None, list[Run]]] = []

    def add(self, placeholder: Placeholder) -> None:
        self.pieces.append("")
        for in_full, wanted in self.wanted.items():
            wanted.append(_printed(placeholder.expression, placeholder.style._replace(in_full=in_full)))


class Template:
    def __init__(self, source: str) -> None:
        self.source = source
        self.placeholders: list[Placeholder] = []
        self._unchanging = source.strip()
        self._runs = [Run()]
        self._open: list[Run] = []
        position = line = 0
        for match in _PLACEHOLDER.finditer(source):
            line += source.count("\n", position, match.start())
            inner = match[1].strip()
            self._current()[-1].pieces.append(source[position : match.start()])
            position = match.end()
            if _SECTION.fullmatch(inner):
                self._read_section(inner, line)
                if source[match.start() - 1 : match.start()] in ("", "\n") and source.startswith("\n", position):
                    position += 1  # a line that holds only this leaves no blank line behind
            else:
                self._current()[-1].add(self._read_placeholder(inner, line))
            line += source.count("\n", match.start(), position)
        if self._open:
            raise TemplateError("An {{ if … }} has no {{ end }}.", line)
        self._runs[-1].pieces.append(source[position:])

    def __bool__(self) -> bool:
        return bool(self.source)

    def fill(self, scope: Scope, *, in_full: bool = False) -> str:
        if not self.placeholders:
            return self._unchanging
        filled = _filled(self._runs, scope, in_full)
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

    def _current(self) -> list[Run]:
        return self._open[-1].branches[-1][1] if self._open else self._runs

    def _read_section(self, inner: str, line: int) -> None:
        word, *condition = inner.split(maxsplit=1)
        if word == "if":
            if len(self._open) == MAX_NESTING:
                raise TemplateError(f"Sections are nested more than {MAX_NESTING} deep.", line)
            runs = self._current()
            self._open.append(runs[-1])
            runs.append(Run())
        elif not self._open:
            raise TemplateError(f"This {{{{ {word} }}}} has no {{{{ if … }}}} before it.", line)
        if word == "end":
            self._open.pop()
        else:
            test = self._read_placeholder(condition[0], line).expression if condition else None
            self._open[-1].branches.append((test, [Run()]))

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


def _filled(runs: list[Run], scope: Scope, in_full: bool) -> list[str]:
    filled: list[str] = []
    for run in runs:
        start = len(filled)
        filled += run.pieces
        filled[start + 1 :: 2] = map(scope.__getitem__, run.wanted[in_full])
        for condition, branch in run.branches:
            if condition is None or scope.holds(condition):
                filled += _filled(branch, scope, in_full)
                break
    return filled
