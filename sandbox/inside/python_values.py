"""Turns whatever a Python function returned into the JSON that sandbox.replies describes."""

import dataclasses
import numbers
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from statsmodels.genmod.generalized_linear_model import GLMResults
from statsmodels.regression.linear_model import RegressionResults
from statsmodels.regression.mixed_linear_model import MixedLMResults

from sandbox.inside.runtime import Json

_MOST_CELLS, _MOST_FIELDS, _DEEPEST = 250_000, 50_000, 2


def encode(value: Any, depth: int = 0) -> Json:
    fit = vars(value).get("_results", value) if type(value).__name__.endswith("ResultsWrapper") else value
    if isinstance(fit, MixedLMResults | RegressionResults | GLMResults):
        # A fit that cannot be described must not spoil the numbers that were returned beside it.
        with suppress(AttributeError, TypeError, ValueError):
            return _model(fit)
    if isinstance(value, pd.DataFrame) and value.size <= _MOST_CELLS:
        columns = [[str(name), _column(column)] for name, column in value.items()]
        return {"kind": "table", "columns": columns, "labels": _labels(value.index)}
    if (array := _array(value)) is not None:
        return array
    if (fields := _fields(value)) is not None and depth < _DEEPEST and len(fields) <= _MOST_FIELDS:
        return {"kind": "record", "fields": [[str(name), encode(each, depth + 1)] for name, each in fields.items()]}
    return {"kind": "other", "type": "None" if value is None else type(value).__name__}


def _fields(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, pd.Series):
        return dict(value.items())
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return None


def _array(value: Any) -> Json | None:
    if isinstance(value, str):
        return {"kind": "words", "cells": [value[:200]]}
    if scipy.sparse.issparse(value) and np.prod(value.shape) <= _MOST_CELLS:
        value = value.toarray()
    is_number = isinstance(value, numbers.Number | Decimal | np.generic) or hasattr(value, "__float__")
    is_list = isinstance(value, list | tuple | range) and not hasattr(value, "_fields")
    if not (is_number or is_list or hasattr(value, "__array__")):
        return None
    try:
        cells = np.asarray(value)
        if cells.size > _MOST_CELLS or cells.dtype.kind not in "biufOU":
            return None
        if cells.size and all(isinstance(cell, str) for cell in cells.flat):
            return {"kind": "words", "cells": [str(cell)[:200] for cell in cells.flat]}
        cells = cells.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    cells = cells.squeeze() if cells.ndim > 2 else cells
    if cells.ndim > 2:
        return None
    labels = _labels(value.index) if isinstance(value, pd.Series) else None
    return {"kind": "array", "shape": cells.shape, "cells": _finite(cells), "labels": labels}


def _column(column: Any) -> Json:
    return _array(column.to_numpy()) or {"kind": "words", "cells": [str(cell)[:200] for cell in column]}


def _labels(index: Any) -> list[str] | None:
    return None if isinstance(index, pd.RangeIndex) and index.name is None else [str(label)[:200] for label in index]


def _finite(cells: Any) -> list[float | None]:
    flat = np.asarray(cells, dtype=float).ravel()
    return list(np.where(np.isfinite(flat), flat.astype(object), np.array(None)).tolist())


def _model(fit: Any) -> Json:
    model, mixed = fit.model, isinstance(fit, MixedLMResults)
    random = np.zeros(len(model.exog))
    if mixed and model.k_re:
        random += np.einsum("ij,jk,ik->i", model.exog_re, np.asarray(fit.cov_re), model.exog_re)
    if mixed:
        for variance, blocks in zip(fit.vcomp, model.exog_vc.mats, strict=True):
            for group, block in zip(model.group_labels, blocks, strict=True):
                dense = block.toarray() if scipy.sparse.issparse(block) else np.asarray(block)
                random[model.row_indices[group]] += variance * (dense**2).sum(axis=1)
    return {
        "kind": "model",
        "reml": bool(model.reml) if mixed else None,
        "coefficients": int(np.linalg.matrix_rank(model.exog)),
        "variance_parameters": _free_variances(fit) if mixed else 0,
        "residual_variance": _finite(fit.scale)[0],
        "means": _finite(model.exog @ np.asarray(fit.fe_params if mixed else fit.params)),
        "random_variances": _finite(random),
    }


def _free_variances(fit: Any) -> int:
    """A covariance held at zero with `free=` is no parameter."""
    covariances = np.tril(np.asarray(fit.cov_re), -1) if fit.model.k_re else 0
    return int(fit.model.k_re + np.count_nonzero(covariances) + len(fit.vcomp))
