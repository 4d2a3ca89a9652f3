"""The values that expressions work on, and the bound on how much work they may take."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any

from expressions.errors import ExpressionError
from expressions.numbers import Number

MAX_STEPS = 1_000_000
MAX_BITS = 4096
MAX_TEXT = 20_000

NUMBER_TYPES = frozenset({int, Fraction, float, bool})
SCALAR_TYPES = NUMBER_TYPES | {str}

steps_left: ContextVar[list[int]] = ContextVar("steps_left")


def spend(steps: int) -> None:
    """Charge work to the running evaluation, before it is done."""
    left = steps_left.get()
    left[0] -= max(steps, 0)
    if left[0] < 0:
        raise ExpressionError(f"This takes too much work: the limit is {MAX_STEPS:,} steps.")


def admit(value: Any) -> Any:
    """A caller's value in the language's own types. Every element is charged, so sharing cannot hide a huge list."""
    if type(value) in SCALAR_TYPES:
        return value
    if isinstance(value, (list, tuple)):
        spend(len(value))
        return list(value if SCALAR_TYPES.issuperset(map(type, value)) else map(admit, value))
    if isinstance(value, Mapping):
        return value
    if hasattr(value, "tolist"):
        return admit(value.tolist())
    if isinstance(value, str):
        return str(value)
    raise ExpressionError("This has no value." if value is None else "This is not a value that can be used here.")


def describe(value: Any) -> str:
    if isinstance(value, list):
        if value and isinstance(value[0], list):
            return f"a {len(value)} × {len(value[0])} matrix"
        return f"a vector of {len(value)}"
    if isinstance(value, Mapping):
        return "a record"
    return {str: "text", bool: "true or false"}.get(type(value), "a number")


def number(value: Any) -> Number:
    if type(value) not in NUMBER_TYPES:
        raise ExpressionError(f"A number is needed here, not {describe(value)}.")
    checked: Number = value
    return checked


def whole(value: Any) -> int:
    if number(value) != int(value):
        raise ExpressionError(f"A whole number is needed here, not {float(value):g}.")
    return int(value)


def truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ExpressionError(f"True or false is needed here, not {describe(value)}.")
    return value


def flatten(value: Any) -> list[Any]:
    """The elements of a vector, matrix (by rows) or record; a single value is a vector of one."""
    if type(value) is not list and isinstance(value, Mapping):
        value = admit(list(value.values()))
    if not isinstance(value, list):
        return [value]
    spend(len(value))
    if SCALAR_TYPES.issuperset(map(type, value)):
        return value
    return [element for part in value for element in flatten(part)]


def elementwise(function: Callable[..., Any], *arguments: Any) -> Any:
    """Apply to each element. Single values are repeated; vectors are never recycled."""
    if list not in map(type, arguments):
        return function(*arguments)
    first, *others = [argument for argument in arguments if type(argument) is list]
    for other in others:
        if describe(other) != describe(first):
            raise ExpressionError(f"The sizes differ: {describe(first)} and {describe(other)}.")
    spend(2 * len(first))
    columns = [argument if type(argument) is list else [argument] * len(first) for argument in arguments]
    is_nested = list in map(type, chain(first, *others))
    return list(map(partial(elementwise, function) if is_nested else function, *columns))
