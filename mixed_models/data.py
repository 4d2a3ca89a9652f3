"""A data set as named numpy columns: numbers with NaN for a missing value, or text with ""."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mixed_models.errors import DataError

Column = NDArray[Any]
Floats = NDArray[np.floating[Any]]
Codes = NDArray[np.intp]
Data = Mapping[str, Column]

MAX_ROWS = 50_000
_NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def is_numeric(column: Column) -> bool:
    return column.dtype.kind in "fiu"


def is_missing(column: Column) -> NDArray[np.bool_]:
    if is_numeric(column):
        return np.asarray(np.isnan(column))
    return np.asarray(column == "")


def row_count(data: Data) -> int:
    return next((len(column) for column in data.values()), 0)


def column_of(data: Data, name: str) -> Column:
    if name not in data:
        by_lower_case = {known.lower(): known for known in data}
        close = get_close_matches(name.lower(), by_lower_case, n=1)
        hint = f"Did you mean '{by_lower_case[close[0]]}'?" if close else f"The columns are: {', '.join(data)}."
        raise DataError(f"The data have no column '{name}'. {hint}")
    column = np.asarray(data[name])
    if column.dtype.kind == "b":
        return np.where(column, "TRUE", "FALSE")
    return column if is_numeric(column) else column.astype(str, copy=False)


def label_of(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.15g}" if abs(value) < 1e15 else f"{value:.0f}"


def levels_of(column: Column) -> tuple[tuple[str, ...], Codes]:
    """The distinct values and each row's place among them. Numerals are in numeric order, as R reads them from a
    file, and other text is in code-point order."""
    values, codes = np.unique(column, return_inverse=True)
    labels = tuple(label_of(value) for value in values.tolist())
    if is_numeric(column) or not all(map(_NUMERAL.fullmatch, labels)):
        return labels, codes
    order = np.argsort([float(label) for label in labels], kind="stable")
    return tuple(labels[place] for place in order), np.argsort(order)[codes]
