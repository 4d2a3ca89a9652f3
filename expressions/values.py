"""The values that expressions work on, and the bound on how much work they may take."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from typing import Any

from expressions.errors import ExpressionError
from expressions.numbers import Number, Rational

MAX_STEPS = 1_000_000
MAX_BITS = 4096
MAX_TEXT = 20_000

EXACT_TYPES = frozenset({int, Rational, bool})
NUMBER_TYPES = EXACT_TYPES | {float}
SCALAR_TYPES = NUMBER_TYPES | {str}

Scope = Mapping[str, Any]
Functions = Mapping[str, Callable[..., Any]]
Step = Callable[[Scope, Functions], Any]

steps_left: ContextVar[list[int]] = ContextVar("steps_left")


def spend(steps: int) -> None:
    """Charge work to the running evaluation, before it is done. `steps` is never negative."""
    left = steps_left.get()
    left[0] = remaining = left[0] - steps
    if remaining < 0:
        raise ExpressionError(f"This takes too much work: the limit is {MAX_STEPS:,} steps.")


def admit(value: Any) -> Any:
    """A caller's value in the language's own types. Every element is charged, so sharing cannot hide a huge list."""
    if type(value) in SCALAR_TYPES or type(value) is dict:
        return value
    if type(value) is list:
        spend(len(value))
        types = set(map(type, value))
        if types == {list}:
            spend(sum(map(len, value)))
            types = set(map(type, chain.from_iterable(value)))
        return value if types <= SCALAR_TYPES else list(map(admit, value))
    if isinstance(value, (list, tuple)):
        return admit(list(value))
    if isinstance(value, Mapping):
        return value
    if isinstance(value, Fraction):
        return Rational(value)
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
    if type(value) is not int and number(value) != int(value):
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


def _check_sizes(first: list[Any], other: list[Any]) -> None:
    is_nested = first and other and list in (type(first[0]), type(other[0]))
    if len(first) != len(other) or (is_nested and describe(first) != describe(other)):
        raise ExpressionError(f"The sizes differ: {describe(first)} and {describe(other)}.")


def pair_up(operator: Callable[[Any, Any], Any], left: Any, right: Any) -> list[Any]:
    """One level of `elementwise`, for an operator that calls this itself when it meets a list."""
    if type(left) is not list:
        spend(2 * len(right))
        return list(map(operator, repeat(left), right))
    spend(2 * len(left))
    if type(right) is not list:
        return list(map(operator, left, repeat(right)))
    _check_sizes(left, right)
    return list(map(operator, left, right))


def elementwise(function: Callable[..., Any], *arguments: Any) -> Any:
    """Apply to each element. Single values are repeated; vectors are never recycled."""
    if list not in map(type, arguments):
        return function(*arguments)
    first, *others = [argument for argument in arguments if type(argument) is list]
    for other in others:
        _check_sizes(first, other)
    spend(2 * len(first))
    columns = [argument if type(argument) is list else repeat(argument) for argument in arguments]
    is_nested = list in map(type, chain(first, *others))
    return list(map(partial(elementwise, function) if is_nested else function, *columns))
