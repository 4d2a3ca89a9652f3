"""A statement as HTML, with fitted output in every program, so that the picker needs no request and no script."""

from collections.abc import Sequence
from dataclasses import dataclass

from question_bank.rendering.blocks import block_html
from question_bank.variants.values import Block

PROGRAM_LABELS = {"lme4": "R (lme4)", "statsmodels": "statsmodels", "stata": "Stata"}


@dataclass(frozen=True)
class Passage:
    """HTML for everyone, or for those who pick `program`. The picker goes before the first that has `picker` set."""

    html: str
    program: str = ""
    picker: bool = False


def passages_of(blocks: Sequence[Block], programs: Sequence[str]) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for block in blocks:
        if block.kind == "output" and len(programs) > 1:
            for program in programs:
                is_first = not any(passage.program for passage in passages)
                passages.append(Passage(block_html(block, program), program, picker=is_first))
        else:
            passages.append(Passage(block_html(block, next(iter(programs), ""))))
    return tuple(passages)
