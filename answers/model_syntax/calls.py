"""The outline that R and Python calls share: brackets, strings and arguments. Nothing is ever run."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from answers.verdict import Unreadable
from expressions.errors import quoted

STRING = r""""[^"]*"|'[^']*'|`[^`]*`"""
MAX_DEPTH = 50

_PIECE = re.compile(rf"{STRING}|.", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_HEAD = re.compile(r"(?:\w+:::?)?([A-Za-z_][\w.]*)\s*\(")
_NAMED = re.compile(rf"([\w.]+|{STRING})\s*=(?!=)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Call:
    """`name` is without its R package, and `tail` is whatever follows the closing bracket."""

    name: str
    inside: str
    tail: str

    def items(self) -> list[tuple[str, str]]:
        """Each argument's name, or "" if it has none, and its text."""
        pieces = filter(None, split(self.inside, ","))
        return [(m[1].strip("\"'`"), m[2].strip()) if (m := _NAMED.fullmatch(p)) else ("", p) for p in pieces]

    def arguments(self, positional: Sequence[str], others: Collection[str] = ()) -> dict[str, str]:
        items = self.items()
        given: dict[str, str] = {}
        for name, value in items:
            if name and name not in positional and name not in others:
                raise Unreadable(f"The argument {quoted(name)} of {self.name}() is not one that can be read here.")
            if name in given:
                raise Unreadable(f"The argument {quoted(name)} is given twice.")
            if name and not value:
                raise Unreadable(f"The argument {quoted(name)} has no value.")
            if name:
                given[name] = value
        unnamed = [value for name, value in items if not name]
        free = [name for name in positional if name not in given]
        if len(unnamed) > len(free):
            raise Unreadable(f"{quoted(unnamed[len(free)])} needs the name of its argument in {self.name}().")
        given |= dict(zip(free, unnamed, strict=False))
        return {name: value for name, value in given.items() if value not in ("NULL", "None")}


def outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """Each character that no bracket or string encloses, the outermost brackets included, with its place."""
    expected: list[str] = []
    for match in _PIECE.finditer(text):
        piece = match[0]
        if piece in "\"'`":
            raise Unreadable(f"A quotation opened with {piece} is never closed.")
        if piece in ")]}" and (not expected or expected.pop() != piece):
            raise Unreadable(f"The bracket {piece} has no matching opening one.")
        if not expected and len(piece) == 1:
            yield match.start(), piece
        if piece in _CLOSERS:
            expected.append(_CLOSERS[piece])
            if len(expected) > MAX_DEPTH:
                raise Unreadable(f"An answer may have at most {MAX_DEPTH} levels of brackets.")
    if expected:
        raise Unreadable(f"A bracket is never closed: {expected[-1]} is missing.")


def split(text: str, separators: str) -> list[str]:
    cuts = [-1, *(place for place, character in outside_brackets(text) if character in separators), len(text)]
    return [text[start + 1 : end].strip() for start, end in pairwise(cuts)]


def read_call(text: str) -> Call | None:
    if not (head := _HEAD.match(text)):
        return None
    end = next(place for place, character in outside_brackets(text) if character == ")")
    return Call(head[1], text[head.end() : end], text[end + 1 :].strip())


def string_in(text: str) -> str | None:
    """The content of a string, or of adjacent ones, as Python joins them."""
    text = re.sub(r"\"\"\"|'''", lambda triple: triple[0][0], text.strip())
    pieces = _PIECE.findall(text[1:-1] if text.startswith("(") and text.endswith(")") else text)
    strings = [piece[1:-1] for piece in pieces if len(piece) > 1 and piece[0] != "`"]
    return "".join(strings) if strings and len(strings) == sum(not piece.isspace() for piece in pieces) else None
