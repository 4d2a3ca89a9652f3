"""LaTeX to MathML that a strict content security policy lets through."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

MAX_CHARACTERS = 2000

_CONVERTER = LatexToMathML(fancy_error=False, max_expansions=50)
_CELL_STYLE = re.compile(r'<mtd style="text-align: (left|right);[^"]*"')
_STYLE = re.compile(r'(<[a-z]+[^<>]*?) style="[^"]*"')
_DEFINITION = re.compile(r"\\(?:(?:re|provide|new)+command|[gex]?def|let|DeclareMathOperator)(?![A-Za-z])")


class MathsError(ValueError):
    """LaTeX that cannot be shown."""


def convert(latex: str, *, block: bool = False) -> str:
    # The converter recurses on the C stack, so what it is given must be small, and macros could undo that bound.
    if len(latex) > MAX_CHARACTERS:
        raise MathsError(f"A piece of maths may have at most {MAX_CHARACTERS:,} characters.")
    if _DEFINITION.search(latex):
        raise MathsError("Maths may not define commands.")
    try:
        markup = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        raise MathsError(f"The maths '{latex.strip()[:60]}' cannot be shown: {error}") from None
    return _STYLE.sub(r"\1", _CELL_STYLE.sub(r'<mtd class="\1"', markup))


def mathml(latex: str, *, block: bool = False) -> str:
    """Safe HTML for `latex`: MathML, or the source as code where it cannot be converted."""
    try:
        return convert(latex, block=block)
    except MathsError:
        return f"<code>{escape(latex)}</code>"
