"""The nearest thing that a platform has to each kind of answer. No stand-in ever refuses a right answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from random import Random

from answers.choice import ChoiceKey
from answers.key import Key, number_in
from answers.matching import MatchingKey
from answers.matrix import MatrixKey
from answers.number import NumberBox, NumberKey
from answers.options import LETTERS
from answers.ordering import OrderingKey
from expressions.numbers import Rational
from lms.exports.values import Band, Choice, Grid, Menus, Number, Option
from question_bank.rendering.markdown import to_html, to_inline_html

FEWEST_OPTIONS = 3

_FULL = Rational(1)


@dataclass(frozen=True)
class Limits:
    """What a platform's boxes for numbers can take."""

    cells: int
    decimals: int | None = None

    def takes(self, number: Number) -> bool:
        """Whether each right answer is still right once the platform has rounded it."""
        right = (band for band in number.bands if band.credit == 1)
        return self.decimals is None or all(len(band.written.partition(".")[2]) <= self.decimals for band in right)


def _band(box: NumberBox, value: Rational, slack: Rational, credit: Rational = _FULL, feedback: str = "") -> Band:
    tolerance = slack + (0 if box.last_place(value) is None else box.tolerance(value))
    return Band(value=value, tolerance=tolerance, written=box.written(value), credit=credit, feedback=feedback)


def number_of(key: NumberKey, feedback: Mapping[str, str]) -> Number:
    """A platform stops at the first band that fits, so mistakes that look alike share their feedback."""
    right = [_band(key.box, value, key.slack) for value in (key.value, *key.also)]
    wrong = []
    for mistake in sorted(key.mistakes, key=lambda mistake: -mistake.credit):
        alike = (other.name for other in key.mistakes if key.box.written(other.value) == key.box.written(mistake.value))
        words = "".join(feedback.get(name, "") for name in dict.fromkeys(alike))
        wrong.append(_band(key.box, mistake.value, key.slack, mistake.credit, words))
    return Number(bands=(*right, *wrong), unit=escape(key.box.unit))


def grid_of(key: MatrixKey, row_labels: list[str], column_labels: list[str]) -> Grid | None:
    """None where cells cannot be marked one by one: they are formulas, or other columns would be right too."""
    box = key.box.cell_box()
    height, width = len(key.value), len(key.value[0])
    accepted = (key.value, *key.also)
    if not isinstance(box, NumberBox) or key.up_to != "exact" or any(len(rows[0]) != width for rows in accepted):
        return None

    def cell(row: int, column: int) -> Number:
        values = dict.fromkeys(number_in(rows[row][column]) for rows in accepted)
        return Number(bands=tuple(_band(box, value, key.slack) for value in values))

    return Grid(
        rows=tuple(tuple(cell(row, column) for column in range(width)) for row in range(height)),
        row_labels=tuple(map(escape, row_labels or [f"Row {row + 1}" for row in range(height)])),
        column_labels=tuple(map(escape, column_labels or [f"Column {n + 1}" * (width > 1) for n in range(width)])),
    )


def choice_of(key: ChoiceKey, feedback: Mapping[str, str]) -> Choice:
    def option(text: str) -> Option:
        alike = [option for option in key.options if option.text == text]
        words = (to_html(each.feedback) or ("" if each.right else feedback.get(each.mistake, "")) for each in alike)
        return Option(
            html=to_inline_html(text), credit=Rational(int(alike[0].right)), feedback="".join(dict.fromkeys(words))
        )

    return Choice(options=tuple(map(option, key.box.options)), several=key.box.several)


def menus_of(key: MatchingKey | OrderingKey) -> tuple[Menus, str]:
    """The menus, and the list of what their letters stand for."""
    letters = tuple(LETTERS[: len(key.box.options)])
    places = [f"Place {place}" for place in range(1, len(letters) + 1)]
    prompts = map(to_inline_html, key.box.prompts) if isinstance(key, MatchingKey) else places
    legend = (
        f"<p><strong>{a}.</strong> {to_inline_html(b)}</p>" for a, b in zip(letters, key.box.options, strict=True)
    )
    right = tuple(letters[position] for position in key.box.positions_of(key.value))
    return Menus(prompts=tuple(prompts), letters=letters, right=right), "".join(legend)


def choice_among_mistakes(
    key: Key, feedback: Mapping[str, str], shown: Callable[[str], str], rng: Random
) -> Choice | None:
    """The key among the answers that its mistakes give, all written alike. None if they are too few to choose from."""
    samples = key.samples()
    options = {shown(samples.right): Option(html=shown(samples.right), credit=Rational(1))}
    for _, text in samples.mistakes:
        if (verdict := key.judge(text)) and verdict.credit < 1:
            words = "".join(feedback.get(name, "") for name in verdict.mistakes)
            options.setdefault(shown(text), Option(html=shown(text), credit=verdict.credit, feedback=words))
    if len(options) < FEWEST_OPTIONS or "" in options:
        return None
    return Choice(options=tuple(rng.sample(list(options.values()), len(options))))
