"""Exact numbers: making, rounding and printing them.

A `Rational` is GMP's, which is some fifteen times as fast as a `Fraction`. Arithmetic between one and a float gives a
third type, so convert one of them first. Credits and formula trees hold a `Fraction`, which `as_fraction` makes.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from expressions.errors import ExpressionError, quoted

if TYPE_CHECKING:
    Rational = Fraction  # gmpy2 has no types of its own
else:
    from gmpy2 import mpq as Rational

Number = int | Rational | float

MAX_EXPONENT = 400
HALF = Rational(1, 2)
_ZERO = Rational(0)
_MAX_DIGITS = 2010


def whole_if_possible(value: Rational) -> int | Rational:
    return int(value) if value.denominator == 1 else value


def as_fraction(value: int | Rational) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def from_digits(text: str, position: int | None = None) -> int | Fraction:
    """The exact value of a decimal such as `1.5e-3`. A huge exponent is refused before it is expanded."""
    if len(text) > _MAX_DIGITS:
        raise ExpressionError(f"{quoted(text)} has too many digits.", position)
    if text.isdigit():
        return int(text)
    _, _, exponent = text.lower().partition("e")
    if exponent and abs(int(exponent)) > MAX_EXPONENT:
        raise ExpressionError(f"The exponent of {quoted(text)} is past the limit of ±{MAX_EXPONENT}.", position)
    return whole_if_possible(Fraction(text))


def exact(value: Number) -> Rational:
    """A float is taken at 15 figures, which drops the binary noise that would hide a tie such as 2.675."""
    if type(value) is Rational:
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ExpressionError(f"{value} is not a finite number.")
        return Rational(f"{value:.14e}")
    return Rational(value)


@lru_cache(maxsize=128)
def place(decimals: int) -> Rational:
    """One unit of the last place: 1/100 for two decimals."""
    if abs(decimals) > 10 * MAX_EXPONENT:
        raise ExpressionError(f"{decimals} decimal places are too many.")
    return Rational(1, 10**decimals) if decimals >= 0 else Rational(10**-decimals)


def round_to(value: Number, decimals: int) -> Rational:
    """Round as people do by hand: a half goes away from zero."""
    unit = place(decimals)
    return unit * _count_of(unit, value)


def _count_of(unit: Rational, value: Number) -> int:
    units = (exact(value) if type(value) is not Rational else value) / unit
    return math.trunc(units - HALF if units < _ZERO else units + HALF)


def decimals_for(value: Number, figures: int) -> int:
    """The decimal places (negative for tens, hundreds…) at which `value` shows so many significant figures."""
    size = abs(exact(value))
    if not size:
        return figures - 1
    magnitude = math.floor(math.log10(int(size.numerator)) - math.log10(int(size.denominator)))
    if size < place(-magnitude):
        magnitude -= 1
    elif size >= place(-magnitude - 1):
        magnitude += 1
    return figures - 1 - magnitude


def decimal_text(value: Number, decimals: int) -> str:
    if decimals <= 0:
        return str(round_to(value, decimals))
    units = _count_of(place(decimals), value)
    digits = str(units).zfill(decimals + 1 + (units < 0))
    return f"{digits[:-decimals]}.{digits[-decimals:]}"


def decimals_in(value: int | Rational) -> int | None:
    """The decimal places that write `value` in full, or None if they never end."""
    return _decimals_over(int(value.denominator))


@lru_cache(maxsize=128)
def _decimals_over(denominator: int) -> int | None:
    twos = (denominator & -denominator).bit_length() - 1
    fives = round(math.log(denominator >> twos, 5))
    return max(twos, fives) if 5**fives << twos == denominator else None


def exact_text(value: int | Rational) -> str:
    """A decimal where one is exact, and otherwise `p/q`."""
    decimals = decimals_in(value)
    return decimal_text(value, decimals) if decimals else str(value)
