"""Where a data set starts in a table, and which column is which."""

from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches

from tables.limits import SPARE_ROWS, TableError
from tables.numerals import readings
from tables.rows import Row

_SUMMARIES = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"})


def split_header(rows: list[Row], wanted: Collection[str]) -> tuple[Row, list[Row]]:
    """The row of headings, and the records below it. Titles, footers and repeats of the headings are left out."""
    if not rows:
        raise TableError("The file is empty.")
    at = _find_header(rows, wanted)
    header = rows[at]
    records = [row for row in rows[at + 1 :] if row.cells != header.cells]
    while records and _width(header) > 1 and _is_footer(records[-1]):
        records.pop()
    if not records:
        raise TableError(f"There are no rows of data under the headings on line {header.line}.")
    _check_widths(header, records)
    _check_summary(records)
    return header, records


def find_column(header: Row, name: str) -> int:
    if header.cells.count(name) > 1:
        raise TableError(f"Line {header.line} has two columns named “{name}”. Rename one of them.")
    if name in header.cells:
        return header.cells.index(name)
    headings = {heading.casefold(): heading for heading in header.cells if heading}
    if near := get_close_matches(name.casefold(), headings, n=1):
        raise TableError(f"The file has no column “{name}”. Did you mean “{headings[near[0]]}”?")
    listed = ", ".join(heading[:40] for heading in list(headings.values())[:20])
    raise TableError(f"The file has no column “{name}”. Line {header.line} names these: {listed}.")


def _find_header(rows: list[Row], wanted: Collection[str]) -> int:
    opening = rows[:SPARE_ROWS]
    for at, row in enumerate(opening):
        if wanted and set(wanted) <= set(row.cells):
            return at
    usual_width = Counter(map(_width, reversed(rows[:500]))).most_common(1)[0][0]
    at = next((at for at, row in enumerate(opening) if _width(row) >= usual_width), 0)
    if any(readings(cell) for cell in rows[at].cells) and at > 0 and _width(rows[at - 1]) > 1:
        # The headings are narrower than the records: the check of widths will say so.
        at -= 1
    filled = [cell for cell in rows[at].cells if cell]
    below = rows[at + 1].cells if at + 1 < len(rows) else ()
    if any(map(readings, filled)) and _shape(rows[at].cells) == _shape(below):
        raise TableError(f"Line {rows[at].line} holds data, but no line above it names the columns. Add headings.")
    return at


def _is_footer(row: Row) -> bool:
    return _width(row) == 1 and not readings(row.cells[0])


def _shape(cells: tuple[str, ...]) -> list[bool]:
    return [bool(readings(cell)) for cell in cells]


def _width(row: Row) -> int:
    width = len(row.cells)
    while not row.cells[width - 1]:
        width -= 1
    return width


def _check_widths(header: Row, records: list[Row]) -> None:
    width = _width(header)
    for row in records:
        if any(row.cells[width:]):
            raise TableError(
                f"Line {row.line} has {_width(row)} cells, but line {header.line} names only {width} columns. "
                "Name every column, and put quotes around a value that holds the separator."
            )


def _check_summary(records: list[Row]) -> None:
    """A closing row of totals would pass for one more observation."""
    last = records[-1]
    label = next(cell for cell in last.cells if cell)
    if label.casefold().rstrip(":") in _SUMMARIES and not any(label in row.cells for row in records[:-1]):
        raise TableError(f"Line {last.line} (“{label}”) is a summary and not an observation. Remove it.")
