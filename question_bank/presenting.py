"""What a student may see of a variant, and what staff see besides. All HTML here is safe to put in a page."""

from fractions import Fraction
from functools import cached_property
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, computed_field

from answers.registry import load_key
from question_bank.format.figures import Program
from question_bank.format.item import Item
from question_bank.parts.base import Part
from question_bank.parts.essay import EssayPart
from question_bank.parts.typed import TypedPart
from question_bank.rendering.blocks import block_text
from question_bank.rendering.markdown import to_html
from question_bank.variants.draw import Draw
from question_bank.variants.values import Block, Keys, ShownPart, Variant


class _View(BaseModel):
    model_config = ConfigDict(frozen=True)


class PartView(_View):
    id: str
    kind: str
    points: Fraction
    html: str
    text: str
    instruction: str
    hints: int
    widget: dict[str, Any]


class StudentView(_View):
    """Made without the keys, so it cannot hold one. The statement's HTML is made from `blocks`."""

    title: str
    blocks: tuple[Block, ...]
    program: str
    programs: tuple[str, ...]
    downloads: tuple[str, ...]
    parts: tuple[PartView, ...]

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def text(self) -> str:
        return "\n\n".join(block_text(block, self.program) for block in self.blocks)


class MistakeView(_View):
    name: str
    title: str
    answer: str
    html: str
    feedback_html: str


class KeyView(_View):
    """`answer`, `wrong` and `unreadable` are texts that get those outcomes when submitted, where there are any."""

    id: str
    kind: str
    answer: str
    wrong: str | None
    unreadable: str
    html: str
    mistakes: tuple[MistakeView, ...]
    hints_html: tuple[str, ...]
    rubric: tuple[tuple[str, Fraction], ...]


class StaffView(_View):
    student: StudentView
    givens: dict[str, str]
    solution_html: str
    parts: tuple[KeyView, ...]


def student_view(item: Item, variant: Variant, program: str = "lme4") -> StudentView:
    offered = {name for block in variant.blocks for name in block.outputs}
    programs = tuple(name for name in get_args(Program) if name in offered)
    parts = tuple(_part_view(item.part(shown.id), shown) for shown in variant.parts)
    chosen = program if program in programs or not programs else programs[0]
    return StudentView(
        title=item.title,
        blocks=variant.blocks,
        program=chosen,
        programs=programs,
        downloads=variant.downloads,
        parts=parts,
    )


def staff_view(item: Item, variant: Variant, keys: Keys, program: str = "lme4") -> StaffView:
    draw = Draw.of(item, variant)
    return StaffView(
        student=student_view(item, variant, program),
        givens={name: _given_text(value) for name, value in variant.givens.items()},
        solution_html=solution_html(item, variant, keys),
        parts=tuple(_key_view(part, draw, keys) for part in item.parts),
    )


def hint_html(item: Item, variant: Variant, keys: Keys, part_id: str, number: int) -> str:
    """A part's hints count from 0."""
    return to_html(keys.parts[part_id].hints[number])


def solution_html(item: Item, variant: Variant, keys: Keys) -> str:
    return to_html(keys.solution)


def _part_view(part: Part, shown: ShownPart) -> PartView:
    return PartView(
        id=part.id,
        kind=part.kind,
        points=part.points,
        html=to_html(shown.ask),
        text=shown.ask,
        instruction=part.instruction(shown.widget),
        hints=len(part.hints),
        widget=part.present(shown.widget),
    )


def _key_view(part: Part, draw: Draw, keys: Keys) -> KeyView:
    own, catalogue = keys.parts[part.id], draw.item.resources.mistakes
    samples = part.samples(draw.scope, own.key)
    right = next(sample for sample in samples if sample.name is None)
    by_name = {sample.name: sample for sample in samples}
    mistakes = tuple(
        MistakeView(
            name=name,
            title=catalogue[name].title,
            answer=sample.answer,
            html=sample.html,
            feedback_html=to_html(own.feedback.get(name, "")),
        )
        for name in part.mistake_names()
        if (sample := by_name.get(name))
    )
    typed = load_key(own.key).samples() if isinstance(part, TypedPart) else None
    return KeyView(
        id=part.id,
        kind=part.kind,
        answer=right.answer,
        wrong=typed.wrong if typed else None,
        unreadable=typed.unreadable if typed else "(",
        html=right.html,
        mistakes=mistakes,
        hints_html=tuple(map(to_html, own.hints)),
        rubric=tuple((line.text, line.points) for line in part.rubric) if isinstance(part, EssayPart) else (),
    )


def _given_text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_given_text(field)}" for name, field in value.items())
    return f"[{', '.join(map(_given_text, value))}]" if isinstance(value, list) else str(value)
