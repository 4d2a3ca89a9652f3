"""Read one number as people type or paste it, exactly."""

import re
from typing import NamedTuple

from answers.verdict import Unreadable
from expressions.errors import quoted
from expressions.notation.labels import is_label, without_label
from expressions.notation.markup import plain_mathematics
from expressions.numbers import Rational, from_digits

_DIGITS = r"(?:[0-9](?:[0-9.,'_·]|\ (?=[0-9]))*|[.,][0-9]+)"
_TEN = r"10\s*(?:\^|\*\*)\s*(?:[({]\s*(?P<bracketed>[-+]?\s*[0-9]+)\s*[)}]|(?P<bare>[-+]?\s*[0-9]+))"
_DECIMAL = re.compile(
    rf"(?P<sign>[-+]?)\s*(?:(?P<digits>{_DIGITS})(?:\s?[eE](?P<exponent>[-+]?[0-9]+))?"
    rf"|(?:(?P<mantissa>{_DIGITS})\s*[*xX·]\s*)?{_TEN})"
)
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?P<mark>[ ,.'_])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,·]([0-9]*))?"
)
_PLAIN = re.compile(r"([0-9]*)(?:\.([0-9]*)|[,·]([0-9]+))?")
_NOTHING_AROUND = re.compile(r"-?[0-9]+(?:\.([0-9]+))?")
_FRACTION = re.compile(r"\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}|([^/]+)/([^/]+)")
_MIXED = re.compile(r"([0-9]+)(?:\s*\\frac\s*\{([0-9]+)\}\s*\{([0-9]+)\}| ([0-9]{1,2})/([0-9]+))")
_PERCENT = re.compile(r"(?:%|per ?cent|pct)$", re.IGNORECASE)
# What R, knitr, IPython and pandas print around a value.
_CONSOLE = re.compile(
    r"^(?:#[#>] ?)? ?(?:\[\[1\]\]|\[,1\]|\[1,?\](?= )|Out ?\[[0-9]+\]:"
    r"|(?:Name: .*)?dtype: \w+$|>+ .*(?=\n)|[0-9]+ {4}(?=.*\n.*dtype))?",
    re.MULTILINE,
)
_WRAPPED = re.compile(
    r"(?:(?:np\.|numpy\.)?(?:float(?:32|64)?|int(?:32|64)|array)|Decimal|c)?\((.*?)(?:, dtype=\w+)?\)"
    r"|\[(.*)\]|\{(.*)\}|\"(.*)\"|'(.*)'|\$(.*)\$"
)
_APPROXIMATELY = re.compile(r"^(?:[~≈]|(?:about|approx\.?|approximately|roughly|ca\.) )\s*", re.IGNORECASE)


class Numeral(NamedTuple):
    """`decimals` is the last place that was written, and None for a fraction."""

    value: Rational
    latex: str
    decimals: int | None
    is_percentage: bool = False


def read_numeral(text: str, unit: str = "") -> Numeral:
    if plain := _NOTHING_AROUND.fullmatch(text):
        return Numeral(Rational(text), text, len(plain[1] or ""))
    text = _bare(text)
    if unit:
        text = re.sub(rf"(?i)(?:{re.escape(plain_mathematics(unit))})$", "", text).rstrip()
    text, is_percentage = _PERCENT.subn("", text)
    numeral = _signed(text.strip())
    if numeral is None:
        raise Unreadable(_why_unreadable(text))
    if not is_percentage:
        return numeral
    decimals = None if numeral.decimals is None else numeral.decimals + 2
    return Numeral(numeral.value / 100, rf"{numeral.latex}\%", decimals, is_percentage=True)


