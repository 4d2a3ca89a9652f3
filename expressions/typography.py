"""Fold the characters of pasted and phone-typed text into their plain forms."""

import re
import unicodedata

_SIGNS = {
    "-": "−–—‒‐‑―﹣➖˗",
    "*": "×⋅∙•∗✕✖⨯⁎⨉\u2062",
    "/": "÷⁄∕➗",
    "|": "∣│¦",
    "^": "ˆ",
    "'": "‘’′ʼ",
    '"': "“”",
    "~": "∼˜",
    ".": "٫。",
    ",": "٬",
    "%": "٪",
    "<-": "←",
    "=": "≔≡",
    "\n": "\r\u2028\u2029\x85",
}
_PLAIN = {ord(character): plain for plain, characters in _SIGNS.items() for character in characters}
# Keyboards on which ^ is an accent can leave one before the raised digit.
_SUPERSCRIPTS = re.compile(r"\^?([⁰¹²³⁴-⁾ⁿⁱᵃᵇᶜᵈᵉᵏᵐᵗˣᵝᵟ]+(?:[ᐟ⁄˙·.][⁰¹²³⁴-⁹]+)?)")
_SMALL_FRACTION = re.compile("([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)")
_SUBSCRIPTS = re.compile("[₀-₉ₐ-ₜᵢ-ᵪⱼ]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")


def is_blank(text: str) -> bool:
    if text.isascii():
        return not text.strip()
    return all(character.isspace() or unicodedata.category(character) == "Cf" for character in text)


def plain_characters(text: str) -> str:
    """ASCII signs, digits and spaces, and no invisible characters. `x²` becomes `x^(2)` and `x₁` becomes `x_{1}`."""
    text = text.replace("\r\n", "\n")
    if text.isascii():
        return text.replace("\r", "\n")
    text = "".join(c for c in text if ord(c) in _PLAIN or not _is_invisible(c))
    text = _SMALL_FRACTION.sub(lambda parts: unicodedata.normalize("NFKC", parts.expand(r"\\frac{\1}{\2}")), text)
    text = _SUPERSCRIPTS.sub(lambda run: f"^({re.sub('[˙·]', '.', run[1]).replace('ᐟ', '/')})", text)
    text = _SUBSCRIPTS.sub(r"_{\g<0>}", text)
    text = _VULGAR_FRACTION.sub(
        lambda c: r"\frac{" + unicodedata.normalize("NFKC", c[0]).replace("⁄", "}{") + "}", text
    )
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN)).translate(_PLAIN)
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
