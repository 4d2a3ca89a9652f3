"""Putting a wrong answer in terms that can be compared between students who had different questions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from answers.formula import FormulaKey
from answers.key import Key, Reading, number_in, to_rational
from answers.matrix import MatrixKey
from answers.number import NumberKey, NumberReading
from answers.options import OptionsBox, as_seen
from answers.registry import load_key
from answers.verdict import Unreadable
from expressions import ExpressionError, parse
from grading.insight.statistics.work import Numbers, WrongAnswer
from question_bank.format.item import Item
from question_bank.format.problems import DrawError
from question_bank.parts.base import Part
from question_bank.parts.options import ChoicePart, MatchingPart, OrderingPart
from question_bank.variants.draw import Draw
from question_bank.variants.values import Keys, Variant

LONGEST_SHOWN = 240


def read_wrong_answer(item: Item, variant: Variant, keys: Keys, part_id: str, text: str, message: str) -> WrongAnswer:
    """Code goes by the `message` that it got. What cannot be taken further goes by its text."""
    part = item.part(part_id)
    if part.runs_code:
        return WrongAnswer(re.sub(r"-?\d[\d.e-]*", "#", message), _short(message))
    key = load_key(keys.parts[part_id].key)
    with suppress(Unreadable, ExpressionError, DrawError, ArithmeticError):
        reading = key.box.read(text)
        if isinstance(key, NumberKey) and isinstance(reading, NumberReading):
            return _number(key, reading, text, variant, _keys_beside(part_id, keys))
        if isinstance(key, FormulaKey):
            return _formula(key, reading, text)
        if isinstance(key, MatrixKey):
            return _matrix(key, reading)
        if isinstance(key.box, OptionsBox):
            return _options(part, key, reading, Draw.of(item, variant))
    return WrongAnswer("".join(text.split()), _short(text))


def _short(text: str) -> str:
    text = as_seen(text)
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…"


def _keys_beside(part_id: str, keys: Keys) -> dict[str, float]:
    others = {name: part.key for name, part in keys.parts.items() if name != part_id}
    return {name: float(number_in(key["value"])) for name, key in others.items() if key.get("kind") == "number"}


def _number(
    key: NumberKey, reading: NumberReading, text: str, variant: Variant, others: dict[str, float]
) -> WrongAnswer:
    # A whole unit in the last decimal place, and not half, as a wrong answer is often worked from rounded ones.
    tolerance = float(key.box.tolerance(reading.value)) * (2 if (key.box.last_place(reading.value) or 0) > 0 else 1)
    numbers = Numbers(float(reading.value), tolerance, float(key.value), dict(_scalars(variant.givens)), others)
    return WrongAnswer(repr(numbers.value), _short(text), key.shown(), numbers=numbers)


def _scalars(givens: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, float]]:
    for name, value in givens.items():
        if isinstance(value, dict):
            yield from _scalars(value, f"{within}{name}.")
        elif type(value) in (int, float):
            yield f"{within}{name}", float(value)


def _formula(key: FormulaKey, reading: Reading, text: str) -> WrongAnswer:
    """Formulas go by their value at one point, so that the order and spelling of their terms do not matter."""
    point = {
        name: 7 + 4 * at if domain == "count" else 0.83 / (at + 2**0.5)
        for at, (name, domain) in enumerate(sorted(key.box.symbols.items()))
    }
    value, right = (float(parse(formula).evaluate(point)) for formula in (reading.value, key.box.read(key.value).value))
    return WrongAnswer(
        f"{value:.10g}", _short(text), _short(key.value), numbers=Numbers(value, 1e-9 * abs(value) + 1e-15, right)
    )


def _matrix(key: MatrixKey, reading: Reading) -> WrongAnswer:
    typed = [row if isinstance(row, list) else [row] for row in reading.value]
    if key.box.symbols:
        return WrongAnswer(str(typed), _grid(typed), _grid(key.value))
    cells, right = ([[float(to_rational(cell)) for cell in row] for row in rows] for rows in (typed, key.value))
    return WrongAnswer(str(cells), _grid(cells), _grid(right), _matrix_relation(cells, right, key.box.decimals))


def _grid(rows: Sequence[Sequence[Any]]) -> str:
    return _short("; ".join(", ".join(f"{c:.6g}" if isinstance(c, float) else str(c) for c in row) for row in rows))


def _matrix_relation(typed: list[list[float]], key: list[list[float]], decimals: int | None) -> str:
    answer, right = np.array(typed), np.array(key)
    with np.errstate(all="ignore"):
        relations = {
            "The key, transposed": right.T,
            "The key with the opposite signs": -right,
            "The key without its minus signs": np.abs(right),
            "The square of each entry of the key": right**2,
            "The square root of each entry of the key": np.sqrt(right),
            "The key's diagonal, with zeros elsewhere": right * np.eye(*right.shape),
            "The key with its rows reversed": right[::-1],
            "The key with its columns reversed": right[:, ::-1],
        }
    slack = {"atol": 1e-9, "rtol": 0.005} if decimals is None else {"atol": 10.0**-decimals, "rtol": 0.0}
    for description, cells in relations.items():
        if cells.shape == answer.shape and np.allclose(answer, cells, slack["rtol"], slack["atol"]):
            return description
    return ""


def _options(part: Part, key: Key, reading: Reading, draw: Draw) -> WrongAnswer:
    """Options go by what the author wrote, as their letters, numbers and stories differ between students."""
    chosen: list[str] = reading.value
    if isinstance(part, MatchingPart):
        pairs = [pair for pair in part.pairs if draw.scope.holds(pair.when)]
        written = [text for pair in pairs for text in (pair.prompt, pair.option)] + list(part.extra)
    else:
        assert isinstance(part, ChoicePart | OrderingPart)
        written = [
            option.text for option in part.options if not hasattr(option, "when") or draw.scope.holds(option.when)
        ]
    sources = {as_seen(text.fill(draw.scope)): text.source for text in written}
    named = [sources.get(as_seen(text), text) for text in chosen]
    stored = key.model_dump()
    if isinstance(part, MatchingPart):
        prompts = stored["box"]["prompts"]
        wrong = [at for at, option in enumerate(chosen) if option != stored["value"][at]]
        identity = sorted((sources.get(as_seen(prompts[at]), prompts[at]), named[at]) for at in wrong)
        return WrongAnswer(str(identity), _short("; ".join(f"{prompts[at]} → {chosen[at]}" for at in wrong)))
    if isinstance(part, OrderingPart):
        relation = "The right order, reversed" if chosen[::-1] == list(stored["value"]) else ""
        return WrongAnswer(str(named), _short(" → ".join(chosen)), _short(" → ".join(stored["value"])), relation)
    right = dict.fromkeys(option["text"] for option in stored["options"] if option["right"])
    return WrongAnswer(str(sorted(named)), _short("; ".join(chosen)), _short("; ".join(right)))
