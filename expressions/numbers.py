"""Exact numbers: making, rounding and printing them."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from expressions.errors import ExpressionError, quoted

Number = int | Fraction | float

MAX_EXPONENT = 400
_MAX_DIGITS = 2010


def whole_if_possible(value: Fraction) -> int | Fraction:
    return value.numerator if value.denominator == 1 else value


def from_digits(text: str, position: int | None = None) -> int | Fraction:
    """The exact value of a decimal such as `1.5e-3`. A huge exponent is refused before it is expanded."""
    if len(text) > _MAX_DIGITS:
        raise ExpressionError(f"{quoted(text)} has too many digits.", position)
    if text.isdigit():
        return int(text)
    _, _, exponent = text.lower().partition("e")
    if exponent and abs(int(exponent)) > MAX_EXPONENT:
        raise ExpressionError(f"The exponent of {quoted(text)} is past the limit of ±{MAX_EXPONENT}.", position)
    return whole_if_possible(Fraction(*Decimal(text).as_integer_ratio()))


def exact(value: Number) -> Fraction:
    """A float is taken at 15 figures, which drops the binary noise that would hide a tie such as 2.675."""
    if type(value) is Fraction:
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ExpressionError(f"{value} is not a finite number.")
        return Fraction(*Decimal(f"{value:.14e}").as_integer_ratio())
    return Fraction(value)


@lru_cache(maxsize=128)
def place(decimals: int) -> Fraction:
    """One unit of the last place: 1/100 for two decimals."""
    if abs(decimals) > 10 * MAX_EXPONENT:
        raise ExpressionError(f"{decimals} decimal places are too many.")
    return Fraction(1, 10**decimals) if decimals >= 0 else Fraction(10**-decimals)


def _units(value: Number, decimals: int) -> int:
    numerator, denominator = (exact(value) if isinstance(value, float) else value).as_integer_ratio()
    size, parts = place(decimals).as_integer_ratio()
    above, below = numerator * parts, denominator * size
    units = (2 * abs(above) + below) // (2 * below)
    return -units if above < 0 else units


def round_to(value: Number, decimals: int) -> Fraction:
    """Round as people do by hand: a half goes away from zero."""
    size, parts = place(decimals).as_integer_ratio()
    return Fraction(_units(value, decimals) * size, parts)


def decimals_for(value: Number, figures: int) -> int:
    """The decimal places (negative for tens, hundreds…) at which `value` shows so many significant figures."""
    size = abs(exact(value))
    if not size:
        return figures - 1
    magnitude = math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    if size < place(-magnitude):
        magnitude -= 1
    elif size >= place(-magnitude - 1):
        magnitude += 1
    return figures - 1 - magnitude


def decimal_text(value: Number, decimals: int) -> str:
    units = _units(value, decimals)
    if decimals <= 0:
        return str(units * 10**-decimals)
    digits = str(abs(units)).rjust(decimals + 1, "0")
    return f"{'-' if units < 0 else ''}{digits[:-decimals]}.{digits[-decimals:]}"


def decimals_in(value: int | Fraction) -> int | None:
    """The decimal places that write `value` in full, or None if they never end."""
    denominator = value.denominator
    twos = (denominator & -denominator).bit_length() - 1
    fives = round(math.log(denominator >> twos, 5))
    return max(twos, fives) if 5**fives << twos == denominator else None


def exact_text(value: int | Fraction) -> str:
    """A decimal where one is exact, and otherwise `p/q`."""
    decimals = decimals_in(value)
    return decimal_text(value, decimals) if decimals else str(value)
