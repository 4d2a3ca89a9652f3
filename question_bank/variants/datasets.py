"""Drawing an item's data sets, and keeping them as CSV."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from expressions import Expression
from mixed_models.data import Data, is_numeric
from mixed_models.data_files import read_data
from question_bank.format.data import DataSet, Subsample, Written
from question_bank.format.givens import plain_value
from question_bank.format.printing import Style, printed
from question_bank.format.problems import DrawError, cause_of
from question_bank.format.templates import Template
from tables.writing import write_csv

if TYPE_CHECKING:
    from question_bank.variants.scope import Scope


def recipe_of(spec: DataSet, scope: Scope) -> Any:
    """Everything, besides chance, that decides a data set."""
    if isinstance(spec, Subsample):
        count = _filled(spec.count, scope)
        return {"csv": scope.item.resources.files[spec.csv], "group": spec.group, "count": count}
    if isinstance(spec, Written):
        for column in spec.table.values():
            printed(scope.value(column), Style(in_full=True))
        return _filled(spec.table, scope)
    return _filled(spec.design, scope)


def draw_data(spec: DataSet, recipe: Any, seed: str) -> Data:
    from mixed_models.design import Design
    from mixed_models.simulation import simulate, subsample

    chance = np.random.default_rng(int(seed, 16))
    try:
        if isinstance(spec, Subsample):
            if not isinstance(recipe["count"], int):
                raise ValueError("'count' must be a whole number.")
            whole = read_csv(recipe["csv"], (spec.group, *spec.factors))
            return subsample(whole, spec.group, recipe["count"], chance)
        if isinstance(spec, Written):
            return _written(recipe)
        return simulate(Design.model_validate(recipe), chance)
    except ValueError as error:
        raise DrawError(cause_of(error), "data") from error


def to_csv(data: Data) -> str:
    columns = [
        [int(cell) if cell.is_integer() else cell for cell in column.tolist()]
        if is_numeric(column)
        else column.tolist()
        for column in data.values()
    ]
    return write_csv([list(data), *zip(*columns, strict=True)]).decode()


def factors_of(data: Data) -> tuple[str, ...]:
    return tuple(name for name, column in data.items() if not is_numeric(column))


@lru_cache(maxsize=32)
def read_csv(text: str, factors: tuple[str, ...]) -> Data:
    return read_data(text.encode(), factors=factors)


def _written(columns: Mapping[str, Any]) -> Data:
    if not all(isinstance(cells, list) for cells in columns.values()) or len(set(map(len, columns.values()))) > 1:
        raise ValueError("The columns of a table must be vectors of one length.")
    data = {
        name: np.array(cells, dtype=str if any(isinstance(cell, str) for cell in cells) else float)
        for name, cells in columns.items()
    }
    if any(column.ndim != 1 for column in data.values()):
        raise ValueError("A column of a table cannot be a matrix.")
    return data


def _filled(value: Any, scope: Scope) -> Any:
    if isinstance(value, Expression):
        return plain_value(scope.value(value))
    if isinstance(value, Template):
        return value.fill(scope)
    if isinstance(value, list):
        return [_filled(element, scope) for element in value]
    return {name: _filled(element, scope) for name, element in value.items()}
