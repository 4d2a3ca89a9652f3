"""Draws a design's groups and predictors: the study before anything is measured."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from mixed_models.data import MAX_ROWS, Codes, Column
from mixed_models.design import CountRange, Counts, Design, Predictor
from mixed_models.errors import DataError


@dataclass(frozen=True, eq=False)
class Layout:
    """`units` numbers each row's innermost group, and `places` counts from 0 within it."""

    columns: dict[str, Column]
    units: Codes
    places: Codes


def draw_layout(design: Design, rng: Generator) -> Layout:
    groups: dict[str, Codes] = {}
    size = 1
    for name, counts in design.groups.items():
        drawn = np.repeat(_draw_counts(counts, 1, name, rng), size) if design.crossed else None
        parents, places = _expand(_draw_counts(counts, size, name, rng) if drawn is None else drawn)
        groups = {outer: codes[parents] for outer, codes in groups.items()}
        size = parents.size
        groups[name] = places if design.crossed else np.arange(size)
    units, places = _expand(_draw_counts(design.rows_in_group, size, "rows", rng))
    groups = {name: codes[units] for name, codes in groups.items()}
    columns = {name: _labels(name, int(codes.max()) + 1)[codes] for name, codes in groups.items()}
    # Columns with choices for the same units are crossed, so that each combination is equally common.
    strides: dict[str | None, int] = {}
    orders = {name: rng.permutation(int(codes.max()) + 1) for name, codes in groups.items()}
    for name, column in reversed(design.columns.items()):
        owners = groups[column.per] if column.per else np.arange(units.size)
        if column.choices and not column.shares:
            turns = orders[column.per][owners] if column.per else places
            stride = strides.get(column.per, 1)
            values = np.array(column.choices)[turns // stride % len(column.choices)]
            strides[column.per] = min(stride * len(column.choices), MAX_ROWS)
        elif column.start is not None:
            values = column.start + column.step * (owners if column.per else places)
        else:
            values = _draw_values(column, int(owners.max()) + 1, rng)[owners]
            if column.between_sd:
                values = values + rng.normal(0, column.between_sd, size)[units]
        columns[name] = values if column.levels else values.round(design.decimals_of(name)) + 0.0
    return Layout({name: columns[name] for name in (*groups, *design.columns)}, units, places)


def _draw_counts(counts: Counts, parents: int, name: str, rng: Generator) -> Codes:
    if isinstance(counts, CountRange):
        return rng.integers(counts.low, counts.high, parents, endpoint=True)
    if isinstance(counts, tuple) and len(counts) != parents:
        raise DataError(f"'{name}' lists {len(counts)} counts for {parents} groups.")
    return np.full(parents, counts)


def _expand(counts: Codes) -> tuple[Codes, Codes]:
    """Each child's parent, and its place among that parent's children."""
    if counts.sum() > MAX_ROWS:
        raise DataError(f"A data set may have at most {MAX_ROWS:,} rows; this design has {counts.sum():,} or more.")
    parents = np.repeat(np.arange(counts.size), counts)
    return parents, np.arange(parents.size) - (counts.cumsum() - counts)[parents]


def _labels(name: str, count: int) -> Column:
    """A letter first and equal widths, so that every program takes them as a factor, in the same order."""
    letter = name[0].lower() if name[0].isascii() and name[0].isalpha() else "g"
    width = max(2, len(str(count)))
    return np.array([f"{letter}{number:0{width}}" for number in range(1, count + 1)])


def _draw_values(column: Predictor, count: int, rng: Generator) -> Column:
    if column.choices and column.shares:
        return np.asarray(rng.choice(np.array(column.choices), count, p=np.array(column.shares) / sum(column.shares)))
    if column.low is not None and column.high is not None:
        return rng.uniform(column.low, column.high, count)
    return rng.normal(column.mean, column.sd or 0, count)
