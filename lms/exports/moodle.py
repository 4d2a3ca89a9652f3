"""Moodle XML: a Cloze question a variant, in a category from which a quiz draws one at random."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from expressions.numbers import Rational
from lms.exports.markup import document, element
from lms.exports.values import FILES, Choice, Grid, Menus, Number, Sheet, Task, Written, decimal

# Moodle decodes a gap's entities once and then turns "\#" into "#", which leaves a character reference for the browser.
_IN_A_GAP = str.maketrans({"&": "&amp;", "#": r"\#", "\n": " ", **{sign: rf"&amp;\#{ord(sign)};" for sign in "{}~\\"}})


def write(title: str, sheets: Sequence[Sheet]) -> bytes:
    category = title.replace("/", "//")
    questions = []
    if clozes := [_cloze(title, sheet) for sheet in sheets if _gapped(sheet)]:
        questions += [_category(category), *clozes]
    essays: dict[str, list[Element]] = {}
    for sheet in sheets:
        for task in sheet.tasks:
            if isinstance(task.response, Written):
                name = f"{category} ({task.label.lower() or 'written'})"
                essays.setdefault(name, []).append(_essay(title, sheet, task, task.response))
    for name, each in essays.items():
        questions += [_category(name), *each]
    return document(element("quiz", *questions))


def losses(sheet: Sheet) -> Iterator[str]:
    gapped = _gapped(sheet)
    for task in sheet.tasks:
        if isinstance(task.response, Written) and len(sheet.tasks) > 1:
            yield (
                f"Part “{task.id}”: a Cloze question cannot hold an essay, so this is a question of its own, in its "
                "own category. It repeats the statement, and a quiz may draw another variant of it."
            )
        if isinstance(task.response, Written) and task.hints:
            yield f"Part “{task.id}”: its hints are left out."
    if any(task.hints for task in gapped):
        yield "Hints belong to the whole question, and show only in “Interactive with multiple tries”."
    if gapped and (scale := _scale(gapped)) != 1:
        points = decimal(sum((task.points for task in gapped), Rational()))
        yield f"Gaps carry whole marks, so points are multiplied by {scale}. Set the question's mark to {points}."


def _gapped(sheet: Sheet) -> list[Task]:
    return [task for task in sheet.tasks if not isinstance(task.response, Written)]


def _share(task: Task) -> Rational:
    """The points of each of the task's gaps."""
    if isinstance(task.response, Grid):
        return task.points / sum(map(len, task.response.rows))
    return task.points / len(task.response.prompts) if isinstance(task.response, Menus) else task.points


def _scale(tasks: Iterable[Task]) -> int:
    return math.lcm(*(_share(task).denominator for task in tasks))


def _category(name: str) -> Element:
    return element("question", element("category", element("text", f"$course$/top/{name}")), type="category")


def _html(tag: str, html: str, *files: Element) -> Element:
    return element(tag, element("text", html), *files, format="html")


def _opening(name: str, sheet: Sheet, html: str) -> list[Element]:
    files = (
        element("file", b64encode(text.encode()).decode(), name=filename, path="/", encoding="base64")
        for filename, text in sheet.files.items()
    )
    text = _outside_gaps(sheet.statement.replace(f'"{FILES}/', '"@@PLUGINFILE@@/')) + html
    return [
        element("name", element("text", f"{name[:200]}, variant {sheet.number:03}")),
        _html("questiontext", text, *files),
    ]


def _outside_gaps(html: str) -> str:
    return html.replace("{", "&#123;")


def _heading(task: Task) -> str:
    return f"<h4>{task.label}</h4>" if task.label else ""


def _cloze(title: str, sheet: Sheet) -> Element:
    tasks = _gapped(sheet)
    scale = _scale(tasks)
    body = "".join(_heading(task) + _outside_gaps(task.ask) + _gaps(task, int(_share(task) * scale)) for task in tasks)
    feedback = sheet.solution + "".join(_heading(task) + task.mistakes for task in tasks if task.mistakes)
    hints = [
        "".join(_heading(task) + task.hints[number] for task in tasks if number < len(task.hints))
        for number in range(max(len(task.hints) for task in tasks))
    ]
    return element(
        "question",
        *_opening(title, sheet, body),
        _html("generalfeedback", feedback),
        element("penalty", "0.1"),
        *(_html("hint", hint) for hint in hints),
        type="cloze",
    )


def _essay(title: str, sheet: Sheet, task: Task, response: Written) -> Element:
    return element(
        "question",
        *_opening(f"{title}, {task.label.lower() or 'written'}", sheet, task.ask),
        _html("generalfeedback", "" if _gapped(sheet) else sheet.solution),
        element("defaultgrade", decimal(task.points)),
        element("responseformat", "monospaced" if response.is_code else "editor"),
        element("responserequired", "1"),
        element("responsefieldlines", "15"),
        element("attachments", "0"),
        _html("graderinfo", response.guide),
        type="essay",
    )


def _gaps(task: Task, weight: int) -> str:
    response = task.response
    if isinstance(response, Number):
        return f"<p>{_number(response, weight)} {_outside_gaps(response.unit)}</p>"
    if isinstance(response, Choice):
        return f"<div>{_choice(response, weight)}</div>"
    if isinstance(response, Grid):
        head = "".join(f'<th scope="col">{_outside_gaps(label)}</th>' for label in response.column_labels)
        rows = [
            (label, [_number(cell, weight) for cell in row])
            for label, row in zip(response.row_labels, response.rows, strict=True)
        ]
        return _table(f"<tr><td></td>{head}</tr>" * any(response.column_labels), rows)
    assert isinstance(response, Menus)
    menus = (
        _gap(weight, "MULTICHOICE", (_alternative(100 * (letter == right), letter) for letter in response.letters))
        for right in response.right
    )
    return _table("", [(prompt, [menu]) for prompt, menu in zip(response.prompts, menus, strict=True)])


def _table(head: str, rows: Iterable[tuple[str, list[str]]]) -> str:
    lines = (
        f'<tr><th scope="row">{_outside_gaps(label)}</th>{"".join(f"<td>{gap}</td>" for gap in gaps)}</tr>'
        for label, gaps in rows
    )
    return f'<table cellpadding="4">{head}{"".join(lines)}</table>'


def _number(number: Number, weight: int) -> str:
    """Moodle shows the first right answer as the key, so that one is written as a student would write it."""
    bands = (
        _alternative(int(100 * band.credit), ":".join(band.centre_and_radius()), band.feedback) for band in number.bands
    )
    shown = number.bands[0].written
    return _gap(weight, "NUMERICAL", [*[_alternative(100, f"{shown}:0")] * ("/" not in shown), *bands])


def _choice(choice: Choice, weight: int) -> str:
    """Where several apply, the wrong options together cancel all the credit, as they do here."""
    wrong = -math.ceil(100 / sum(option.credit < 1 for option in choice.options)) if choice.several else 0
    options = (_alternative(int(100 * each.credit) or wrong, each.html, each.feedback) for each in choice.options)
    return _gap(weight, "MULTIRESPONSE" if choice.several else "MULTICHOICE_V", options)


def _alternative(percent: int, answer: str, feedback: str = "") -> str:
    """Even no credit is written out, or an answer that starts with = or % would be read as its credit."""
    credit = "=" if percent == 100 else f"%{percent}%"
    return credit + answer.translate(_IN_A_GAP) + (f"#{feedback.strip().translate(_IN_A_GAP)}" if feedback else "")


def _gap(weight: int, kind: str, alternatives: Iterable[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(dict.fromkeys(alternatives))}}}"
