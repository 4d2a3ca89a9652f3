"""Look over thousands of points in floating point for the few at which two formulas seem to differ.

This finds narrow windows that the trial points step over. It decides nothing: each find is checked in intervals.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from expressions.domains import Point, Symbols
from expressions.tree import Call, Chain, Literal, Name, Node, Operation

_POINTS = 4096
_NOISE = 1e-9
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "log": lambda x, base=np.e: np.log(x) / np.log(base),
    "logit": lambda p: np.log(p / (1 - p)),
    "expit": lambda x: 1 / (1 + np.exp(-x)),
    "root": lambda x, degree: np.sign(x) * np.abs(x) ** (1 / degree) if degree % 2 else x ** (1 / degree),
}


def suspect_points(typed: Node, key: Node, symbols: Symbols, count: int) -> list[Point]:
    columns = _columns(symbols)
    with np.errstate(all="ignore"):
        try:
            ours, theirs = (_values(tree, columns) + np.zeros(_POINTS) for tree in (key, typed))
        except OverflowError:
            return []
        gaps = np.where(np.isnan(theirs), 0.5, np.abs(theirs - ours) / (np.abs(theirs) + np.abs(ours) + 1))
        suspects = np.flatnonzero(np.isfinite(ours) & (gaps > _NOISE))
    widest = suspects[np.argsort(-gaps[suspects], kind="stable")[:count]]
    return [{name: float(columns[name][at]) for name, _ in symbols} for at in widest]


@lru_cache(maxsize=64)
def _columns(symbols: Symbols) -> dict[str, Any]:
    random = np.random.default_rng(0)
    columns: dict[str, Any] = {"e": np.float64(np.e), "pi": np.float64(np.pi)}
    for name, domain in symbols:
        size = 10 ** random.normal(0.2, 0.8, _POINTS)
        signed = size * random.choice([-1, 1], _POINTS)
        columns[name] = {"real": signed, "positive": size, "unit": size / (1 + size), "count": 2 + size // 1}[domain]
    return columns


def _values(node: Node, columns: dict[str, Any]) -> Any:
    if isinstance(node, Literal):
        return np.float64(float(node.value))
    if isinstance(node, Name):
        return columns[node.name]
    if isinstance(node, Chain):
        value = _values(node.operands[0], columns)
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            value = _OPERATIONS[operator](value, _values(operand, columns))
        return value
    assert isinstance(node, Call | Operation)
    operation = node.function if isinstance(node, Call) else node.operator
    return _OPERATIONS[operation](*(_values(operand, columns) for operand in node.operands))
