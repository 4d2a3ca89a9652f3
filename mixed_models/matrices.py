"""A model's response and design matrices on one data set, in the notation y = Xβ + Zb + ε."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mixed_models.coding import Frame, Levels, build_frame, evaluate
from mixed_models.data import MAX_ROWS, Codes, Data, Floats, column_of, is_missing, is_numeric, levels_of, row_count
from mixed_models.errors import DataError
from mixed_models.model import Model, RandomTerm
from mixed_models.variables import Counts, Factor, Lookup


@dataclass(frozen=True, eq=False)
class Grouping:
    """All the random effects of one grouping factor. `blocks` are the sizes of their independent sets."""

    name: str
    columns: tuple[str, ...]
    levels: tuple[str, ...]
    codes: Codes
    z: Floats
    terms: tuple[str, ...]
    blocks: tuple[int, ...]

    @cached_property
    def sizes(self) -> Codes:
        return np.bincount(self.codes, minlength=len(self.levels))

    def full_z(self) -> Floats:
        """Z written out, with one level's columns after another's."""
        full = np.zeros((self.codes.size, len(self.levels), len(self.terms)))
        full[np.arange(self.codes.size), self.codes] = self.z
        return full.reshape(self.codes.size, -1)


def is_nested(inner: Grouping, outer: Grouping) -> bool:
    """Whether each inner group lies within one outer group."""
    return np.unique(inner.codes * len(outer.levels) + outer.codes).size == len(inner.levels)


@dataclass(frozen=True, eq=False)
class Predictors:
    """`rows` are the places, in the data, of the complete rows. Groupings come fewest levels first."""

    x: Floats
    names: tuple[str, ...]
    groupings: tuple[Grouping, ...]
    offset: Floats
    rows: Codes
    levels: Levels


@dataclass(frozen=True, eq=False)
class Matrices(Predictors):
    """`y` counts successes out of `trials` for a binomial model; otherwise every row has one trial."""

    model: Model
    data: Data
    factors: tuple[str, ...]
    y: Floats
    trials: Floats

    @property
    def categorical(self) -> tuple[str, ...]:
        coded = {name for v in self.levels if isinstance(v, Lookup | Factor) for name in v.columns}
        return tuple(name for name in self.model.columns if name in coded or name in self.model.group_columns)


def build_matrices(model: Model, data: Data, factors: Collection[str] = (), *, binary: bool = False) -> Matrices:
    """Rows that miss a value in a column of the model are left out. A `binary` response may be two labels."""
    for name in factors:
        column_of(data, name)
    rows = complete_rows(data, model.columns)
    predictors = build_predictors(model, data, rows, factors)
    y, trials = _response(model, data, rows, binary)
    return Matrices(**vars(predictors), model=model, data=data, factors=tuple(factors), y=y, trials=trials)


def complete_rows(data: Data, columns: Iterable[str]) -> Codes:
    size = row_count(data)
    if size > MAX_ROWS:
        raise DataError(f"A data set may have at most {MAX_ROWS:,} rows; this one has {size:,}.")
    if size == 0:
        raise DataError("The data have no rows.")
    missing = np.zeros(size, dtype=bool)
    for name in columns:
        column = column_of(data, name)
        if column.shape != (size,):
            raise DataError(f"The column '{name}' has {column.size} values, where the first has {size}.")
        missing |= is_missing(column)
        if missing.all():
            raise DataError(f"No row is complete: '{name}' is missing wherever the other columns have values.")
    return np.flatnonzero(~missing)


def build_predictors(
    model: Model, data: Data, rows: Codes, factors: Collection[str] = (), *, like: Matrices | None = None
) -> Predictors:
    """With `like`, new rows are coded as that fit's were."""
    fitted = like.data if like else data
    frame = build_frame(model.predictors, data, rows, factors, fitted=fitted, known=like.levels if like else None)
    x, names = frame.code(model.fixed)
    offset = np.zeros(rows.size)
    for variable in model.offsets:
        if variable in frame.levels:
            raise DataError(f"The offset '{variable.label}' must hold numbers.")
        offset += frame.values[variable].reshape(rows.size, -1).sum(axis=1)
    by_factor: dict[frozenset[str], list[RandomTerm]] = {}
    for term in model.random:
        by_factor.setdefault(frozenset(term.group), []).append(term)
    groupings = sorted(
        (_grouping(terms, frame, data, rows) for terms in by_factor.values()), key=lambda g: len(g.levels)
    )
    return Predictors(x, names, tuple(groupings), offset, rows, frame.levels)


def _grouping(terms: Sequence[RandomTerm], frame: Frame, data: Data, rows: Codes) -> Grouping:
    first, *others = terms[0].group
    levels, codes = levels_of(column_of(data, first)[rows])
    for name in others:
        inner, inner_codes = levels_of(column_of(data, name)[rows])
        pairs, codes = np.unique(codes * len(inner) + inner_codes, return_inverse=True)
        levels = tuple(f"{levels[pair // len(inner)]}:{inner[pair % len(inner)]}" for pair in pairs.tolist())
    blocks = [frame.code(block) for term in terms for block in term.blocks]
    z = np.concatenate([columns for columns, _ in blocks], axis=1)
    labels = tuple(name for _, names in blocks for name in names)
    return Grouping(terms[0].name, terms[0].group, levels, codes, z, labels, tuple(len(names) for _, names in blocks))


def _response(model: Model, data: Data, rows: Codes, binary: bool) -> tuple[Floats, Floats]:
    response = model.response
    values = evaluate(response, data, data, rows)
    if isinstance(response, Counts):
        return values[:, 0], values.sum(axis=1)
    if binary and (isinstance(response, Factor) or not is_numeric(values)):
        frame = build_frame((response,), data, rows)
        if len(frame.levels[response]) != 2:
            raise DataError(f"The response '{response.label}' has {len(frame.levels[response])} labels, not two.")
        return frame.values[response].astype(float), np.ones(rows.size)
    if not is_numeric(values) or values.ndim > 1:
        values = response.numbers(data, data)[rows]
    return values.astype(float, copy=False), np.ones(rows.size)
