"""A formula's text as words, signs and bracketed runs of them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from mixed_models.errors import FormulaError
from mixed_models.model import PLAIN_NAME, quote

MAX_LENGTH = 2_000
MAX_DEPTH = 50

Kind = Literal["name", "number", "text", "sign", "brackets", "call"]

_TYPOGRAPHY = str.maketrans("−–∼～˜×∗∣│｜“”‘’[]", "--~~~**|||\"\"''()")
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b-\u200f\u2060\ufeff]+|#[^\n]*)"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?)"
    rf"|(?P<name>`[^`]+`|{PLAIN_NAME.pattern})"
    r"""|(?P<text>"[^"]*"|'[^']*')"""
    r"|(?P<sign>%in%|\|\||\*\*|[<>=!]=|[-+*/:^|~,=<>()])"
)


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    position: int
    inside: tuple["Token", ...] = ()

    def is_sign(self, *signs: str) -> bool:
        return self.kind == "sign" and self.text in signs


def tokenise(formula: str) -> tuple[Token, ...]:
    if len(formula) > MAX_LENGTH:
        raise FormulaError(f"A formula may have at most {MAX_LENGTH:,} characters.")
    formula = unicodedata.normalize("NFC", formula)
    plain = formula.translate(_TYPOGRAPHY)
    runs: list[list[Token]] = [[]]
    opened: list[int] = []
    position = 0
    while position < len(plain):
        match = _TOKEN.match(plain, position)
        if match is None:
            raise FormulaError(_stray(formula[position]), position)
        kind, text = match.lastgroup, match.group()
        if text == "(":
            if len(opened) == MAX_DEPTH:
                raise FormulaError(f"A formula may have at most {MAX_DEPTH} levels of brackets.", position)
            runs.append([])
            opened.append(position)
        elif text == ")":
            if not opened:
                raise FormulaError("A closing bracket has no opening one.", position)
            inside = tuple(runs.pop())
            runs[-1].append(_bracketed(runs[-1], inside, opened.pop()))
        elif kind != "space":
            if text[0] in "`\"'":
                text = formula[position + 1 : match.end() - 1]
            elif kind != "name":
                text = "^" if text == "**" else text.removesuffix("L")
            runs[-1].append(Token(cast(Kind, kind), text, position))
        position = match.end()
    if opened:
        raise FormulaError("A bracket is opened and never closed.", opened[-1])
    return tuple(runs[0])


def _stray(character: str) -> str:
    if character == "$":
        return "Name each column alone, without the data's name and '$'."
    if character in "`\"'":
        return f"A quotation opened with {character} is empty or never closed."
    return f"{character!r} has no meaning in a model formula."


def _bracketed(before: list[Token], inside: tuple[Token, ...], position: int) -> Token:
    if not before or before[-1].kind != "name":
        return Token("brackets", "", position, inside)
    function = before.pop()
    if function.text == "Q" and len(inside) == 1 and inside[0].kind == "text":
        return Token("name", inside[0].text, function.position)
    return Token("call", function.text, function.position, inside)


def split(tokens: Sequence[Token], *signs: str) -> list[tuple[Token, ...]]:
    """The runs between the given signs, outside any bracket."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.is_sign(*signs):
            runs.append([])
        else:
            runs[-1].append(token)
    return [tuple(run) for run in runs]


def spell(tokens: Sequence[Token]) -> str:
    """The tokens as R prints them, which is how it names coefficients."""
    words = []
    for place, token in enumerate(tokens):
        if token.kind in ("call", "brackets"):
            words.append(f"{token.text}({spell(token.inside)})")
        elif token.kind == "name":
            words.append(quote(token.text))
        elif token.kind == "text":
            words.append(f"'{token.text}'" if '"' in token.text else f'"{token.text}"')
        elif token.kind == "number":
            words.append(f"{float(token.text):.15g}")
        elif token.text == ",":
            words.append(", ")
        else:
            tight = token.text in "/^:" or place == 0 or tokens[place - 1].kind == "sign"
            words.append(token.text if tight else f" {token.text} ")
    return "".join(words)
