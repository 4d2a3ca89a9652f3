"""Rows of text cells from a file's bytes. The content decides the format, never the file's name."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from tables import delimited, workbook
from tables.limits import DEFAULT_LIMITS, MOST_CELLS, SPARE_ROWS, Limits, TableError

# In order of preference: nearly any bytes pass for Windows-1252, and few for UTF-8 by chance.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]")
_GUARDED = re.compile(r"""="((?:[^"]|"")*)"|'([=+\-@].*)""")


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is the line of the file, or the row of the sheet, on which the record starts."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """`separator` is None for a workbook."""

    rows: list[Row]
    separator: str | None


def read_rows(content: bytes, limits: Limits = DEFAULT_LIMITS) -> list[Row]:
    """The rows that hold anything, with cells tidied and spreadsheet guards removed."""
    return read_table(content, limits).rows


def read_table(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Table:
    if is_workbook(content):
        limits.check_size(len(content))
        return Table(_collect(workbook.read_records(content, limits), limits), None)
    text = decode_text(content, limits)
    separator = delimited.find_separator(text)
    return Table(_collect(delimited.read_records(text, separator), limits), separator)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode_text(content: bytes, limits: Limits = DEFAULT_LIMITS) -> str:
    from charset_normalizer import from_bytes

    limits.check_size(len(content))
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise TableError("This is an old .xls workbook, or one with a password. Save it as a plain xlsx or as CSV.")
    # No threshold of oddness: a short list of accented names looks odd, and is still text.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda found: _ENCODINGS.index(found.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise TableError("The file is neither an xlsx workbook nor text in UTF-8, UTF-16 or Windows-1252.")
    return text


def _collect(records: Iterable[tuple[int, list[str]]], limits: Limits) -> list[Row]:
    filled = []
    cell_count = 0
    for line, cells in records:
        # A blank line counts as a cell, so that a file of nothing else is bounded too.
        cell_count += len(cells) + 1
        if cell_count > MOST_CELLS:
            raise TableError(f"The file has more cells than the limit of {MOST_CELLS:,}.")
        if "".join(cells).strip():
            filled.append((line, cells))
            limits.check_rows(len(filled), spare=SPARE_ROWS)
    rows = (Row(line, tuple(map(_tidy, cells))) for line, cells in filled)
    return [row for row in rows if any(row.cells)]


def _tidy(cell: str) -> str:
    if isinstance(cell, workbook.NumberCell):
        return cell
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    if cell.startswith(("=", "'")) and (guarded := _GUARDED.fullmatch(cell)):
        return guarded[2] or guarded[1].replace('""', '"').strip()
    return cell
