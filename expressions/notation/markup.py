"""Rewrite LaTeX and Unicode mathematics as plain text. Commands that give structure, such as `\\frac`, remain."""

import re
import unicodedata

from expressions.typography import plain_characters

_GREEK_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi "
    "chi psi omega"
)
_SMALL = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_LETTERS.split(), strict=True))
_LETTERS = _SMALL | {letter.upper(): name.title() for letter, name in _SMALL.items()}
GREEK = frozenset(_LETTERS.values())

_CHARACTERS = str.maketrans(
    _LETTERS
    | {"ς": "sigma", "ß": "beta", "ɛ": "epsilon", "∛": r"\root{3}", "∜": r"\root{4}"}
    | {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
)
_FONTS = "text(?:rm|it|bf|normal)?|math(?:rm|it|bf|bb|cal|sf|normal|op)|operatorname|boldsymbol|bm|mbox"
_DISPLAY = re.compile(r"\\(?:begin|end)\{(?:equation|align|aligned)\*?\}")
_FONT = re.compile(rf"\\(?:{_FONTS})\s*\{{([^{{}}]*)\}}")
# LaTeX gives a root with no braces one letter.
_BARE_ROOT = re.compile(rf"\\sqrt(?:\s+([A-Za-z])|\s*(\\(?:{'|'.join(sorted(GREEK))})))(?=\s*[\\(])")
_COMMAND = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?)(?![A-Za-z])\s*(?:\\?[|.]|\\[lr]?vert)?|\\[A-Za-z]+|\\.", re.DOTALL
)
_MEANINGS: dict[str, str] = {
    **dict.fromkeys([*",;:> ", "quad", "qquad", "thinspace", "enspace"], " "),
    **dict.fromkeys([*"!()[]", "displaystyle", "textstyle", "rm", "boxed", *("mathrm", "mathit", "mathbf")], ""),
    **dict.fromkeys(["cdot", "times", "ast"], "*"),
    **dict.fromkeys(["frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"], r"\frac "),
    **dict.fromkeys(["vert", "lvert", "rvert", "mid", "|"], "|"),
    **dict.fromkeys(["dots", "ldots"], "..."),
    **dict.fromkeys(["bar", "overline"], "\\bar "),
    **dict.fromkeys(["hat", "widehat"], "\\hat "),
    **dict.fromkeys(["tilde", "widetilde"], "\\tilde "),
    **{name: f" {name} " for name in ("exp", "log", "ln", "logit", "expit", "sinh", "cosh", "tanh")},
    **{name: name for name in (*GREEK, *"{}%_")},
    **{f"var{name}": name for name in ("epsilon", "theta", "rho", "sigma", "phi")},
    "div": "/",
    "approx": "≈",
    "simeq": "≈",
    "pm": "±",
    "mp": "±",
    "equiv": "=",
    "prime": "'",
    "leftarrow": "<-",
    "gets": "<-",
    "lbrace": "{",
    "rbrace": "}",
    "lbrack": "[",
    "rbrack": "]",
    "star": "*",
    "infty": "∞",
}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\(bar|hat|tilde) \s*\{\s*([A-Za-z]+)([^{}]*(?:\{[^{}]*\})?)\s*\}", r"\2\1\3"),
        (rf"\\(bar|hat|tilde) \s*({'|'.join(sorted(GREEK))}|[A-Za-z])", r"\2\1"),
        (r"\{([A-Za-z]+)\}(?=_)", r"\1"),
        (r"\\frac \s*([0-9])", r"\\frac {\1}"),
        (r"(\\frac \s*\{[^{}]*\})\s*([0-9])", r"\1{\2}"),
        (r"\\sqrt \s*([0-9])(?![0-9.])", r"√{\1}"),
        (r"\\sqrt ", "√"),
        (r"√\s*\[\s*([0-9]+)\s*\](?=\s*\{)", r"\\root{\1}"),
        (r"(?<=\w) {1,3}_ {0,3}|_ {1,3}", "_"),
        (r"\{,\}", ","),
    ]
]


def plain_mathematics(text: str) -> str:
    text = plain_characters(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_CHARACTERS))
    text = text.strip().strip("$`").strip()
    if "\\" not in text and "{" not in text:
        return text
    text = _BARE_ROOT.sub(r"\\sqrt{\1\2}", _DISPLAY.sub("", text))
    # Twice, for a font inside a font. The braces go, so the command before them must not run into their letters.
    for _ in range(2):
        text = _FONT.sub("\0\\1\0", text)
    text = _COMMAND.sub(_meaning, text).replace("\0", "").replace("~", " ")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def _meaning(command: re.Match[str]) -> str:
    name = command[0][1:]
    if name in _MEANINGS:
        return _MEANINGS[name]
    if not re.match(r"(left|right|[bB]igg?[lr]?)(?![A-Za-z])", name):
        return command[0] + " "
    if not name.endswith(("|", "vert")):
        return ""
    return " abs(" if name.startswith("left") else ")" if name.startswith("right") else "|"
