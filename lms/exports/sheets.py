"""A certified variant as a sheet, with a list of what was lost on the way."""

import re
from base64 import b64decode
from collections.abc import Iterator
from html import escape
from random import Random

from answers.choice import ChoiceKey
from answers.key import Key
from answers.matching import MatchingKey
from answers.matrix import MatrixKey
from answers.number import NumberKey
from answers.ordering import OrderingKey
from answers.registry import load_key
from lms.exports import responses
from lms.exports.responses import Limits
from lms.exports.values import FILES, Choice, Grid, Menus, Number, Response, Sheet, Task, Written, decimal
from question_bank.display.statement import PROGRAM_LABELS
from question_bank.format.item import Item
from question_bank.parts.base import Part
from question_bank.parts.numeric import NumericPart
from question_bank.parts.typed import TypedPart
from question_bank.presenting import KeyView, PartView, staff_view
from question_bank.rendering.blocks import block_html
from question_bank.rendering.markdown import to_inline_html
from question_bank.variants.values import Keys, Variant

_PLOT = re.compile(r'src="data:image/svg\+xml;base64,([^"]*)"')
_WHY_NOT_TYPED = {
    "formula": "the platform cannot judge a typed formula",
    "model": "the platform cannot judge a typed model",
    "matrix": "the platform cannot judge this matrix cell by cell",
    "number": "the platform keeps too few decimal places of a typed number",
}


def make_sheet(item: Item, variant: Variant, keys: Keys, number: int, limits: Limits, program: str) -> Sheet:
    view = staff_view(item, variant, keys, program)
    # Canvas keeps every file of a course together, and matches links by the ends of names.
    stem = f"{item.id}-{variant.fingerprint[:10]}"
    files: dict[str, str] = {}

    def plot_as_file(found: re.Match[str]) -> str:
        name = f"{stem}-plot{len(files) + 1}.svg"
        files[name] = b64decode(found[1]).decode()
        return f'src="{FILES}/{name}"'

    statement = _PLOT.sub(plot_as_file, "".join(block_html(block, view.student.program) for block in variant.blocks))
    for name in variant.downloads:
        files[f"{stem}-{name}.csv"] = variant.data[name]
        statement += f'<p>Your data: <a href="{FILES}/{stem}-{name}.csv">{name}.csv</a></p>'
    tasks, losses = [], []
    if len(view.student.programs) > 1:
        program = PROGRAM_LABELS[view.student.program]
        losses.append(f"Fitted output is shown as {program} prints it. Students cannot switch program.")
    for at, (part, shown, key_view) in enumerate(zip(item.parts, view.student.parts, view.parts, strict=True)):
        key = load_key(keys.parts[part.id].key) if isinstance(part, TypedPart) and not part.marked_by_person else None
        response, extra = _response(part, shown, key_view, key, limits, Random(f"{variant.salt}{part.id}"))
        task = Task(
            id=part.id,
            label=f"Part {at + 1}" * (len(item.parts) > 1),
            points=part.points,
            ask=_ruled(shown.html) + extra,
            response=response,
            hints=key_view.hints_html,
            mistakes=_listed_mistakes(key_view) if isinstance(response, Grid | Menus) else "",
        )
        tasks.append(task)
        losses += [f"Part “{part.id}”: {loss}." for loss in _losses(item, part, key, task)]
    if any(isinstance(task.response, Number | Grid) for task in tasks):
        losses.append("Numbers must be typed as plain decimals: fractions, percentages and units are not read.")
    return Sheet(
        number=number,
        fingerprint=variant.fingerprint,
        statement=_ruled(statement),
        files=files,
        tasks=tuple(tasks),
        solution=_ruled(view.solution_html),
        losses=tuple(losses),
    )


def _ruled(html: str) -> str:
    """Our style sheets stay behind."""
    return html.replace("<table>", '<table border="1" cellpadding="4">')


def _response(
    part: Part, shown: PartView, view: KeyView, key: Key | None, limits: Limits, rng: Random
) -> tuple[Response, str]:
    """How the part is answered, and what to add to its ask."""
    feedback = {mistake.name: mistake.feedback_html for mistake in view.mistakes}
    instruction = f"<p><em>{escape(shown.instruction)}</em></p>" if shown.instruction else ""
    if isinstance(key, NumberKey) and limits.takes(number := responses.number_of(key, feedback)):
        return number, instruction
    if isinstance(key, MatrixKey):
        grid = responses.grid_of(key, shown.widget.get("row_labels", []), shown.widget.get("column_labels", []))
        cells = [cell for row in grid.rows for cell in row] if grid else []
        if grid and len(cells) <= limits.cells and all(map(limits.takes, cells)):
            return grid, f"<p><em>{escape(key.box.cell_box().hint())}</em></p>"
    if isinstance(key, ChoiceKey):
        return responses.choice_of(key, feedback), instruction
    if isinstance(key, MatchingKey | OrderingKey):
        return responses.menus_of(key)

    def written(text: str) -> str:
        return f"<code>{escape(text)}</code>" if part.kind == "model" else part.read(text, shown.widget).html

    if key and (choice := responses.choice_among_mistakes(key, feedback, written, rng)):
        return choice, "<p><em>Choose one.</em></p>"
    rubric = "".join(f"<li>{to_inline_html(text)} ({decimal(points)})</li>" for text, points in view.rubric)
    guide = view.html + (f"<ul>{rubric}</ul>" if rubric else "") + _listed_mistakes(view)
    if part.runs_code:
        starters = (f"<pre>{escape(code)}</pre>" for code in shown.widget["starter"].values())
        instruction = instruction.replace(" It is also run on hidden inputs.", "") + "".join(starters)
    return Written(guide=guide, is_code=part.runs_code), instruction


def _listed_mistakes(view: KeyView) -> str:
    lines = (f"<li>{each.html or escape(each.answer)}{each.feedback_html}</li>" for each in view.mistakes)
    return f"<p>Common mistakes:</p><ul>{''.join(lines)}</ul>" if view.mistakes else ""


def _losses(item: Item, part: Part, key: Key | None, task: Task) -> Iterator[str]:
    response = task.response
    if part.runs_code:
        yield "code is not run, so it becomes an essay question that a person marks against the solution"
    elif part.marked_by_person:
        yield "the rubric becomes notes for the marker, and no word limit is enforced"
    elif isinstance(response, Written):
        yield f"{_WHY_NOT_TYPED[part.kind]}, so it becomes an essay question that a person marks"
    elif isinstance(response, Choice) and part.kind != "choice":
        yield f"{_WHY_NOT_TYPED[part.kind]}, so it becomes a choice among the key and its mistakes, which is easier"
    elif isinstance(key, MatrixKey | MatchingKey | OrderingKey):
        if not key.partial or isinstance(key, OrderingKey):
            yield "each right cell or menu earns its share of the points, which is not the item's own rule"
        if isinstance(key, MatrixKey) and key.box.columns is None:
            yield "the number of columns is shown"
        if task.mistakes:
            yield "its mistakes are listed in the feedback, but are not recognised and earn no credit of their own"
    if isinstance(part, NumericPart) and part.names & item.numeric_parts.keys() - {part.id}:
        yield "a wrong answer to an earlier part is not followed through"
