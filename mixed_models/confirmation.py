"""statsmodels is the reference of record: a key stands only if a statsmodels fit agrees with it."""

from dataclasses import dataclass

from mixed_models.errors import FitError
from mixed_models.gaussian import Solution
from mixed_models.result import Fit
from mixed_models.statsmodels_fits import fit_with_groups, fit_without_groups, plan_for
from mixed_models.tolerances import LOGLIK, disagreement

# Should statsmodels step exactly onto the boundary, its numbers become meaningless, so it gets several approaches.
_INSETS = (2e-4, 2e-6, 1e-3, 2e-5)


@dataclass(frozen=True)
class Confirmation:
    """`confirmed` is also true where statsmodels cannot express the model, and so has nothing against it.

    `default` is what a student's plain statsmodels fit gives, right or not; None if there is none or it failed.
    """

    confirmed: bool
    default: Fit | None = None
    expressible: bool = True
    reason: str = ""


def default_fit(exact: Fit) -> Fit | None:
    """statsmodels' fit of the same model with its default settings, or None if it cannot express the model."""
    if not exact.names:
        return None
    if not exact.random:
        return fit_without_groups(exact)
    plan = plan_for(exact.matrices) if exact.family == "gaussian" else None
    return fit_with_groups(exact, plan) if plan else None


def confirm(exact: Fit) -> Confirmation:
    """One default fit; and only if that misses, a second one started from the optimum."""
    default = None
    try:
        default = default_fit(exact)
        if default is None:
            return Confirmation(True, expressible=False)
        reason = _objection(exact, default)
    except FitError as error:
        reason = str(error)
    if reason and exact.random and not (default and _fits_better(default, exact)):
        reason = _objection_from_optimum(exact)
    return Confirmation(not reason, default, reason=reason)


def _objection_from_optimum(exact: Fit) -> str:
    plan = plan_for(exact.matrices)
    assert plan is not None
    for inset in _INSETS if exact.singular else _INSETS[:1]:
        try:
            reason = _objection(exact, fit_with_groups(exact, plan, inset))
        except FitError as error:
            reason = str(error)
        if not reason:
            break
    return reason


def _fits_better(other: Fit, exact: Fit) -> bool:
    """On the boundary statsmodels can misreport its log-likelihood, so its variances are what is judged."""
    if not other.loglik > exact.loglik + LOGLIK:
        return False
    assert isinstance(exact.details, Solution)
    theirs = exact.details.moved_to([effects.cov / (other.residual_variance or 1) for effects in other.random])
    return theirs.height < exact.details.height - 2 * LOGLIK


def _objection(exact: Fit, other: Fit) -> str:
    if quantity := disagreement(exact, other):
        return f"statsmodels differs on {quantity}."
    if not abs(other.loglik - exact.loglik) <= LOGLIK:
        return f"statsmodels has a log-likelihood of {other.loglik:.4f}, against {exact.loglik:.4f}."
    return ""
