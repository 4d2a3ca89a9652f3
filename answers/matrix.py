"""A matrix or vector of numbers or formulas. A design matrix can be judged up to column order or coding."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from answers.formula import FormulaBox, undecided
from answers.grid import Cells, layouts, transposed, without_headings
from answers.key import Box, Exact, Key, Mistake, Reading, Samples, UnusableKey, blame, number_in, to_rational
from answers.number import NumberBox, number_box
from answers.verdict import Unreadable, Verdict
from expressions.domains import Domain
from expressions.numbers import Rational

MAX_COLUMNS = 30


def _as_rows(value: Any) -> Any:
    """Rows of text. A flat vector is one column, and a number is written as an exact fraction."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, (list, tuple)):
        raise UnusableKey("A vector or matrix is needed here.")
    rows = [row if isinstance(row, (list, tuple)) else [row] for row in value]
    if not rows or not rows[0] or len(set(map(len, rows))) > 1:
        raise UnusableKey("A matrix needs rows that all have the same length.")
    as_text = str if {int, Rational}.issuperset(map(type, chain(*rows))) else _as_text
    return [tuple(map(as_text, row)) for row in rows]


def _as_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(to_rational(cell))


Rows = Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_as_rows)]


@dataclass(frozen=True)
class MatrixReading(Reading):
    texts: Cells
    cells: list[list[Reading]]


class MatrixBox(Box):
    """A vector has one column. With `columns` None, the student decides how many there are."""

    rows: int = Field(ge=1)
    columns: int | None = Field(1, ge=1, le=MAX_COLUMNS)
    decimals: int | None = None
    figures: int | None = None
    symbols: dict[str, Domain] = Field(default_factory=dict)

    def cell_box(self) -> NumberBox | FormulaBox:
        return FormulaBox(symbols=self.symbols) if self.symbols else number_box(self.decimals, self.figures)

    def cells(self, text: str) -> Cells:
        """The text of each cell, to fill a grid again. The cells themselves need not be readable."""
        joined = [line.split("\t") for line in text.split("\n")]
        if self._fits(joined) and ("\t" in text or self.columns == 1):
            return joined
        try:
            reading = self.read(text)
        except Unreadable:
            return next(self._fitting(text[: self.MAX_CHARACTERS]))
        assert isinstance(reading, MatrixReading)
        return reading.texts

    def one_spelling(self, text: str) -> str:
        reading = self.read(text)
        assert isinstance(reading, MatrixReading)
        return repr([[cell.strip() for cell in row] for row in reading.texts])

    def _fitting(self, text: str) -> Iterator[Cells]:
        """Lazily, as the first is nearly always the one."""
        headless = (bare for cells in layouts(text) if not self.symbols for bare in without_headings(cells, text))
        is_vector, found = 1 in (self.rows, self.columns), False
        for cells in chain(layouts(text), headless):
            may_turn = is_vector or (self.columns is None and len(cells) == 1)
            if self._fits(cells) or (may_turn and self._fits(cells := transposed(cells))):
                found = True
                yield cells
        if not found:
            raise Unreadable(f"{self._shape_found(list(layouts(text)))} {self.hint()}")

    def _fits(self, cells: Cells) -> bool:
        if len(cells) != self.rows or not cells[0]:
            return False
        return set(map(len, cells)) == {self.columns or min(len(cells[0]), MAX_COLUMNS)}

    def _shape_found(self, cuts: list[Cells]) -> str:
        if not cuts:
            return "This could not be read as rows of cells."
        widths = {len(row) for row in cuts[0]}
        if len(widths) > 1:
            return "The rows do not all have the same number of cells."
        return f"This is {len(cuts[0])} by {widths.pop()}."

    def _read(self, text: str) -> MatrixReading:
        problems = []
        for texts in self._fitting(text):
            try:
                cells = self._read_cells(texts)
            except Unreadable as problem:
                problems.append(problem)
                continue
            values = [[cell.value for cell in row] for row in cells]
            latex = _latex([[cell.latex for cell in row] for row in cells])
            return MatrixReading(latex, [row[0] for row in values] if self.columns == 1 else values, texts, cells)
        raise problems[0]

    def _read_cells(self, texts: Cells) -> list[list[Reading]]:
        box = self.cell_box()
        readings: dict[str, Reading] = {}
        for row, cells in enumerate(texts):
            for column, text in enumerate(cells):
                try:
                    readings[text] = readings.get(text) or box.read(text)
                except Unreadable as problem:
                    raise Unreadable(f"In {self.cell_name(row, column)}: {problem.message}") from problem
        return [list(map(readings.__getitem__, cells)) for cells in texts]

    def cell_name(self, row: int, column: int) -> str:
        return f"entry {row + 1}" if self.columns == 1 else f"row {row + 1}, column {column + 1}"

    def hint(self) -> str:
        box = self.cell_box()
        cells = f"formulas in {', '.join(self.symbols)}" if isinstance(box, FormulaBox) else "numbers"
        precision = f", {box.precision()}" if isinstance(box, NumberBox) and box != NumberBox() else ""
        if self.columns == 1:
            return f"Enter {self.rows} {cells}{precision}."
        rows = "a row" if self.rows == 1 else f"{self.rows} rows"
        return f"Enter {rows} of {f'{self.columns} ' if self.columns else ''}{cells}{precision}."


def _latex(cells: Cells) -> str:
    return r"\begin{pmatrix}" + r" \\ ".join(map(" & ".join, cells)) + r"\end{pmatrix}"


