"""The reference fit: formula, matrices, checks, optimum."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import get_args

from mixed_models.checks import check_matrices
from mixed_models.data import Data
from mixed_models.errors import ModelError
from mixed_models.families import Family
from mixed_models.formula import parse_formula
from mixed_models.gaussian import fit_least_squares, fit_mixed
from mixed_models.generalised import fit_generalised
from mixed_models.matrices import Matrices, build_matrices
from mixed_models.model import Model
from mixed_models.result import Fit, Method


def fit(
    formula: str | Model,
    data: Data,
    *,
    method: Method = "REML",
    family: Family = "gaussian",
    factors: Collection[str] = (),
) -> Fit:
    """A formula with no random term is fitted by least squares, or as a GLM. `factors` are columns of numeric codes.

    Binomial and Poisson models have no REML: they are fitted by ML, unless the method is "Laplace".
    """
    return fit_many(formula, [data], method=method, family=family, factors=factors)[0]


def fit_many(
    formula: str | Model,
    datasets: Iterable[Data],
    *,
    method: Method = "REML",
    family: Family = "gaussian",
    factors: Collection[str] = (),
) -> list[Fit]:
    """The same as `fit` on each data set, but sooner."""
    model = parse_formula(formula) if isinstance(formula, str) else formula
    models = [build_matrices(model, data, factors, binary=family == "binomial") for data in datasets]
    return fit_matrices(models, method, family)


def fit_matrices(models: Sequence[Matrices], method: Method, family: Family) -> list[Fit]:
    if family not in get_args(Family):
        raise ModelError(f"The family '{family}' is not one of: {', '.join(get_args(Family))}.")
    for matrices in models:
        check_matrices(matrices, family)
    if family != "gaussian":
        return [fit_generalised(matrices, family, laplace=method == "Laplace") for matrices in models]
    if not any(matrices.groupings for matrices in models):
        return [fit_least_squares(matrices) for matrices in models]
    if method not in ("REML", "ML"):
        raise ModelError(f"A Gaussian mixed model is fitted by REML or ML, not '{method}'.")
    return fit_mixed(models, reml=method == "REML")


def ols(mixed: Fit) -> Fit:
    """The fit that ignores the groups, on the same rows."""
    matrices = replace(mixed.matrices, model=replace(mixed.model, random=()), groupings=())
    return fit_matrices([matrices], "ML", mixed.family)[0]
