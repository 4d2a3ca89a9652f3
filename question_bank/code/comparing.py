"""Is what a function returned the quantity that was expected? Forms that hold the same numbers are the same answer."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from question_bank.code.expected import Band, Columns, Expected, Fitted, Numbers
from sandbox.replies import Array, Model, Other, Record, Table, Value, Words

Cells = NDArray[np.float64]


class Misshapen(Exception):
    """The value cannot be compared at all. The text goes after the quantity's name, and never depends on its key."""


def split_result(result: Value, names: Sequence[str]) -> dict[str, Value]:
    """The named quantities that `result` holds. Where only one is asked for, the bare value will do."""
    fields = {_folded(name): value for name, value in _fields(result)}
    found = {name: fields[_folded(name)] for name in names if _folded(name) in fields}
    exact = {name: value for name, value in _fields(result) if name in names}
    if len(names) == 1 and not (found and isinstance(result, Record | Array)):
        return {names[0]: result}
    return found | exact


def agrees(value: Value, expected: Expected) -> bool:
    """Raises Misshapen."""
    if isinstance(expected, Fitted):
        return _is_same_model(value, expected)
    if isinstance(expected, Columns):
        return _is_same_table(value, expected)
    return _accepts(expected, _arranged(value, expected))


def misfit(value: Value, expected: Expected) -> float:
    """For a value that agrees, the share of its tolerance that it uses. Only plain numbers are measured."""
    if not isinstance(expected, Numbers) or expected.up_to != "exact":
        return 0
    cells = _arranged(value, expected).ravel()
    return min(float(np.max(np.abs(cells - band.cells) / band.within)) for band in expected.bands)


def structural_faults(value: Value, expected: Expected) -> list[str]:
    """How a returned model differs in kind from the one asked for."""
    if not (isinstance(value, Model) and isinstance(expected, Fitted)):
        return []
    counts = {
        "fixed effects": value.coefficients - expected.coefficients,
        "random variances and covariances": value.variance_parameters - expected.variance_parameters,
    }
    faults = [f"It has too {'many' if excess > 0 else 'few'} {what}." for what, excess in counts.items() if excess]
    if {value.reml, expected.reml} == {True, False}:
        faults.append(f"The question asks for {'REML' if expected.reml else 'ML'}.")
    return faults


def covers(right: Expected, other: Expected) -> bool:
    """Would a function that returned `other`, under any of its conventions, be marked right?"""
    if isinstance(right, Numbers) and isinstance(other, Numbers):
        return any(_accepts(right, np.reshape(band.cells, other.shape)) for band in other.bands)
    if isinstance(right, Columns) and isinstance(other, Columns):
        return all(covers(column, other.columns[name]) for name, column in right.columns.items())
    assert isinstance(other, Fitted)
    bands = {"means": other.means.cells, "random_variances": other.random_variances.cells}
    residual = other.residual_variance.cells[0] if other.residual_variance else None
    return agrees(Model.model_validate(vars(other) | bands | {"kind": "model", "residual_variance": residual}), right)


def is_repeated(values: Sequence[Value]) -> bool:
    """The same real answer every time. A NaN or a None that is returned every time is no answer."""
    first = values[0]
    is_answer = not isinstance(first, Other | Words) and not (isinstance(first, Array) and None in first.cells)
    return is_answer and all(each == first for each in values)


def _is_within(cells: Cells, band: Band) -> bool:
    return len(cells) == len(band.cells) and bool(np.all(np.abs(cells - band.cells) <= band.within))


def describe(value: Value) -> str:
    if isinstance(value, Array):
        return describe_shape(tuple(value.shape))
    if isinstance(value, Other):
        return "nothing" if value.type in ("None", "NULL") else f"a {value.type[:40]}"
    return {Words: "text", Table: "a table", Model: "a fitted model", Record: "a dict or list"}[type(value)]


def describe_shape(shape: tuple[int, ...]) -> str:
    if all(size == 1 for size in shape):
        return "one number"
    return f"{shape[0]} numbers" if len(shape) == 1 else f"a {shape[0]} × {shape[1]} matrix"


def _accepts(expected: Numbers, cells: Cells) -> bool:
    if expected.up_to != "exact":
        return any(_is_same_design(cells, band, expected) for band in expected.bands)
    return any(_is_within(cells.ravel(), band) for band in expected.bands)


def _folded(name: str) -> str:
    return re.sub(r"[\s._]", "", name).casefold()


def _fields(result: Value) -> list[tuple[str, Value]]:
    if isinstance(result, Record):
        return result.fields
    if isinstance(result, Table):
        return list(result.columns)
    if isinstance(result, Array) and result.labels and len(result.labels) == len(result.cells) <= 1000:
        # R's c(se = x["armtreated"]) is named se.armtreated.
        cells = [Array(kind="array", shape=[], cells=[cell]) for cell in result.cells]
        heads = [label.partition(".")[0] for label in result.labels]
        return [*zip(heads, cells, strict=True), *zip(result.labels, cells, strict=True)]
    return []


