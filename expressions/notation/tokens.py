"""Cut a student's formula into tokens."""

import re

from expressions.errors import ExpressionError, quoted
from expressions.grammar import Token
from expressions.notation.labels import without_label
from expressions.notation.markup import plain_mathematics
from expressions.notation.names import Vocabulary

_DECIMAL = r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+"
_TOKEN = r"""(?P<gap>\s*)(?:(?P<number>(?:{decimal})(?:{exponent})?)
    |(?P<word>[A-Za-z](?:[A-Za-z0-9]|_\{{[^{{}}]*\}}|_|\.(?=[A-Za-z0-9]))*)
    |(?P<sign>\*\*|[-+*/^()\[\]{{}}|,√]|\\(?:frac|root|over|logbase)\b)
    |(?P<other>\\[A-Za-z]+|\S))"""
# `2e-1` is 0.2, or twice e less one. Nobody means the second by `1e-9`, `2.5e-3` or `2e-05`.
_DOUBTFUL = r"(?<![\w.])(?:[2-9]|[1-9][0-9])e[-+][1-9]"
_SCIENTIFIC = re.compile(_TOKEN.format(decimal=_DECIMAL, exponent="[eE][-+]?[0-9]+"), re.VERBOSE)
_EULER = re.compile(
    _TOKEN.format(decimal=_DECIMAL, exponent=r"(?:(?<![2-9])e|E|e(?![-+][1-9]))[-+]?[0-9]+"), re.VERBOSE
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(?:np|numpy|math|sp|sym|sympy|scipy\.special|special)\.(?=[A-Za-z])|\b(?:base|stats|boot)::", ""),
        (r"\blog_(?:\{([^{}]*)\}|([0-9]+|e))", r"\\logbase{\1\2}"),
        (r"\b(sqrt|ln)(?=[0-9])", r"\1 "),
        (r"(?<![\w.^])0[,·](?=[0-9])", "0."),
        ("·", "*"),
        (r"_\((\w+)\)", r"_{\1}"),
        (r"(\^(?:[0-9]+|\{[^{}]*\}|\([0-9]+\)))_(?:\{([^{}]*)\}|([A-Za-z0-9]+))", r"_{\2\3}\1"),
        (r"(?<=[\w)\]}])[.;]$", ""),
    ]
]
_SEVERAL = "Give one formula, not several."
_REFUSALS = {
    **dict.fromkeys("±∓", "“±” gives two answers. Give one formula."),
    **dict.fromkeys("<>≤≥≠", "Give a formula, not an inequality."),
    ";": _SEVERAL,
    "=": "One “=” may stand between a name and the formula.",
    "_": "A subscript must follow a symbol, as in tau_00.",
}


def tokenise(typed: str, names: Vocabulary) -> list[list[Token]]:
    """The tokens of each way of reading the text: two if it holds a number like `2e-1`, and otherwise one."""
    text = without_label(plain_mathematics(typed)).strip("$ \t\n")
    text = re.sub(r"_\{[^{}]*\}", lambda subscript: re.sub(r"[\s,]", "", subscript[0]), text)
    text = _uncapitalised(text, typed, names)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = re.sub(r"(?<![A-Za-z])([A-Za-z]+)\[(\w+)\]", lambda indexed: _subscripted(indexed, names), text)
    patterns = [_SCIENTIFIC, _EULER] if re.search(_DOUBTFUL, text) else [_SCIENTIFIC]
    return [_tokens(text.strip(), pattern, names) for pattern in patterns]


def _uncapitalised(text: str, typed: str, names: Vocabulary) -> str:
    """Undo a phone's capital on the first word. N is seldom n, nor Σ σ, so a lone letter keeps its case."""
    first = re.match(r"([^A-Za-z]*)([A-Z][a-z]+)", text)
    if first is None or not re.search(rf"(?<!\\){first[2]}", typed):
        return text
    is_own = any(symbol.startswith(first[2][0]) for symbol in names.symbols)
    is_known = any(symbol.startswith(first[2][:2].lower()) for symbol in names.symbols)
    return first[0].lower() + text[first.end() :] if is_known and not is_own else text


def _subscripted(indexed: re.Match[str], names: Vocabulary) -> str:
    """R's `beta[0]` is the symbol beta_0, if there is one; otherwise the brackets group."""
    spelling = f"{indexed[1]}_{{{indexed[2]}}}"
    return spelling if names.split(spelling) else indexed[0]


def _tokens(text: str, pattern: re.Pattern[str], names: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    for match in pattern.finditer(text):
        kind = str(match.lastgroup)
        word, position, gap = match[kind], match.start(kind), match["gap"]
        if kind == "other":
            raise ExpressionError(_REFUSALS.get(word, f"{quoted(word)} cannot be used in a formula."))
        if kind != "word":
            tokens.append(Token(kind if kind == "number" else word.replace("**", "^"), word, position, gap))
            continue
        pieces = names.split(word, is_raised=text.startswith(("^", "**"), match.end()))
        if pieces is None:
            raise names.unknown(word)
        for piece in pieces:
            tokens.append(Token("name" if piece in names.meanings else "function", piece, position, gap))
            gap = ""
    return [*tokens, Token("end", "", len(text))]
