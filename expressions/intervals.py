"""Evaluate a formula at a point in interval arithmetic, so that rounding can never make equal values look unequal."""

from fractions import Fraction
from typing import Any

from mpmath import libmp as mp
from mpmath.libmp import libmpi

from expressions.domains import Point
from expressions.tree import Call, Chain, Literal, Name, Node

# A pair of mpmath's raw floats, each (sign, mantissa, exponent, bit count).
Interval = tuple[Any, Any]

_ZERO, _ONE, _TWO = ((end, end) for end in map(mp.from_int, range(3)))
_MAX_ARGUMENT_BITS = 32
_MAX_MAGNITUDE = 2**40
_OPERATIONS = {"+": libmpi.mpi_add, "-": libmpi.mpi_sub, "*": libmpi.mpi_mul}


class NotReal(ArithmeticError):
    """The formula certainly has no real value here."""


class Pole(ArithmeticError):
    """The formula divides by exactly zero, or takes its logarithm."""


class OutOfReach(ArithmeticError):
    """The value is too large, or too near a singularity, to tell at this precision."""


def sign(interval: Interval) -> int:
    """1 or -1 if the whole interval has that sign, and 0 if it holds zero."""
    low, high = interval
    return 1 if low[1] and not low[0] else -1 if high[0] else 0


def magnitude(interval: Interval) -> int:
    """The power of two that bounds the interval's size."""
    return max((end[2] + end[3] for end in interval if end[1]), default=-_MAX_MAGNITUDE)


class Enclosure:
    """An interval that holds a formula's value. `finest` is the power of two of the smallest detail met on the way."""

    def __init__(self, tree: Node, point: Point, precision: int) -> None:
        self.point = point
        self.precision = precision
        self.finest = 0
        self._symbols: dict[str, Interval] = {}
        self.interval = self._value(tree)

    def __str__(self) -> str:
        return interval_text(self.interval)

    def __float__(self) -> float:
        return float(mp.to_float(self.interval[0], strict=True))

    def _noted(self, interval: Interval) -> Interval:
        if sign(interval):
            size = interval[0][2] + interval[0][3]
            if abs(size) > _MAX_MAGNITUDE:
                raise OutOfReach
            self.finest = min(self.finest, size)
        return interval

    def _value(self, node: Node) -> Interval:
        if isinstance(node, Name):
            if node.name not in self._symbols:
                self._symbols[node.name] = self._named(node.name)
            return self._symbols[node.name]
        if isinstance(node, Literal):
            return self._number(node.value)
        values = [self._value(operand) for operand in node.operands]
        if isinstance(node, Chain):
            value = values[0]
            for operator, right in zip(node.operators, values[1:], strict=True):
                value = self._apply(value, operator, right)
            return value
        if isinstance(node, Call):
            return self._noted(self._call(node.function, *values))
        return self._noted(self._power(*values)) if len(values) == 2 else self._apply(_ZERO, "-", values[0])

    def _named(self, name: str) -> Interval:
        if name in self.point:
            end = mp.from_float(self.point[name])
            return end, end
        return self._noted(libmpi.mpi_pi(self.precision)) if name == "pi" else self._exp(_ONE)

    def _number(self, value: int | Fraction | str) -> Interval:
        if isinstance(value, int):
            end = mp.from_int(value)
            return end, end
        numerator, denominator = Fraction(value).as_integer_ratio()
        self.finest = min(self.finest, -denominator.bit_length())
        low, high = (mp.from_rational(numerator, denominator, self.precision, way) for way in "fc")
        return low, high

    def _apply(self, left: Interval, operator: str, right: Interval) -> Interval:
        if operator != "/":
            return self._noted(_OPERATIONS[operator](left, right, self.precision))
        self._check_not_zero(right)
        return self._noted(libmpi.mpi_div(left, right, self.precision))

    def _check_not_zero(self, x: Interval) -> None:
        if not sign(x):
            raise Pole if x == _ZERO else OutOfReach

    def _exp(self, x: Interval) -> Interval:
        if magnitude(x) > _MAX_ARGUMENT_BITS:
            raise OutOfReach
        return self._noted(libmpi.mpi_exp(x, self.precision))

    def _log(self, x: Interval) -> Interval:
        self._check_not_zero(x)
        if sign(x) < 0:
            raise NotReal
        return self._noted(libmpi.mpi_log(x, self.precision))

    def _sqrt(self, x: Interval) -> Interval:
        if sign(x) < 0:
            raise NotReal
        return self._noted(libmpi.mpi_sqrt(x if sign(x) else (mp.fzero, x[1]), self.precision))

    def _power(self, base: Interval, exponent: Interval) -> Interval:
        if magnitude(exponent) > _MAX_ARGUMENT_BITS:
            raise OutOfReach
        if exponent[0] == exponent[1] == mp.fhalf:
            return self._sqrt(base)
        whole = mp.to_int(exponent[1], "f")
        holds_whole = mp.mpf_le(exponent[0], mp.from_int(whole))
        if holds_whole and (exponent[0] == exponent[1] or sign(base) < 0):
            if magnitude(libmpi.mpi_sub(exponent, exponent, 53)) > -self.precision // 2:
                raise OutOfReach
            value = self._noted(libmpi.mpi_pow_int(base, abs(whole), self.precision))
            return value if whole >= 0 else self._apply(_ONE, "/", value)
        if base == _ZERO and sign(exponent) > 0:
            return _ZERO
        return self._exp(self._apply(exponent, "*", self._log(base)))

    def _call(self, function: str, x: Interval, second: Interval | None = None) -> Interval:
        apply = self._apply
        match function:
            case "sqrt":
                return self._sqrt(x)
            case "exp":
                return self._exp(x)
            case "abs":
                return self._noted(libmpi.mpi_abs(x))
            case "log":
                return self._log(x) if second is None else apply(self._log(x), "/", self._log(second))
            case "logit":
                return self._log(apply(x, "/", apply(_ONE, "-", x)))
            case "expit":
                return apply(_ONE, "/", apply(_ONE, "+", self._exp(apply(_ZERO, "-", x))))
            case "root" if second is not None:
                if sign(x) < 0 and mp.to_int(second[0]) % 2:
                    return apply(_ZERO, "-", self._call("root", apply(_ZERO, "-", x), second))
                return self._power(x, apply(_ONE, "/", second))
        up, down = self._exp(x), self._exp(apply(_ZERO, "-", x))
        odd, even = apply(up, "-", down), apply(up, "+", down)
        return apply(even if function == "cosh" else odd, "/", even if function == "tanh" else _TWO)


def difference(left: Enclosure, right: Enclosure) -> Interval:
    """Widened by a few last bits, as mpmath's exp and log are not promised to round strictly outwards."""
    precision = min(left.precision, right.precision)
    margin = mp.from_man_exp(1, max(magnitude(left.interval), magnitude(right.interval)) - precision + 8)
    gap = libmpi.mpi_sub(left.interval, right.interval, precision)
    widened: Interval = libmpi.mpi_add(gap, (mp.mpf_neg(margin), margin), precision)
    return widened


def interval_text(interval: Interval) -> str:
    if not sign(interval):
        return "0"
    if abs(magnitude(interval)) > 3000:
        return "a huge number" if magnitude(interval) > 0 else "almost 0"
    return str(mp.to_str(interval[0], 6)).removesuffix(".0")