def _as_array(value: Value) -> tuple[Cells, Sequence[str] | None]:
    """The numbers in `value`, and the labels of their rows."""
    if isinstance(value, Array):
        if len(value.cells) != np.prod(value.shape):
            raise Misshapen("could not be read")
        return np.array(value.cells, dtype=float).reshape(value.shape), value.labels
    if isinstance(value, Table):
        numeric = [column.cells for _, column in value.columns if isinstance(column, Array)]
        words = [column.cells for _, column in value.columns if isinstance(column, Words)]
        if numeric and len(words) <= 1 and len({len(column) for column in numeric}) == 1:
            return np.array(numeric, dtype=float).T, words[0] if words else value.labels
    if isinstance(value, Record) and value.fields:
        if len(value.fields) == 1:
            return _as_array(value.fields[0][1])
        singles = [each.cells[0] for _, each in value.fields if isinstance(each, Array) and len(each.cells) == 1]
        if len(singles) == len(value.fields):
            return np.array(singles, dtype=float), [name for name, _ in value.fields]
    raise Misshapen(f"is {describe(value)}, where numbers are needed")


def _arranged(value: Value, expected: Numbers) -> Cells:
    cells, labels = _as_array(value)
    if expected.up_to == "coding" and cells.ndim == 2 and len(cells) == expected.shape[0]:
        shape = cells.shape
    elif _without_ones(cells.shape) == _without_ones(expected.shape):
        shape = expected.shape
    else:
        raise Misshapen(f"is {describe_shape(cells.shape)}, where {_needed(expected.shape)}")
    if not np.isfinite(cells).all():
        raise Misshapen("holds NaN, NA or infinity" if cells.size > 1 else "is NaN, NA or infinite")
    cells = cells.reshape(shape)
    order = _order(labels, expected.labels)
    return cells if order is None else cells[order]


def _needed(shape: tuple[int, ...]) -> str:
    return f"{describe_shape(shape)} {'are' if len(shape) == 1 and shape[0] > 1 else 'is'} needed"


def _without_ones(shape: tuple[int, ...]) -> list[int]:
    return [size for size in shape if size != 1]


def _order(labels: Sequence[str] | None, wanted: Sequence[str] | None) -> list[int] | None:
    """Where each wanted label is, if the labels are those. Otherwise position decides."""
    if labels is None or wanted is None or len(labels) != len(wanted):
        return None
    places = {label.removesuffix(".0"): place for place, label in enumerate(labels)}
    return [places[label] for label in wanted] if places.keys() == set(wanted) else None


def _is_same_design(cells: Cells, band: Band, expected: Numbers) -> bool:
    key = np.reshape(band.cells, expected.shape)
    if cells.shape != key.shape:
        return False
    if expected.up_to == "coding":
        slack = max(band.within) * np.sqrt(key.size)
        ranks = {np.linalg.matrix_rank(each, tol=slack) for each in (cells, key, np.hstack([cells, key]))}
        return len(ranks) == 1
    within, unused = np.resize(band.within, expected.shape), list(cells.T)
    for column, slack in zip(key.T, within.T, strict=True):
        place = next((n for n, each in enumerate(unused) if np.all(np.abs(each - column) <= slack)), None)
        if place is None:
            return False
        del unused[place]
    return True


def _is_same_table(value: Value, expected: Columns) -> bool:
    if not isinstance(value, Table | Record):
        raise Misshapen(f"is {describe(value)}, where a table is needed")
    columns = {_folded(name): column for name, column in _fields(value)}
    if missing := [name for name in expected.columns if _folded(name) not in columns]:
        raise Misshapen(f"has no column named {missing[0]}")
    namings = [list(map(str, each.cells)) for each in columns.values() if isinstance(each, Words | Array)]
    namings.append(value.labels or [] if isinstance(value, Table) else [])
    labels = next((naming for naming in namings if _order(naming, expected.labels)), None)
    same = []
    for name, numbers in expected.columns.items():
        column = columns[_folded(name)]
        labelled = column.model_copy(update={"labels": labels}) if labels and isinstance(column, Array) else column
        try:
            same.append(agrees(labelled, numbers))
        except Misshapen as fault:
            raise Misshapen(f"has a column {name} that {fault}") from None
    return all(same)


def _is_same_model(value: Value, expected: Fitted) -> bool:
    if not isinstance(value, Model):
        raise Misshapen(f"is {describe(value)}, where the fitted model itself is needed")
    structure = (value.reml, value.coefficients, value.variance_parameters)
    residual = np.array([value.residual_variance], dtype=float)
    return (
        structure == (expected.reml, expected.coefficients, expected.variance_parameters)
        and (expected.residual_variance is None or _is_within(residual, expected.residual_variance))
        and _is_within(np.sort(np.array(value.means, dtype=float)), expected.means)
        and _is_within(np.sort(np.array(value.random_variances, dtype=float)), expected.random_variances)
    )
