"""A data set: named columns of numbers or labels, read from a table as people save it."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import compress
from typing import Any

from tables.header import find_column, split_header
from tables.limits import Limits, TableError
from tables.numerals import COMMA, POINT, is_decorated, readings
from tables.rows import Row, read_table
from tables.workbook import NumberCell

DATASET_LIMITS = Limits(rows=50_000, megabytes=50)
_NO_LABEL = frozenset({"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "."})
# Among labels these may be levels (a dose of "none", a sign of "-"); among numbers they cannot be.
_NO_NUMBER = frozenset({*(mark.lower() for mark in _NO_LABEL), "na", "n.a.", "none", "-", "–", "—"})


@dataclass(frozen=True)
class Dataset:
    """The columns in `numeric` hold floats, with NaN where missing; the others hold text, with None."""

    columns: dict[str, list[Any]]
    numeric: frozenset[str]
    lines: list[int]

    def __len__(self) -> int:
        return len(self.lines)

    def complete(self) -> "Dataset":
        """The rows that miss no value."""
        keep = [
            all(value is not None and value == value for value in row)
            for row in zip(*self.columns.values(), strict=True)
        ]
        columns = {name: list(compress(values, keep)) for name, values in self.columns.items()}
        return Dataset(columns, self.numeric, list(compress(self.lines, keep)))


def check_dataset_size(content: bytes) -> None:
    """For a file whose columns are not yet known to be numbers or labels."""
    DATASET_LIMITS.check_rows(len(split_header(read_table(content, DATASET_LIMITS).rows, [])[1]))


def read_dataset(content: bytes, *, columns: Collection[str] | None = None, factors: Collection[str] = ()) -> Dataset:
    """Read `columns` (default: all). One that is mostly numbers, and not among `factors`, must be all numbers."""
    table = read_table(content, DATASET_LIMITS)
    header, records = split_header(table.rows, [*(columns or ()), *factors])
    DATASET_LIMITS.check_rows(len(records))
    named = [heading for heading in header.cells if heading] if columns is None else columns
    places = {name: find_column(header, name) for name in [*named, *factors]}
    read = [_Column(name, places[name], records) for name in sorted(places, key=places.__getitem__)]
    numeric = [column for column in read if column.name not in factors and column.is_numeric()]
    marks = {mark for column in numeric for mark in column.marks}
    values: dict[str, list[Any]] = {column.name: column.numbers(marks, table.separator) for column in numeric}
    return Dataset(
        {column.name: values.get(column.name) or column.labels() for column in read},
        frozenset(values),
        [row.line for row in records],
    )


class _Column:
    def __init__(self, name: str, place: int, records: list[Row]) -> None:
        self.name = name
        self.records = records
        self.cells = [row.cells[place] if place < len(row.cells) else "" for row in records]
        self.present = [cell for cell in self.cells if cell.lower() not in _NO_NUMBER]
        typed = dict.fromkeys(cell for cell in self.present if not isinstance(cell, NumberCell))
        self.readings = {cell: readings(cell) for cell in typed}
        # Each decimal mark that the column is seen to use, with the first cell that only it can read.
        self.marks = {next(iter(found)): cell for cell, found in reversed(self.readings.items()) if len(found) == 1}

    def is_numeric(self) -> bool:
        words = {cell for cell, found in self.readings.items() if not found and not is_decorated(cell)}
        return bool(self.present) and 2 * sum(cell in words for cell in self.present) <= len(self.present)

    def labels(self) -> list[str | None]:
        return [None if cell in _NO_LABEL else str(cell) for cell in self.cells]

    def numbers(self, file_marks: set[str], separator: str | None) -> list[float]:
        if len(self.marks) > 1:
            raise self._refusal(
                self.marks[COMMA],
                f"has a decimal comma, but “{self.marks[POINT]}” has a decimal point. Use one of them",
            )
        marks = set(self.marks) or file_marks
        values = {cell: self._number(cell, found, marks, separator) for cell, found in self.readings.items()}
        return [cell.value if isinstance(cell, NumberCell) else values.get(cell, math.nan) for cell in self.cells]

    def _number(self, cell: str, found: dict[str, float], marks: set[str], separator: str | None) -> float:
        if not found:
            raise self._refusal(
                cell, "is not a number. Correct it, write NA if it is missing, or make the column a factor"
            )
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        if len(marks) == 1:
            return found[next(iter(marks))]
        # Where nothing hints at decimal commas, as semicolons would, 1.234 is what it seems.
        if POINT in cell and COMMA not in marks and separator != ";":
            return found[POINT]
        low, high = sorted(found.values(), key=abs)
        raise self._refusal(
            cell,
            f"could be {low:g} or {high:.0f}. Save the file with decimal points, commas between cells and no grouping",
        )

    def _refusal(self, cell: str, problem: str) -> TableError:
        line = self.records[self.cells.index(cell)].line
        return TableError(f"Line {line}, column “{self.name}”: “{cell[:40]}” {problem}.")
