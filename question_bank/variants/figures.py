"""Tables, plots and fitted output in one draw, and the statement that holds them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from question_bank.format.figures import PlotSpec, Table
from question_bank.format.givens import plain_value
from question_bank.format.printing import Style, printed
from question_bank.format.problems import DrawError, cause_of
from question_bank.rendering.markdown import escaped
from question_bank.variants.values import Block

if TYPE_CHECKING:
    from mixed_models.plots import Plot
    from question_bank.variants.scope import Scope

MAX_TABLE_ROWS = 200
MARK = "\x1e"
"""Stands on each side of the name of a plot or output where a text places it. YAML cannot hold this character."""


class Placed(Mapping[str, Any]):
    """Something that a placeholder puts into the text whole."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def fields(self) -> Mapping[str, Any]:
        return {}

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def placed(self, style: Style) -> str:
        return f"{MARK}{self._name}{MARK}"


class TableText(Placed):
    def __init__(self, table: Table, scope: Scope) -> None:
        self._table = table
        self._scope = scope

    def placed(self, style: Style) -> str:
        columns = self._columns()
        if not all(isinstance(cells, list) and cells for _, cells, _ in columns):
            raise DrawError("Each column of a table must be a vector.")
        if len({len(cells) for _, cells, _ in columns}) > 1:
            raise DrawError("The columns of a table differ in length.")
        if min(len(columns[0][1]), self._table.head or MAX_TABLE_ROWS + 1) > MAX_TABLE_ROWS:
            raise DrawError(f"A table may have {MAX_TABLE_ROWS} rows.", advice="Show its first rows with `head`.")
        headings = [heading.fill(self._scope) for heading in self._table.headings] or [name for name, _, _ in columns]
        rules = [":--" if all(isinstance(cell, str) for cell in cells) else "--:" for _, cells, _ in columns]
        texts = [_cells(cells[: self._table.head], style._replace(decimals=places)) for _, cells, places in columns]
        rows = [headings, rules, *zip(*texts, strict=True)]
        lines = (" | ".join(map(_in_a_cell, row)) for row in rows)
        return "\n\n" + "\n".join(f"| {line} |" for line in lines) + "\n\n"

    def _columns(self) -> list[tuple[str, Any, int | None]]:
        scope = self._scope
        if self._table.data:
            return [
                (escaped(name), [escaped(cell) if isinstance(cell, str) else cell for cell in column.tolist()], None)
                for name, column in scope.table(self._table.data).items()
            ]
        return [
            (
                heading,
                scope.value(column.value),
                scope.item.decimals.get(column.value.source) if column.decimals is None else column.decimals,
            )
            for heading, column in self._table.columns.items()
        ]


def _in_a_cell(text: str) -> str:
    return " ".join(text.split()).replace("\\|", "|").replace("|", "\\|")


def _cells(cells: list[Any], style: Style) -> list[str]:
    """A column's numbers all have the same decimal places. NaN, the one value unequal to itself, is a missing one."""
    texts = [printed(cell, style) if cell == cell else "NA" for cell in cells]
    if style.decimals is not None:
        return texts
    places = (len(text.partition(".")[2]) for cell, text in zip(cells, texts, strict=True) if not isinstance(cell, str))
    return _cells(cells, style._replace(decimals=max(places, default=0)))


class PlotRecord(Placed):
    """A plot's numbers. Its fields measure what it shows; nothing is drawn until a page asks."""

    def __init__(self, name: str, spec: PlotSpec, scope: Scope) -> None:
        super().__init__(name)
        self._spec = spec
        self._scope = scope

    @cached_property
    def plot(self) -> Plot:
        from mixed_models import plots

        kind = getattr(plots, self._spec.kind.title().replace("-", ""))
        names = {"panels": "samples", "D": "covariance"}
        numbers = {names.get(name, name): plain_value(self._scope.value(each)) for name, each in self._spec.of.items()}
        labels = plots.Labels(**{name: text.fill(self._scope) for name, text in self._spec.labels.items()})
        try:
            plot: Plot = kind.of(**numbers, labels=labels)
        except (ValueError, TypeError) as error:
            cause = cause_of(error) if isinstance(error, ValueError) else "A value has the wrong shape."
            raise DrawError(f"The plot '{self._name}': {cause}", "plot") from error
        return plot

    @cached_property
    def fields(self) -> Mapping[str, Any]:
        return self.plot.features()


def statement(scope: Scope) -> tuple[Block, ...]:
    item = scope.item
    in_full = Style(in_full=True)
    text = item.text.fill(scope, in_full=True) + "".join(scope[name].placed(in_full) for name in item.unplaced)
    blocks = []
    for position, piece in enumerate(text.split(MARK)):
        if position % 2 and piece in item.plots:
            caption = item.plots[piece].caption.fill(scope, in_full=True)
            blocks.append(Block(kind="plot", text=caption, plot=scope[piece].plot.model_dump(mode="json")))
        elif position % 2 and piece in item.outputs:
            output = item.outputs[piece]
            programs = [program for program in output.programs if program in scope.draw.programs(output.fit)]
            if not programs:
                raise DrawError(f"None of the programs of '{piece}' prints this kind of model.", "fit")
            texts: dict[str, str] = {program: scope.draw.printout(output.fit, program).text for program in programs}
            blocks.append(Block(kind="output", outputs=texts))
        elif piece.strip():
            blocks.append(Block(kind="text", text=piece.strip()))
    return tuple(blocks)
