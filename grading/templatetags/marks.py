from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from django import template
from django.utils.safestring import SafeString, mark_safe

from question_bank.rendering.markdown import to_html

register = template.Library()


@register.filter
def points(value: Fraction | Decimal | int) -> str:
    """To two places at most, with no trailing zeros."""
    exact = Fraction(value)
    rounded = (Decimal(exact.numerator) / exact.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded.normalize():f}"


@register.filter
def percent(share: Fraction) -> str:
    return f"{points(share * 100)}%"


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(to_html(text))


@register.filter
def minutes(length: timedelta) -> str:
    return points(Fraction(round(length.total_seconds()), 60))
