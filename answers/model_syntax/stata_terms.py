"""Stata's lists of factor variables, as the terms of a formula."""

import re
from collections import Counter
from collections.abc import Mapping

from answers.model_syntax.calls import split
from answers.verdict import Unreadable
from expressions.errors import quoted
from mixed_models.formula import MAX_TERMS, parse_terms
from mixed_models.model import Terms, quote

# A column and its operator: "c" (continuous), "i" (indicators), "ibn" (with no base level) or "" (not stated).
_Product = tuple[tuple[str, str], ...]

_OPERAND = re.compile(r"(?:(c|i|i?bn|i?b\d+|i?b\((?:first|last|freq|\d+)\))\.)?(?:([^\W\d]\w*)|\((.+)\))")


def read_varlist(text: str, columns: Mapping[str, str], constant: bool) -> tuple[Terms, bool]:
    """The terms, and whether their intercept is only there to make a factor lose its base level."""
    products = _products(text, "")
    keeps_base = any(operator == "ibn" for product in products for _, operator in product)
    factors = [product for product in products if len(product) == 1 and _is_factor(*product[0], columns)]
    drops_constant = not constant and bool(factors) and not keeps_base
    terms = [str(int(constant or drops_constant)), *dict.fromkeys(_term(product, columns) for product in products)]
    return parse_terms(" + ".join(terms)), drops_constant


def _products(text: str, operator: str) -> list[_Product]:
    products: list[_Product] = []
    for word in filter(None, split(re.sub(r" *(#+) *", r"\1", text), " ")):
        products += _crossed(word, operator)
        _check_count(len(products))
    return products


def _crossed(word: str, operator: str) -> list[_Product]:
    """`a##b#c` is a ## (b#c): splitting on # leaves an empty piece where it was doubled."""
    pieces = split(word, "#")
    if "###" in word or not pieces[0] or not pieces[-1]:
        raise Unreadable(f"{quoted(word)} needs a variable on each side of # or ##.")
    total: list[_Product] = [()]
    run: list[_Product] = [()]
    for piece in (*pieces, ""):
        if piece:
            # In an interaction, Stata takes a variable without c. to be categorical.
            operand = _operand(piece, operator or ("i" if len(pieces) > 1 else ""))
            _check_count(len(total) * len(run) * len(operand))
            run = [left + right for left in run for right in operand]
        else:
            total, run = [*total, *(left + right for left in total for right in run)], [()]
    return total[1:]


def _operand(text: str, inherited: str) -> list[_Product]:
    match = _OPERAND.fullmatch(text)
    if match is None:
        advice = " Stata parts variables with spaces, and crosses them with # or ##." * bool(set(text) & set("+*:~="))
        raise Unreadable(f"{quoted(text)} is not a Stata variable that can be read here.{advice}")
    prefix = match[1] or inherited
    operator = "ibn" if prefix.endswith("bn") else prefix if prefix in ("c", "") else "i"
    return [((match[2], operator),)] if match[2] else _products(match[3], operator)


def _check_count(count: int) -> None:
    if count > MAX_TERMS:
        raise Unreadable(f"A model may expand to at most {MAX_TERMS} terms.")


def _is_factor(name: str, operator: str, columns: Mapping[str, str]) -> bool:
    if operator == "c" and columns.get(name) == "factor":
        raise Unreadable(f"{quoted(name)} is a factor, so it takes i. and not c.")
    return operator.startswith("i") or columns.get(name) == "factor"


def _term(product: _Product, columns: Mapping[str, str]) -> str:
    parts = []
    for (name, is_factor), power in Counter((name, _is_factor(name, op, columns)) for name, op in product).items():
        if is_factor:
            parts.append(quote(name) if columns.get(name) == "factor" else f"factor({quote(name)})")
        else:
            parts.append(quote(name) if power == 1 else f"I({quote(name)}^{power})")
    return ":".join(parts)
