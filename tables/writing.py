"""CSV and xlsx files in which numbers stay numbers, ids stay text, and no text becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

Cell = str | int | float | Decimal | Fraction | None

# A spreadsheet that expects semicolons or tabs misreads the quoting, and starts a cell after each of those too.
_FORMULA_START = re.compile(r'^(?=\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])')
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?(?:[eE][+-]?\d+)?", re.ASCII)
# A spreadsheet would drop the zeros of 007, round a long id, and read 12E5 as a power of ten.
_FRAGILE_ID = re.compile(r"0\d+|\d{12,}|\d+[eE]\d+", re.ASCII)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TITLE = re.compile(r"[\\/*?:\[\]\x00-\x1f]")


def write_csv(
    rows: Iterable[Sequence[Cell]],
    *,
    for_spreadsheet: bool = False,
    delimiter: str = ",",
    quote_all: bool = False,
    encoding: str = "utf-8",
) -> bytes:
    """`for_spreadsheet` adds what Excel needs and other programs trip on: a byte order mark, and ="007" for ids."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_csv_cell(cell, for_spreadsheet) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig" if for_spreadsheet and encoding == "utf-8" else encoding, "replace")


def write_xlsx(rows: Iterable[Sequence[Cell]], *, title: str = "Sheet1") -> bytes:
    """A workbook of one sheet, whose first row is its headings."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(_NOT_IN_TITLE.sub(" ", title)[:31].strip("' ") or "Sheet1")
    sheet.freeze_panes = "A2"
    table = list(rows)
    for place in range(max(map(len, table), default=0)):
        longest = max((len(str(row[place] or "")) for row in table[:200] if place < len(row)), default=0)
        sheet.column_dimensions[get_column_letter(place + 1)].width = min(max(longest + 2, 8), 40)

    def written(value: Cell, is_heading: bool) -> object:
        if not isinstance(value, str):
            return _number(value)
        cell = WriteOnlyCell(sheet, NOT_IN_XML.sub("", value))
        cell.data_type = "s"
        cell.number_format = "@"
        if is_heading:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(table):
        sheet.append([written(value, number == 0) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _csv_cell(cell: Cell, for_spreadsheet: bool) -> object:
    if isinstance(cell, Decimal) and cell.is_finite():
        return format(cell, "f")
    if not isinstance(cell, str):
        return _number(cell)
    if for_spreadsheet and _FRAGILE_ID.fullmatch(cell):
        return f'="{cell}"'
    return cell if _NEGATIVE_NUMBER.fullmatch(cell) else _FORMULA_START.sub("'", cell)


def _number(value: int | float | Decimal | Fraction | None) -> int | float | None:
    if value is None or not math.isfinite(value):
        return None
    return int(value) if value == int(value) and abs(int(value)) < 1e15 else float(value)
