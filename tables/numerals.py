"""Numbers as files spell them: with a decimal point or a decimal comma, and perhaps with grouped thousands."""

import math
import re

POINT, COMMA = ".", ","
_SIGNS = str.maketrans("−–’", "--'")


def _pattern(mark: str, grouper: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?P<by>[{grouper} '])\d{{3}}(?:(?P=by)\d{{3}})*|\d+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}
_DECORATED = re.compile(r"[<>≤≥~(]? ?[-+−]?[$€£] ?[-\d., ]+\)?|[<>≤≥~(]? ?[-+−]?\d[\d., ]*(?:[%€$£)]|(?<= )[^\d ]+)?")


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark that can read it: 1,5 has one reading, and 1,234 has two."""
    text = text.translate(_SIGNS)
    found = {}
    for mark, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            digits = text.replace(match["by"], "") if match["by"] else text
            if math.isfinite(value := float(digits.replace(mark, POINT))):
                found[mark] = value
    return found


def is_decorated(text: str) -> bool:
    """Whether this is a number with a unit, a currency or a bound, as in 12 kg, $5, 40% and <0.1."""
    return len(text) < 40 and _DECORATED.fullmatch(text) is not None
