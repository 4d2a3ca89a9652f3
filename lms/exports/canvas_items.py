"""The questions of a Canvas quiz, as QTI 1.2 items in the shapes that Canvas itself exports."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from expressions.numbers import Rational
from lms.exports.markup import element
from lms.exports.values import Choice, Grid, Menus, Number, Task, Written, decimal

ANSWER = "response1"

_NO_POINTS = Rational(0)


@dataclass
class Question:
    kind: str
    html: str
    points: Rational = _NO_POINTS
    inputs: list[Element] = field(default_factory=list)
    conditions: list[Element] = field(default_factory=list)
    feedback: dict[str, str] = field(default_factory=dict)

    def item(self, ident: str, title: str) -> Element:
        fields = metadata(question_type=self.kind, points_possible=decimal(self.points))
        made = element("item", element("itemmetadata", fields), ident=ident, title=title)
        made.append(element("presentation", _material(f"<div>{self.html}</div>"), *self.inputs))
        if not self.inputs:
            return made
        feedback = {name: html for name, html in self.feedback.items() if html}
        always, otherwise = (
            [_condition(element("other"), shows=name, goes_on=True)] * (name in feedback)
            for name in ("general_fb", "general_incorrect_fb")
        )
        score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        made.append(element("resprocessing", element("outcomes", score), *always, *self.conditions, *otherwise))
        made.extend(element("itemfeedback", element("flow_mat", _material(b)), ident=a) for a, b in feedback.items())
        return made


def metadata(**entries: str) -> Element:
    fields = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in entries.items()
    )
    return element("qtimetadata", *fields)


def questions_of(task: Task) -> Iterator[Question]:
    response = task.response
    if isinstance(response, Number):
        yield _number(task.ask + f"<p>Unit: {response.unit}</p>" * bool(response.unit), task.points, response)
    elif isinstance(response, Grid):
        points = task.points / sum(map(len, response.rows))
        for row_label, row in zip(response.row_labels, response.rows, strict=True):
            for column_label, cell in zip(response.column_labels, row, strict=True):
                place = ", ".join(filter(None, (row_label, column_label)))
                yield _number(f"{task.ask}<p><strong>{place}</strong></p>", points, cell)
    elif isinstance(response, Choice):
        yield _choice(task, response)
    elif isinstance(response, Menus):
        yield _menus(task, response)
    else:
        yield _essay(task, response)


def _material(text: str, kind: str = "text/html") -> Element:
    return element("material", element("mattext", text, texttype=kind))


def _condition(
    *tests: Element, score: str = "", action: str = "Set", shows: str = "", goes_on: bool = False
) -> Element:
    made = element("respcondition", element("conditionvar", *tests), continue_="Yes" if goes_on else "No")
    if score:
        made.append(element("setvar", score, action=action, varname="SCORE"))
    if shows:
        made.append(element("displayfeedback", feedbacktype="Response", linkrefid=shows))
    return made


def _box(**attributes: str) -> Element:
    box = element("render_fib", element("response_label", ident="answer1"), **attributes)
    return element("response_str", box, ident=ANSWER, rcardinality="Single")


def _number(html: str, points: Rational, number: Number) -> Question:
    """Canvas gives full marks for every answer that a question lists, so mistakes go in the feedback alone."""
    conditions = [
        _condition(element("vargte", low, respident=ANSWER), element("varlte", high, respident=ANSWER), score="100")
        for low, high in dict.fromkeys(band.ends() for band in number.bands if band.credit == 1)
    ]
    slips = (
        f"<p><strong>If you got {band.written}:</strong></p>{band.feedback}" for band in number.bands if band.feedback
    )
    feedback = {"general_incorrect_fb": "".join(dict.fromkeys(slips))}
    return Question("numerical_question", html, points, [_box(fibtype="Decimal")], conditions, feedback)


def _choice(task: Task, choice: Choice) -> Question:
    options = {str(1001 + at): option for at, option in enumerate(choice.options)}

    def chosen(ident: str) -> Element:
        return element("varequal", ident, respident=ANSWER)

    labels = (element("response_label", _material(option.html), ident=ident) for ident, option in options.items())
    cardinality = "Multiple" if choice.several else "Single"
    box = element("response_lid", element("render_choice", *labels), ident=ANSWER, rcardinality=cardinality)
    conditions = [
        _condition(chosen(at), shows=f"{at}_fb", goes_on=True) for at, each in options.items() if each.feedback
    ]
    if choice.several:
        ticks = (chosen(at) if each.credit == 1 else element("not", chosen(at)) for at, each in options.items())
        conditions.append(_condition(element("and", *ticks), score="100"))
    else:
        conditions += [_condition(chosen(at), score="100") for at, each in options.items() if each.credit == 1]
    kind = "multiple_answers_question" if choice.several else "multiple_choice_question"
    feedback = {f"{ident}_fb": option.feedback for ident, option in options.items()}
    return Question(kind, task.ask, task.points, [box], conditions, feedback)


def _menus(task: Task, menus: Menus) -> Question:
    question = Question("multiple_dropdowns_question", task.ask, task.points)
    for number, (prompt, right) in enumerate(zip(menus.prompts, menus.right, strict=True), 1):
        blank = f"menu{number}"
        idents = {letter: str(1000 * number + at) for at, letter in enumerate(menus.letters, 1)}
        labels = (element("response_label", _material(a, "text/plain"), ident=b) for a, b in idents.items())
        question.html += f"<p>{prompt}: [{blank}]</p>"
        question.inputs.append(
            element(
                "response_lid",
                _material(blank, "text/plain"),
                element("render_choice", *labels),
                ident=f"response_{blank}",
            )
        )
        is_right = element("varequal", idents[right], respident=f"response_{blank}")
        share = f"{100 / len(menus.prompts):.2f}"
        question.conditions.append(_condition(is_right, score=share, action="Add", goes_on=True))
    return question


def _essay(task: Task, written: Written) -> Question:
    conditions = [_condition(element("other"))]
    return Question("essay_question", task.ask, task.points, [_box()], conditions, {"general_fb": written.guide})
