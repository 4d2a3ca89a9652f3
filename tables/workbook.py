"""Records from the first sheet of an xlsx workbook."""

import datetime
import io
import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import Any

from tables.limits import Limits, TableError

_LAST_SHEET_ROW = 1_048_576
_FORMAT_PIECE = re.compile(r'"([^"]*)"|\\(.)|([-() /])|([0#])|(.)')


class NumberCell(str):
    """A numeric cell: its text, and the exact number behind it, which no decimal mark can make ambiguous."""

    value: float

    def __new__(cls, text: str, value: float = 0.0) -> "NumberCell":
        cell = super().__new__(cls, text)
        cell.value = value
        return cell


def read_records(content: bytes, limits: Limits) -> Iterator[tuple[int, list[str]]]:
    """Each row of the first visible sheet, with its number."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check_size(sum(member.file_size for member in archive.infolist()), "Unpacked, the workbook")
        # The second reading starts only if there is a formula.
        with closing(_rows(content, results=False)) as rows, closing(_rows(content, results=True)) as results:
            for number, row in rows:
                if any(cell.data_type == "f" for cell in row):
                    row = tuple(map(_result, row, next(found for at, found in results if at == number)))
                yield number, ["" if cell.value is None else _text(cell.value, cell.number_format) for cell in row]
    except TableError:
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, the XML parser or openpyxl, in many ways.
        raise TableError("The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _rows(content: bytes, *, results: bool) -> Generator[tuple[int, tuple[Any, ...]], None, None]:
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)) as book:
        sheet = next(sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        # Some programs declare a smaller sheet than they write.
        sheet.reset_dimensions()
        yield from enumerate(islice(sheet.iter_rows(), _LAST_SHEET_ROW), start=1)


def _result(written: Any, result: Any) -> Any:
    """A program that exports a workbook stores no results. Its formulas stay as text, so as not to pass for blanks."""
    return written if result.value is None and result.data_type == "n" and isinstance(written.value, str) else result


def _text(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        whole = abs(value) < 1e21 and value == int(value)
        return NumberCell(_displayed(int(value), number_format) if whole else repr(value), float(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _displayed(number: int, number_format: str) -> str:
    """A whole number under a format for ids, such as 000000, 000-0000 or "S"00000. Other formats are ignored."""
    pieces = _id_format(number_format)
    if not pieces or number < 0:
        return str(number)
    digits = list(str(number))
    shown: list[str] = []
    places_left = sum(is_place for is_place, _ in pieces)
    for is_place, text in reversed(pieces):
        places_left -= is_place
        if not is_place:
            shown.append(text)
        elif not digits:
            shown.append(text.strip("#"))
        else:
            shown.append(digits.pop() if places_left else "".join(digits))
    return "".join(reversed(shown))


@lru_cache(maxsize=64)
def _id_format(number_format: str) -> tuple[tuple[bool, str], ...]:
    """The format's pieces, each a digit's place or a literal; none if it holds anything else."""
    found = _FORMAT_PIECE.findall(number_format.split(";")[0])
    if any(other for *_, other in found) or not any(place for *_, place, _ in found):
        return ()
    return tuple((bool(place), place or quoted or escaped or plain) for quoted, escaped, plain, place, _ in found)
