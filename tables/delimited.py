"""Records from text that is separated by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice

from tables.limits import TableError

# In order of preference: a comma is the likeliest of the three to be part of a cell.
SEPARATORS = "\t;,"
_DECLARED = re.compile(r'"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_SPACE_AFTER_QUOTE = re.compile(r'" +')


def find_separator(text: str) -> str:
    """The declared separator, or else the one that splits the longest unbroken run of records."""
    if declared := _DECLARED.match(text):
        return declared[1]
    sample = text[:100_000]
    runs = {separator: _runs(sample, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=runs.__getitem__)
    return best if any(runs[best]) else ","


def read_records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line on which it starts."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            taken.append(line)
            yield line
        # One more line shows up a quote that is still open at the end of the file.
        taken.append("\n")
        yield "\n"

    start = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                _check_quotes(taken, separator)
            if start > 1 or not _DECLARED.match(text):
                yield start, cells
            start += len(taken)
            taken.clear()
    except csv.Error as error:
        raise TableError(
            f'Line {start} has a double quote (") that is never closed, or a cell of over '
            f"{csv.field_size_limit():,} characters."
        ) from error


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quote would swallow the records after it, so one that spans lines must be quoted by the book."""
    tight = (_SPACE_AFTER_QUOTE.sub('"', line) for line in lines)
    list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))


def _runs(sample: str, separator: str) -> tuple[int, int]:
    """The longest run of records that split at all, and the longest that split into equally many cells."""
    widths: list[int] = []
    with suppress(csv.Error):
        records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
        widths.extend(len(cells) for cells in islice(records, 300) if "".join(cells).strip(SEPARATORS + " "))
    return _longest(width > 1 for width in widths), _longest(width if width > 1 else 0 for width in widths)


def _longest(marks: Iterable[int]) -> int:
    return max((len(list(run)) for mark, run in groupby(marks) if mark), default=0)
