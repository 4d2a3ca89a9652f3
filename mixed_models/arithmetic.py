"""The arithmetic inside a formula's variables: the grammar of `expressions`, worked out on whole columns at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from expressions import ExpressionError, parse
from expressions.authors import COMPARISONS
from expressions.tree import Call, Chain, Literal, Name, Node, Operation, walk
from mixed_models.data import Column, Floats
from mixed_models.errors import FormulaError

_BY_ARGUMENT_COUNT: dict[tuple[str, int], Callable[..., Any]] = {
    **{
        (name, 1): getattr(np, name)
        for name in ("log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos", "floor", "round", "sign")
    },
    ("ceiling", 1): np.ceil,
    ("log", 2): lambda value, base: np.log(value) / np.log(base),
    ("power", 2): np.power,
    ("pmin", 2): np.minimum,
    ("pmax", 2): np.maximum,
    ("ifelse", 3): np.where,
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
FUNCTIONS = frozenset(name for name, _ in _BY_ARGUMENT_COUNT)


def placeholder(number: int) -> str:
    return f"v{number}"


def check(expression: str, label: str, position: int) -> None:
    try:
        tree = parse(expression).tree
    except ExpressionError as error:
        raise FormulaError(f"The arithmetic in '{label}' cannot be read. {error.message}", position) from error
    for node in walk(tree):
        if isinstance(node, Call) and (node.function, len(node.operands)) not in _BY_ARGUMENT_COUNT:
            raise FormulaError(f"{node.function}() has the wrong number of arguments in '{label}'.", position)
        if isinstance(node, Chain) and node.operators[0] in COMPARISONS and len(node.operators) > 1:
            raise FormulaError(f"'{label}' may make only one comparison at a time.", position)
        if isinstance(node, Literal) and not isinstance(node.value, str) and node.value > 1e300:
            raise FormulaError(f"A number in '{label}' is too large.", position)


def calculate(expression: str, sources: Sequence[Floats]) -> Column:
    """The value of a checked expression; booleans where it is a comparison."""
    scope = {placeholder(number): source for number, source in enumerate(sources)}
    return _value(parse(expression).tree, scope | {"pi": np.array(np.pi)})


def _value(node: Node, scope: Mapping[str, Floats]) -> Column:
    if isinstance(node, Literal):
        return np.array(float(node.value))
    if isinstance(node, Name):
        return scope[node.name]
    operands = [_value(operand, scope).astype(float, copy=False) for operand in node.operands]
    if isinstance(node, Call):
        return np.asarray(_BY_ARGUMENT_COUNT[node.function, len(operands)](*operands))
    if isinstance(node, Operation):
        return np.asarray(_OPERATORS[node.operator](*operands))
    assert isinstance(node, Chain)
    result = operands[0]
    for operator, operand in zip(node.operators, operands[1:], strict=True):
        result = _OPERATORS[operator](result, operand)
    return np.asarray(result)
