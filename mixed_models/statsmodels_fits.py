"""Fits a model with statsmodels, from arrays, and gives the result in our own shape."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.errors import FitError
from mixed_models.gaussian import Solution
from mixed_models.matrices import Grouping, Matrices, is_nested
from mixed_models.random_effects import RandomEffects, Wobbles
from mixed_models.result import Fit
from mixed_models.whitening import spans

# statsmodels holds crossed effects as one dense block, whose cost grows with the cube of its width.
MAX_BLOCK_EFFECTS = 400


@dataclass(frozen=True, eq=False)
class Plan:
    """A model in MixedLM's terms: independent `groups`, each with at most one correlated block of effects
    (`leading`, the first grouping's) and any number of scalar variance `components`: (grouping's place, column)."""

    groups: Codes
    leading: slice
    components: tuple[tuple[int, int], ...]


def plan_for(matrices: Matrices) -> Plan | None:
    """None where statsmodels cannot express the model, as with correlated slopes in an inner or crossed factor."""
    outer, *inner = matrices.groupings
    nested = all(is_nested(grouping, outer) for grouping in inner)
    widest = max(spans(outer.blocks), key=lambda span: span.stop - span.start)
    leading = widest if nested else slice(0, 0)
    components = []
    for place, grouping in enumerate(matrices.groupings):
        for span in spans(grouping.blocks):
            if (place, span) != (0, leading):
                if span.stop - span.start > 1:
                    return None
                components.append((place, span.start))
    effects = sum(len(matrices.groupings[place].levels) for place, _ in components)
    if effects > MAX_BLOCK_EFFECTS * (len(outer.levels) if nested else 1):
        return None
    return Plan(outer.codes if nested else np.zeros_like(outer.codes), leading, tuple(components))


@contextmanager
def _guarded() -> Iterator[None]:
    """Its warnings come with right fits and wrong ones alike, so only the numbers are judged."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        try:
            yield
        except (ValueError, ArithmeticError, IndexError) as error:
            raise FitError(f"statsmodels failed: {error}") from error


def fit_without_groups(exact: Fit) -> Fit:
    from statsmodels.genmod import families
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.regression.linear_model import OLS

    m = exact.matrices
    with _guarded():
        if exact.family == "gaussian":
            result = OLS(m.y - m.offset, m.x).fit()
        elif exact.family == "binomial":
            result = GLM(np.column_stack([m.y, m.trials - m.y]), m.x, families.Binomial(), m.offset).fit()
        else:
            result = GLM(m.y, m.x, families.Poisson(), m.offset).fit()
        return replace(
            exact,
            coefficients=result.params,
            covariance=result.cov_params(),
            residual_variance=float(result.scale) if exact.family == "gaussian" else None,
            loglik=float(result.llf),
        )


def fit_with_groups(exact: Fit, plan: Plan, inset: float | None = None) -> Fit:
    """The default fit or, with an `inset`, one started from the optimum. `se` is statsmodels' own `bse`.

    statsmodels inverts the relative covariance, so on the boundary the start is moved just inside, at a cost in
    log-likelihood of at most half the inset.
    """
    from statsmodels.regression.mixed_linear_model import MixedLM, VCSpec

    m = exact.matrices
    members = np.split(np.argsort(plan.groups, kind="stable"), np.bincount(plan.groups).cumsum()[:-1])
    blocks = [[_component(m.groupings[place], column, rows) for rows in members] for place, column in plan.components]
    names = [[[str(level) for level in range(block.shape[1])] for block in component] for component in blocks]
    components = VCSpec([str(number) for number in range(len(blocks))], names, blocks) if blocks else None
    leading = m.groupings[0].z[:, plan.leading]
    with _guarded():
        model = MixedLM(m.y - m.offset, m.x, plan.groups, leading if leading.size else None, components)
        # When BFGS cannot improve on its start, the default goes on to L-BFGS, which may wander off.
        restart = {"start_params": _start(exact, plan, inset), "method": "bfgs"} if inset else {}
        result = model.fit(reml=exact.method == "REML", **restart)
        return _in_our_shape(exact, plan, result)


def _component(grouping: Grouping, column: int, rows: Codes) -> Floats:
    codes = grouping.codes[rows]
    return np.asarray((codes[:, None] == np.unique(codes)) * grouping.z[rows, column, None])


def _start(exact: Fit, plan: Plan, inset: float) -> Any:
    from statsmodels.regression.mixed_linear_model import MixedLMParams

    assert isinstance(exact.details, Solution)
    solution = exact.details
    effects = sum(grouping.size for grouping in solution.problem.groupings)
    relative = solution.relative_covs(
        solution.axes * np.where(solution.lengths, solution.lengths, (inset / effects) ** 0.5)
    )
    variances = np.array([relative[place][column, column] for place, column in plan.components])
    leading = relative[0][plan.leading, plan.leading]
    return MixedLMParams.from_components(exact.coefficients, cov_re=leading, vcomp=variances)


def _in_our_shape(exact: Fit, plan: Plan, result: Any) -> Fit:
    covs = [np.zeros_like(effects.cov) for effects in exact.random]
    covs[0][plan.leading, plan.leading] = result.cov_re
    for (place, column), variance in zip(plan.components, result.vcomp, strict=True):
        covs[place][column, column] = variance
    if not all(np.isfinite(values).all() for values in (result.fe_params, result.scale, *covs)):
        raise FitError("its estimates are not finite.")
    assert isinstance(exact.details, Solution)
    details, width = _Elsewhere(exact.details, [cov / result.scale for cov in covs]), len(exact.names)
    return replace(
        exact,
        coefficients=result.fe_params,
        covariance=np.asarray(result.cov_params())[:width, :width],
        random=tuple(
            RandomEffects(e.grouping, cov, e.place, details) for e, cov in zip(exact.random, covs, strict=True)
        ),
        residual_variance=float(result.scale),
        loglik=float(result.llf),
        details=details,
    )


@dataclass(frozen=True, eq=False)
class _Elsewhere:
    """The BLUPs at the variances where statsmodels stopped. It gives no df, so those are the exact fit's."""

    exact: Solution
    relative_covs: list[Floats]

    @cached_property
    def _moved(self) -> Solution:
        return self.exact.moved_to(self.relative_covs)

    @property
    def blups(self) -> tuple[Floats, ...]:
        return self._moved.blups

    @property
    def conditional_covs(self) -> tuple[Floats, ...]:
        return self._moved.conditional_covs

    @property
    def wobbles(self) -> Wobbles:
        # `bse` already allows for the error in the variances.
        return replace(self.exact.wobbles, coefficients=np.zeros_like(self.exact.wobbles.coefficients))