def _bare(text: str) -> str:
    """Without the name, console marks, brackets and full stop that come with a paste."""
    lines = [line.strip() for line in _CONSOLE.sub("", plain_mathematics(text)).split("\n") if line.strip()]
    if len(lines) == 2 and is_label(lines[0].strip("()$")):
        del lines[0]
    text = without_label(re.sub(r"[ \t]+", lambda gap: " " if gap[0] == " " else "  ", "\n".join(lines)))
    label, colon, rest = re.split(r"(:| {2}|$)", text, maxsplit=1)
    if colon and is_label(label.strip("()")) and label.lower() not in ("minus", "not"):
        text = rest
    text = _APPROXIMATELY.sub("", text.strip())
    text = re.sub(r"(?<=[0-9])\.\.\.$|(?<=[%)])\.$|;$", "", text)
    if re.search(r"[.,][0-9]+\.$", text):
        text = text[:-1]
    for _ in range(4):
        wrapped = _WRAPPED.fullmatch(text)
        if not wrapped or ")/(" in text.replace(" ", ""):
            break
        text = next(inner for inner in wrapped.groups() if inner is not None).strip()
    return re.sub(r"^(?:Fraction|Rational)\((-?[0-9]+), ?([0-9]+)\)$", r"\1/\2", text)


def _signed(text: str) -> Numeral | None:
    if "/" not in text and "\\frac" not in text:
        return _decimal(text)
    sign = "-" if text.startswith("-") else ""
    size = text[1:].lstrip() if text.startswith(("-", "+")) else text
    if re.fullmatch(r"\([^()]*\)", size):
        size = size[1:-1]
    whole = ""
    if match := _MIXED.fullmatch(size):
        whole, *parts = filter(None, match.groups())
    elif match := _FRACTION.fullmatch(size):
        parts = [part for part in match.groups() if part is not None]
    else:
        return None
    top, bottom = (_decimal(re.sub(r"^\((.*)\)$", r"\1", part.strip())) for part in parts)
    if top is None or bottom is None:
        return None
    if not bottom.value:
        raise Unreadable("This divides by zero.")
    value = int(whole or 0) + top.value / bottom.value
    return Numeral(-value if sign else value, rf"{sign}{whole}\frac{{{top.latex}}}{{{bottom.latex}}}", None)


def _decimal(text: str) -> Numeral | None:
    match = _DECIMAL.fullmatch(text)
    if match is None or (parts := _whole_and_decimals(match["digits"] or match["mantissa"] or "1")) is None:
        return None
    whole, decimals = parts
    exponent = int("".join((match["exponent"] or match["bracketed"] or match["bare"] or "0").split()))
    digits = f"{match['sign'].strip('+')}{whole or 0}{'.' if decimals else ''}{decimals}"
    value = Rational(from_digits(f"{digits}e{exponent}"))
    return Numeral(value, rf"{digits}\times 10^{{{exponent}}}" if exponent else digits, len(decimals) - exponent)


def _whole_and_decimals(digits: str) -> tuple[str, str] | None:
    plain, grouped = _PLAIN.fullmatch(digits), _GROUPED.fullmatch(digits)
    if plain and grouped and grouped["mark"] == ",":
        either = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
        raise Unreadable(f"{quoted(digits)} could mean {either}. Write the one that you mean.")
    if plain:
        return plain[1], plain[2] or plain[3] or ""
    return (re.sub(r"\D", "", grouped[1]), grouped[3] or "") if grouped else None


def _why_unreadable(text: str) -> str:
    if re.fullmatch(r"(?i)[-+]?(?:np\.)?(?:nan?|inf(?:inity)?|∞|null|none)", text):
        return f"{quoted(text)} is not a finite number."
    numbers = re.findall(r"[0-9][0-9.,]*(?<![.,])", text)
    if not numbers:
        return "There is no number here. Write it in digits, such as 0.75."
    if re.search(r"[+*/^√(]|[0-9] ?-", text) and "+/-" not in text:
        return "Work this out and enter the result: one number, or one fraction."
    if len(numbers) > 1:
        return "Enter one number, not several."
    if re.search(r"[^\W\d]", text):
        return "Enter the number alone, without words or units."
    return f"{quoted(text)} is not a number. Check its points, commas and signs."
