"""Fits binomial and Poisson models, with a random intercept or without."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mixed_models.data import Floats
from mixed_models.errors import FitError
from mixed_models.families import Family, cumulant, log_constant, mean_of, variance_of
from mixed_models.matrices import Matrices
from mixed_models.newton import newton_steps
from mixed_models.quadrature import Quadrature
from mixed_models.random_effects import NoRandomEffects, RandomEffects, Wobbles
from mixed_models.result import Fit
from mixed_models.whitening import orthonormal

# More nodes are used until still more would not change the log-likelihood.
_NODES = (15, 31, 61, 121, 241)
_ZERO_SD = 1e-4
_GREATEST_SD = 20.0

_Derivatives = Callable[[Floats], tuple[float, Floats, Floats]]


class _Peak(NamedTuple):
    parameters: Floats
    loglik: float
    information: Floats
    reached: bool


@dataclass(frozen=True, eq=False)
class _Details:
    blups: tuple[Floats, ...]
    conditional_covs: tuple[Floats, ...]
    wobbles: Wobbles


def fit_generalised(matrices: Matrices, family: Family, laplace: bool) -> Fit:
    basis, root = orthonormal(matrices.x, matrices.names, "predictor")
    x, unwhiten = basis * len(basis) ** 0.5, np.linalg.inv(root) * len(basis) ** 0.5
    constant, width = log_constant(family, matrices.y, matrices.trials), len(matrices.names)
    plain = _fit_without_groups(matrices, x, family)
    _require_finite(plain, matrices, unwhiten)
    no_wobbles = (np.zeros((1, width)), np.zeros((1, width, width)), np.zeros(1))
    if not matrices.groupings:
        covariance = unwhiten @ np.linalg.inv(plain.information) @ unwhiten.T
        estimates, details = (unwhiten @ plain.parameters, covariance), NoRandomEffects(Wobbles(*no_wobbles))
        return Fit(matrices, family, "ML", *estimates, (), None, plain.loglik + constant, False, details)
    quadrature = Quadrature(matrices, x, family)
    peak = _fit_with_groups(matrices, quadrature, plain, family)
    if laplace:
        peak = _climb(quadrature.laplace_derivatives, peak.parameters)
    if not peak.reached:
        raise FitError("The likelihood's maximum was not reached: the groups' outcomes differ too sharply.")
    tau = peak.parameters[-1] * (abs(peak.parameters[-1]) >= _ZERO_SD)
    inverse = np.linalg.pinv(peak.information, hermitian=True)
    modes, curvature = quadrature.modes(peak.parameters)
    variance_wobble = (np.full((1, 1, 1), 2 * tau * np.sqrt(abs(inverse[-1, -1]))),)
    wobbles = Wobbles(*no_wobbles, variance_wobble, variance_wobble)
    found = _Details((tau * modes,), (tau**2 / curvature[:, :, None],), wobbles)
    return Fit(
        matrices,
        family,
        "Laplace" if laplace else "ML",
        unwhiten @ peak.parameters[:-1],
        unwhiten @ inverse[:-1, :-1] @ unwhiten.T,
        (RandomEffects(matrices.groupings[0], np.full((1, 1), tau**2), 0, found),),
        None,
        peak.loglik + constant,
        bool(tau == 0),
        found,
    )


def _fit_without_groups(matrices: Matrices, x: Floats, family: Family) -> _Peak:
    y, trials = matrices.y, matrices.trials

    def derivatives(coefficients: Floats) -> tuple[float, Floats, Floats]:
        eta = x @ coefficients + matrices.offset
        mean = mean_of(family, eta)
        information = x.T * (trials * variance_of(family, mean)) @ x
        return float(y @ eta - trials @ cumulant(family, eta)), (y - trials * mean) @ x, information

    rough = np.log((y + 0.5) / (trials - y + 0.5 if family == "binomial" else 1))
    return _climb(derivatives, (rough - matrices.offset) @ x / y.size)


def _require_finite(peak: _Peak, matrices: Matrices, unwhiten: Floats) -> None:
    """Under separation the likelihood rises for ever in some direction, along which there is no information."""
    curvatures, directions = np.linalg.eigh(peak.information)
    if not peak.reached or (curvatures < 1e-6).any():
        influence = np.abs(unwhiten @ directions[:, 0]) * matrices.x.std(axis=0)
        raise FitError(
            f"The effect of '{matrices.names[influence.argmax()]}' is infinite: it separates the rows in which "
            f"'{matrices.model.response.label}' always has the same outcome from the rest."
        )


def _fit_with_groups(matrices: Matrices, quadrature: Quadrature, plain: _Peak, family: Family) -> _Peak:
    grouping = matrices.groupings[0]
    unbounded = FitError(f"The variance of '{grouping.name}' is infinite: the outcome hardly varies within its groups.")
    successes, trials = np.bincount(grouping.codes, matrices.y), np.bincount(grouping.codes, matrices.trials)
    if family == "binomial" and not (successes * (trials - successes)).any():
        raise unbounded
    derivatives = partial(quadrature.derivatives, nodes=_NODES[0])
    peak = _climb(derivatives, np.append(plain.parameters, 1.0))
    # A peak on the boundary can stand beside one inside it; whichever was found, the other is looked for too.
    if peak.loglik < plain.loglik + 1e-6:
        others = (_climb(derivatives, np.append(plain.parameters, tau)) for tau in (0.0, 2.5))
        peak = max(peak, *others, key=lambda other: other.loglik)
    for nodes, more in pairwise(_NODES):
        if abs(peak.parameters[-1]) > _GREATEST_SD:
            raise unbounded
        gap = abs(quadrature.loglik(peak.parameters, more) - quadrature.loglik(peak.parameters, nodes))
        if peak.reached and gap < 1e-7:
            break
        peak = _climb(partial(quadrature.derivatives, nodes=more), peak.parameters)
    return peak


def _climb(derivatives: _Derivatives, parameters: Floats) -> _Peak:
    loglik, score, information = derivatives(parameters)
    if not parameters.size:
        return _Peak(parameters, loglik, information, True)
    for _ in range(200):
        step, gain = newton_steps(-score, information)
        if gain < 1e-13:
            break
        # A gain this small is lost in the rounding of the log-likelihood, so the step is taken on trust.
        noise = 1e-14 * abs(loglik) + 1e-12
        for share in 4.0 ** -np.arange(10):
            trial = derivatives(parameters + share * step)
            if trial[0] > loglik or gain < noise:
                parameters, (loglik, score, information) = parameters + share * step, trial
                break
        else:
            break
        if gain < noise:
            break
    return _Peak(parameters, loglik, information, bool(gain < 1e-5 + 1e-14 * abs(loglik)))