class MatrixKey(Key):
    """With `partial`, each right cell earns its share."""

    kind: Literal["matrix"] = "matrix"
    box: MatrixBox
    value: Rows
    also: tuple[Rows, ...] = ()
    up_to: Literal["exact", "column-order", "coding"] = "exact"
    partial: bool = False
    slack: Exact = Rational(0)
    mistakes: tuple[Mistake[Rows], ...] = ()

    @model_validator(mode="after")
    def _fits_the_box(self) -> Self:
        if len(self.value) != self.box.rows or self.box.columns not in (None, len(self.value[0])):
            raise UnusableKey(f"The key is {len(self.value)} by {len(self.value[0])}, which is not the box's size.")
        if self.up_to == "coding" and self.box.symbols:
            raise UnusableKey("Only a matrix of numbers can be judged up to coding.")
        if not self.box.symbols:
            rows = chain(self.value, *self.also, *[mistake.value for mistake in self.mistakes])
            for cell in set(chain(*rows)):
                number_in(cell)
        return self

    def _judge(self, reading: Reading) -> Verdict:
        assert isinstance(reading, MatrixReading)
        typed, accepted = reading.cells, (self.value, *self.also)
        if any(self._same(typed, rows) for rows in accepted):
            return Verdict.correct(
                reason="Agrees with the key" + ("." if self.up_to == "exact" else f", up to {self.up_to}.")
            )
        verdict = self._fault(typed, accepted)
        box = self.box.cell_box()
        cells = [cell for row in typed for cell in row]
        if isinstance(box, FormulaBox) and not verdict.mistakes:
            for rows in (rows for rows in accepted if _same_size(typed, rows)):
                found = map(box.difference, cells, (value for row in rows for value in row))
                if any(difference and not difference.is_certain for difference in found):
                    return undecided(verdict)
        return verdict

    def _fault(self, typed: list[list[Reading]], accepted: tuple[Rows, ...]) -> Verdict:
        matched = [mistake for mistake in self.mistakes if self._same(typed, mistake.value)]
        if len(typed[0]) != len(self.value[0]):
            return blame(matched, "This has the wrong number of columns.", f"The key has {len(self.value[0])} columns.")
        if self.up_to != "exact":
            return blame(matched, "These are not the right columns.", f"Differs from the key, even up to {self.up_to}.")
        wrong = min((self._wrong_cells(typed, rows) for rows in accepted if _same_size(typed, rows)), key=len)
        total = len(typed) * len(typed[0])
        where = f"Look again at {'; '.join(wrong[:6])}{' and others' if len(wrong) > 6 else ''}."
        message = f"{len(wrong)} of the {total} entries {'is' if len(wrong) == 1 else 'are'} not right."
        return blame(
            matched, message, f"{message} {where}", where, Fraction((total - len(wrong)) * self.partial, total)
        )

    def _agrees(self, box: NumberBox | FormulaBox, cell: Reading, value: str) -> bool:
        if isinstance(box, FormulaBox):
            return box.difference(cell, value) is None
        return box.agrees(cell.value, number_in(value), self.slack)

    def _wrong_cells(self, typed: list[list[Reading]], rows: Rows) -> list[str]:
        box = self.box.cell_box()
        return [
            self.box.cell_name(row, column)
            for row, cells in enumerate(typed)
            for column, cell in enumerate(cells)
            if not self._agrees(box, cell, rows[row][column])
        ]

    def _same(self, typed: list[list[Reading]], rows: Rows) -> bool:
        if not _same_size(typed, rows):
            return False
        box = self.box.cell_box()
        unused = list(zip(*typed, strict=True))
        for values in zip(*rows, strict=True):
            for at, cells in enumerate(unused[:1] if self.up_to == "exact" else unused):
                if all(self._agrees(box, cell, value) for cell, value in zip(cells, values, strict=True)):
                    del unused[at]
                    break
            else:
                return self.up_to == "coding" and _same_span([[cell.value for cell in row] for row in typed], rows)
        return True

    def _texts(self, rows: Rows) -> Cells:
        box = self.box.cell_box()
        if isinstance(box, FormulaBox):
            return list(map(list, rows))
        return [list(map(box.written, row)) for row in _numbers(rows)]

    def written(self, rows: Rows) -> str:
        return "; ".join(map(", ".join, self._texts(rows)))

    def samples(self) -> Samples:
        mistakes = tuple((mistake.name, self.written(mistake.value)) for mistake in self.mistakes)
        right = self.written(self.value)
        filler = "0" if set(right) - set("0.,; ") else "1"
        return Samples(right, "; ".join(", ".join(filler for _ in row) for row in self.value), "[[", mistakes)

    def shown(self) -> str:
        box = self.box.cell_box()
        return f"${_latex([[box.read(cell).latex for cell in row] for row in self._texts(self.value)])}$"


def _same_size(typed: list[list[Reading]], rows: Rows) -> bool:
    return (len(typed), len(typed[0])) == (len(rows), len(rows[0]))


def _numbers(rows: Rows) -> list[list[Rational]]:
    return [list(map(number_in, row)) for row in rows]


def _same_span(typed: list[list[Rational]], rows: Rows) -> bool:
    key = _numbers(rows)
    return _rank(typed) == _rank(key) == _rank([left + right for left, right in zip(typed, key, strict=True)])


def _rank(rows: list[list[Rational]]) -> int:
    """By Gaussian elimination, one column at a time."""
    rank = 0
    while rows and rows[0]:
        pivot = next((row for row in rows if row[0]), None)
        rank += pivot is not None
        rows = [
            [cell - row[0] / pivot[0] * other for cell, other in zip(row[1:], pivot[1:], strict=True)]
            if pivot and row[0]
            else row[1:]
            for row in rows
            if row is not pivot
        ]
    return rank
