"""Points as a marker types them, and the exact share of a part that they stand for."""

import re
from collections.abc import Iterable
from fractions import Fraction

from courses.models import AssignmentItem
from grading.questions import latest_regrades
from grading.scoring.history import Weights
from grading.scoring.loading import version_weights
from grading.templatetags.marks import points
from ui.errors import Refusal

AMOUNT = re.compile(r"[-+]?(\d{1,9}/[1-9]\d{0,8}|\d{1,9}\.?|\d{0,9}\.\d{1,20})%?")


def share_of(typed: str, out_of: Fraction = Fraction(1), shown: Iterable[Fraction] = ()) -> Fraction:
    """Reads `1.5`, `1,5`, `3/2` or `50%`. Points are shown rounded, so one that is typed as it was shown, such as
    1.33 of 1.33, stands for the exact share behind it."""
    text = typed.strip().replace("−", "-").replace(",", ".").replace(" %", "%")
    if not AMOUNT.fullmatch(text):
        raise Refusal(f"“{typed[:30]}” is not a number of points. Write it as 1.5, 3/2 or 50%.")
    if text.endswith("%"):
        return Fraction(text[:-1]) / 100
    amount = Fraction(text)
    for share in shown:
        if amount == Fraction(points(share * out_of)):
            return share
    return amount / out_of


def scale_of(item: AssignmentItem, weights: Weights, part: str) -> Fraction:
    """The part's points. One that is worth nothing is marked out of 1."""
    return Fraction(item.points) * weights.get(part, 0) or Fraction(1)


def class_scale(item: AssignmentItem, part: str) -> Fraction:
    regrade = latest_regrades([item]).get(item.pk)
    weights = version_weights(regrade.version.parts, regrade.voided) if regrade else version_weights(item.version.parts)
    return scale_of(item, weights, part)
