"""A statement as HTML, with fitted output in every program, so that the picker needs no request and no script."""

from dataclasses import dataclass

from question_bank.presenting import StudentView
from question_bank.rendering.blocks import block_html

PROGRAM_LABELS = {"lme4": "R (lme4)", "statsmodels": "statsmodels", "stata": "Stata"}


@dataclass(frozen=True)
class Passage:
    """HTML for everyone, or for those who pick `program`. The picker goes before the first that has `picker` set."""

    html: str
    program: str = ""
    picker: bool = False


def passages_of(view: StudentView) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for block in view.blocks:
        if block.kind == "output" and len(view.programs) > 1:
            for program in view.programs:
                is_first = not any(passage.program for passage in passages)
                passages.append(Passage(block_html(block, program), program, picker=is_first))
        else:
            passages.append(Passage(block_html(block, view.program)))
    return tuple(passages)
