"""Markdown with LaTeX to HTML that is safe to put in a page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from question_bank.rendering.maths import MathsError, convert, mathml

_HTML = "a blockquote br code div em h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul"
_MATHML = (
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup "
    "msup mtable mtd mtext mtr munder munderover"
)
_LAYOUT = (
    "accent accentunder columnspan depth display displaystyle form height largeop linethickness lspace mathvariant "
    "maxsize minsize movablelimits rspace scriptlevel stretchy symmetric voffset width"
)
_CLEANER = nh3.Cleaner(
    tags={*_HTML.split(), *_MATHML.split()},
    attributes={
        "a": {"href", "title"},
        "ol": {"start"},
        "div": {"tabindex"},
        **{tag: set(_LAYOUT.split()) for tag in _MATHML.split()},
    },
    allowed_classes={"div": {"table-wrap", "maths"}, "mtd": {"left", "right"}, "td": {"num"}, "th": {"num"}},
    url_schemes={"http", "https", "mailto"},
)

# No space inside the dollars and no digit outside them: "$5 a visit and $10" is money.
_PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .disable("image")
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
)


def _add_rules() -> None:
    def inline_maths(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return mathml(tokens[index].content, block=tokens[index].markup == "$$")

    def block_maths(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return f'<div class="maths" tabindex="0">{mathml(tokens[index].content, block=True)}</div>\n'

    def cell(_: Any, tokens: Any, index: int, *__: Any) -> str:
        right = tokens[index].attrGet("style") == "text-align:right"
        return f'<{tokens[index].tag} class="num">' if right else f"<{tokens[index].tag}>"

    def heading(_: Any, tokens: Any, index: int, *__: Any) -> str:
        level = min(int(tokens[index].tag[1]) + 2, 6)  # the page around a question has the first two levels
        return f"<h{level}>" if tokens[index].nesting > 0 else f"</h{level}>\n"

    rules = {
        "math_inline": inline_maths,
        "math_inline_double": inline_maths,
        "math_block": block_maths,
        "th_open": cell,
        "td_open": cell,
        "heading_open": heading,
        "heading_close": heading,
        "table_open": lambda *_: '<div class="table-wrap" tabindex="0"><table>\n',
        "table_close": lambda *_: "</table></div>\n",
    }
    for name, rule in rules.items():
        _PARSER.add_render_rule(name, rule)


_add_rules()


@lru_cache(maxsize=2048)
def to_html(markdown: str) -> str:
    return _CLEANER.clean(_PARSER.render(markdown))


@lru_cache(maxsize=2048)
def to_inline_html(markdown: str) -> str:
    """HTML for a label, with no paragraph around it."""
    return _CLEANER.clean(_PARSER.renderInline(markdown.strip()))


def escaped(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return re.sub(r"([\\`*_\[\]<>|$~&#])", r"\\\1", text)


def maths_problems(markdown: str) -> Iterator[tuple[int, str]]:
    """Why each faulty piece of maths cannot be shown, with the line (from 0) on which its paragraph starts."""
    if "$" not in markdown:
        return
    for block in _PARSER.parse(markdown):
        for token in block.children or [block]:
            if token.type.startswith("math_"):
                try:
                    convert(token.content)
                except MathsError as error:
                    yield (block.map[0] if block.map else 0), str(error)
