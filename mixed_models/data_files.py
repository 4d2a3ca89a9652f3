"""A data file, as its owner saved it, as numpy columns."""

from collections.abc import Collection

import numpy as np

from mixed_models.data import Column
from mixed_models.errors import DataError
from mixed_models.model import Model
from tables.datasets import read_dataset
from tables.limits import TableError


def read_data(
    content: bytes, *, columns: Collection[str] | None = None, factors: Collection[str] = ()
) -> dict[str, Column]:
    """Reads `columns` (by default all). `factors` stay text even where they look like numbers."""
    try:
        dataset = read_dataset(content, columns=columns, factors=factors)
    except TableError as error:
        raise DataError(str(error)) from error
    return {
        name: np.array(values, dtype=float) if name in dataset.numeric else np.array([text or "" for text in values])
        for name, values in dataset.columns.items()
    }


def read_data_for(model: Model, content: bytes, factors: Collection[str] = ()) -> dict[str, Column]:
    """Reads only what the model uses, so that a fault in any other column does no harm."""
    predictors = {name for variable in (model.response, *model.predictors) for name in variable.columns}
    groups = [name for name in model.group_columns if name not in predictors]
    return read_data(content, columns=model.columns, factors=[*groups, *factors])
