"""The blocks of a statement, as HTML and as plain text."""

import json
from base64 import b64encode
from functools import lru_cache
from html import escape

from question_bank.rendering.markdown import to_html, to_inline_html
from question_bank.variants.values import Block


def block_html(block: Block, program: str) -> str:
    if block.kind == "text":
        return to_html(block.text)
    if block.kind == "output":
        return f'<pre class="output" tabindex="0">{escape(_output(block, program))}</pre>\n'
    caption = f"<figcaption>{to_inline_html(block.text)}</figcaption>" if block.text else ""
    return f'<figure class="plot">{_plot_html(json.dumps(block.plot))}{caption}</figure>\n'


def block_text(block: Block, program: str) -> str:
    if block.kind == "text":
        return block.text
    if block.kind == "output":
        return f"```\n{_output(block, program)}\n```"
    from mixed_models.plots import PLOT

    return f"[Plot: {PLOT.validate_python(block.plot).description}] {block.text}".strip()


def _output(block: Block, program: str) -> str:
    return block.outputs.get(program) or block.outputs[min(block.outputs)]


@lru_cache(maxsize=128)
def _plot_html(stored: str) -> str:
    from mixed_models.plots import PLOT, draw_svg

    plot = PLOT.validate_json(stored)
    image = b64encode(draw_svg(plot).encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{image}" alt="{escape(plot.description)}">'
