"""Operators and functions of single numbers: exact where the result is rational, floating point where it is not."""

import math
import operator
from collections.abc import Callable
from typing import Any

from expressions.errors import ExpressionError
from expressions.numbers import HALF, Number, Rational, decimals_for, exact, round_to
from expressions.values import (
    EXACT_TYPES,
    MAX_BITS,
    MAX_TEXT,
    NUMBER_TYPES,
    describe,
    number,
    pair_up,
    spend,
    truth,
    whole,
)

Operator = Callable[[Any, Any], Any]
"""It works on two single values, or element by element where either is a vector or matrix."""

WORD = Rational(2**64)
MINUS_WORD = -WORD
_FEW = 64
_denominator: Callable[[Any], int] = operator.attrgetter("denominator")


def _bits(value: int | Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def bounded(value: int | Rational) -> Number:
    """An exact number that has grown too long goes on as a float, so that no one step is slow."""
    if value.denominator < WORD and MINUS_WORD < value < WORD:
        return value
    spend(_bits(value) // 16)
    return value if _bits(value) <= MAX_BITS else float(value)


def are_short(values: list[Any]) -> bool:
    """Whether these are so few and so short, and exact, that only the end of a sum or product need be bounded."""
    return (
        0 < len(values) <= _FEW
        and EXACT_TYPES.issuperset(map(type, values))
        and max(map(_denominator, values)) < WORD
        and MINUS_WORD < min(values) <= max(values) < WORD
    )


def _arithmetic(exactly: Operator, in_floats: Operator | None = None) -> Operator:
    def operate(left: Any, right: Any) -> Any:
        if type(left) in EXACT_TYPES and type(right) in EXACT_TYPES:
            value = exactly(left, right)
            return value if value.denominator < WORD and MINUS_WORD < value < WORD else bounded(value)
        if type(left) not in NUMBER_TYPES or type(right) not in NUMBER_TYPES:
            if type(left) is list or type(right) is list:
                return pair_up(operate, left, right)
            if exactly is operator.add and type(left) is type(right) is str:
                return _joined(left, right)
            left, right = number(left), number(right)
        if math.isinf(value := (in_floats or exactly)(float(left), float(right))):
            raise OverflowError
        return value

    return operate


def _joined(left: str, right: str) -> str:
    if len(left) + len(right) > MAX_TEXT:
        raise ExpressionError(f"This text is past the limit of {MAX_TEXT:,} characters.")
    spend(len(left + right) // 16)
    return left + right


add, subtract, multiply = map(_arithmetic, (operator.add, operator.sub, operator.mul))
divide = _arithmetic(Rational, operator.truediv)


def negate(value: Any) -> Any:
    return pair_up(lambda each, _: negate(each), value, None) if type(value) is list else -number(value)


def raise_to(base: Any, exponent: Any) -> Any:
    if type(base) is list or type(exponent) is list:
        return pair_up(raise_to, base, exponent)
    base, exponent = number(base), number(exponent)
    if exponent == HALF:
        return _sqrt(base)
    if isinstance(base, float) or isinstance(exponent, float) or exponent.denominator != 1:
        return math.pow(base, exponent)
    if _bits(base) * abs(exponent) > MAX_BITS:
        return math.pow(base, exponent)
    return bounded(Rational(base) ** int(exponent))


def _comparison(compare: Callable[[Any, Any], bool]) -> Operator:
    def compared(left: Any, right: Any) -> Any:
        if type(left) in EXACT_TYPES and type(right) in EXACT_TYPES:
            return compare(left, right)
        if type(left) is list or type(right) is list:
            return pair_up(compared, left, right)
        if isinstance(left, str) != isinstance(right, str):
            raise ExpressionError(f"Cannot compare {describe(left)} with {describe(right)}.")
        if isinstance(left, str):
            return compare(left, right)
        # The float 0.1 is not the fraction 1/10, though an author means the same by both.
        return compare(float(number(left)), float(number(right)))

    return compared


def _logical(connect: Callable[[bool, bool], bool]) -> Operator:
    def connected(left: Any, right: Any) -> Any:
        if type(left) is list or type(right) is list:
            return pair_up(connected, left, right)
        return connect(truth(left), truth(right))

    return connected


OPERATORS: dict[str, Operator] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": raise_to,
    "//": _arithmetic(lambda left, right: int(left // right), operator.floordiv),
    "%": _arithmetic(operator.mod),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "and": _logical(operator.and_),
    "or": _logical(operator.or_),
}


def _sqrt(x: Number) -> Number:
    if not isinstance(x, float):
        root = Rational(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    return math.sqrt(x)


def _log(x: Number, base: Number | None = None) -> float:
    return math.log(x) if base is None else math.log(x, base)


def _expit(x: Number) -> float:
    return 1 / (1 + math.exp(-x)) if x >= 0 else math.exp(x) / (1 + math.exp(x))


def _round(x: Number, digits: Number = 0) -> Number:
    spend(4)
    return bounded(round_to(x, whole(digits)))


def _signif(x: Number, digits: Number) -> Number:
    return _round(x, decimals_for(x, whole(digits)))


def _floor(x: Number) -> int:
    return int(exact(x) // 1)


def _logit(p: Number) -> float:
    return math.log(p / (1 - p))


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "sqrt": _sqrt,
    "exp": math.exp,
    "log": _log,
    "ln": _log,
    "log2": math.log2,
    "log10": math.log10,
    "log1p": math.log1p,
    "sin": math.sin,
    "cos": math.cos,
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "round": _round,
    "signif": _signif,
    "ceil": lambda x: -_floor(-x),
    "ceiling": lambda x: -_floor(-x),
    "floor": _floor,
    "logit": _logit,
    "qlogis": _logit,
    "expit": _expit,
    "plogis": _expit,
}
