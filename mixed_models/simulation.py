"""Draws a student's data set: from a design, or as some of the groups of a real one."""

import numpy as np
from numpy.random import Generator

from mixed_models.data import Column, Data, Floats, column_of, is_missing
from mixed_models.design import Design
from mixed_models.errors import DataError
from mixed_models.families import mean_of
from mixed_models.layout import Layout, draw_layout
from mixed_models.matrices import Grouping, build_predictors

_GREATEST_COUNT = 1e9


def simulate(design: Design, rng: Generator) -> dict[str, Column]:
    """The groups, the predictors and the response. Every number is already rounded as the student will see it."""
    layout = draw_layout(design, rng)
    predictors = build_predictors(design.model, layout.columns, np.arange(layout.units.size))
    eta = predictors.x @ _coefficients(design, predictors.names) + predictors.offset
    for grouping, cov in _covariances(design, predictors.groupings):
        effects = rng.standard_normal((len(grouping.levels), len(cov))) @ _square_root(cov)
        eta += (grouping.z * effects[grouping.codes]).sum(axis=1)
    columns = layout.columns | {design.model.response.columns[0]: _response(design, layout, eta, rng)}
    kept = _observed(design, layout, rng)
    return {name: column[kept] for name, column in columns.items()}


def subsample(data: Data, group: str, count: int, rng: Generator) -> dict[str, Column]:
    """Every row of `count` groups, chosen without replacement. Rows keep their order and their labels."""
    labels = column_of(data, group)
    levels = np.unique(labels[~is_missing(labels)])
    if not 1 <= count <= levels.size:
        raise DataError(f"{count} groups cannot be drawn from the {levels.size} of '{group}'.")
    kept = np.isin(labels, rng.choice(levels, count, replace=False))
    return {name: column[kept] for name, column in data.items()}


def _coefficients(design: Design, names: tuple[str, ...]) -> Floats:
    given = design.fixed
    if isinstance(given, dict) and set(given) == set(names):
        return np.array([given[name] for name in names])
    if not isinstance(given, dict) and np.size(given) == len(names):
        return np.array(given, dtype=float, ndmin=1)
    raise DataError(f"'fixed' needs one value for each of: {', '.join(names)}.")


def _covariances(design: Design, groupings: tuple[Grouping, ...]) -> list[tuple[Grouping, Floats]]:
    """A nested factor such as `room:school` may be given under either column order, or as `room`."""
    unused, found = list(design.random), {}
    for grouping in sorted(groupings, key=lambda grouping: len(grouping.columns)):
        exact = [key for key in unused if set(key.split(":")) == set(grouping.columns) or key == grouping.name]
        key = next(iter(exact or [key for key in unused if key in grouping.columns]), None)
        if key is None:
            raise DataError(f"'random' needs the variance of '{grouping.name}'.")
        unused.remove(key)
        found[grouping] = cov = design.covariance(key)
        if len(cov) != len(grouping.terms):
            raise DataError(f"The covariance of '{key}' needs a row for each of: {', '.join(grouping.terms)}.")
        block = np.repeat(np.arange(len(grouping.blocks)), grouping.blocks)
        if cov[block[:, None] != block].any():
            raise DataError(f"The formula makes the effects of '{key}' independent, so give only their variances.")
    if unused:
        raise DataError(f"'random' names '{unused[0]}', which has no random term in the formula.")
    return [(grouping, found[grouping]) for grouping in groupings]


def _square_root(cov: Floats) -> Floats:
    """The symmetric root: it exists on the boundary too, and is the same whatever signs LAPACK gives eigenvectors."""
    values, vectors = np.linalg.eigh(cov)
    return np.asarray(vectors * np.sqrt(values.clip(0)) @ vectors.T)


def _response(design: Design, layout: Layout, eta: Floats, rng: Generator) -> Floats:
    mean = mean_of(design.family, eta)
    if design.family == "binomial":
        return (rng.random(mean.size) < mean).astype(float)
    if design.family == "poisson":
        if mean.max() > _GREATEST_COUNT:
            raise DataError(f"A Poisson mean of {mean.max():.3g} was drawn. 'fixed' and 'random' are on the log scale.")
        return rng.poisson(mean).astype(float)
    noise = rng.normal(0, np.sqrt(design.residual_variance or 0), mean.size)
    if rho := design.autocorrelation:
        for row in np.flatnonzero(layout.places).tolist():
            noise[row] = rho * noise[row - 1] + (1 - rho**2) ** 0.5 * noise[row]
    if spread := design.spread_variable:
        with np.errstate(all="ignore"):
            noise *= spread.numbers(layout.columns, layout.columns)
        if not np.isfinite(noise).all():
            raise DataError(f"The spread '{design.spread}' is not a finite number in every row.")
    return (mean + noise).round(design.decimals) + 0.0


def _observed(design: Design, layout: Layout, rng: Generator) -> np.ndarray | slice:
    """A group's first row is always seen."""
    if not design.dropout and not design.missing:
        return slice(None)
    kept = (layout.places == 0) | (rng.random(layout.places.size) >= design.missing)
    if design.dropout:
        kept &= layout.places < rng.geometric(design.dropout, layout.units[-1] + 1)[layout.units]
    return np.asarray(kept)
