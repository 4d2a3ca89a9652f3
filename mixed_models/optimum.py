"""Finds the Λ of least profiled deviance, for all starts and all data sets at once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mixed_models.coordinates import coordinates_for
from mixed_models.data import Codes, Floats
from mixed_models.deviance import Deviance
from mixed_models.errors import FitError
from mixed_models.newton import newton_steps
from mixed_models.starts import choose_restarts, choose_starts

# A length is a random effect's SD over the standard error with which one average group measures it.
_ZERO_LENGTH = 1e-4
_GREATEST_LENGTH = 1e6
_DIFFERENCE = 1e-6
_MOST_STEPS = 300


class Ends(NamedTuple):
    """For each descent: where it ended, the deviance there, whether that is a minimum, and its data set."""

    factors: Floats
    heights: Floats
    arrived: NDArray[np.bool_]
    which: Codes


def find_optimum(deviance: Deviance) -> tuple[Floats, Floats]:
    """The principal axes and lengths of each data set's best Λ. A length of exactly 0 is the boundary."""
    coordinates = coordinates_for(deviance.problems[0].blocks)
    try:
        best = _best(descend(deviance, *choose_starts(deviance)))
        restarts, which = choose_restarts(deviance, *coordinates.axes(best.factors))
        if which.size:
            both: Iterable[Any] = map(np.concatenate, zip(best, descend(deviance, restarts, which), strict=True))
            best = _best(Ends(*both))
    except np.linalg.LinAlgError as error:
        raise _no_residual() from error
    axes, lengths = coordinates.axes(best.factors)
    if lengths.max() >= _GREATEST_LENGTH:
        raise _no_residual()
    if not best.arrived.all():
        raise FitError("The likelihood's maximum was not reached: these data cannot tell the random effects apart.")
    return axes, lengths * (lengths >= _ZERO_LENGTH)


def _best(ends: Ends) -> Ends:
    order = np.lexsort((ends.heights + 1e-7 * ~ends.arrived, ends.which))
    best = order[np.unique(ends.which[order], return_index=True)[1]]
    return Ends(ends.factors[best], ends.heights[best], ends.arrived[best], ends.which[best])


def _no_residual() -> FitError:
    return FitError("The residual variance is zero: the fixed and random effects give the response exactly.")


def descend(deviance: Deviance, starts: Floats, which: Codes) -> Ends:
    """Newton's method with backtracking."""
    coordinates = coordinates_for(deviance.problems[0].blocks)
    count, size, width = which.size, coordinates.size, coordinates.width
    probes = _DIFFERENCE * np.eye(size + 1, size, -1)
    axes, lengths = np.empty_like(starts), np.empty((count, width))
    heights, steps, falls = np.full(count, np.inf), np.zeros((count, size)), np.zeros(count)
    active, trials = np.arange(count), starts
    last_fall = 1e-5 if deviance.costly else 1e-7  # with many rows, the same short step falls further
    for _ in range(_MOST_STEPS):
        new_axes, new_lengths = coordinates.axes(trials)
        factors, rates = coordinates.move(new_axes[:, None], new_lengths[:, None], probes)
        found = deviance.evaluate(factors.reshape(-1, width, width), which[active].repeat(size + 1))
        gradients = coordinates.gradient(new_axes[:, None], rates, found.gradient.reshape(factors.shape))
        changes = gradients[:, 1:] - gradients[:, :1]
        new_steps, new_falls = newton_steps(gradients[:, 0], (changes + changes.mT) / (2 * _DIFFERENCE))
        new_heights = found.deviance[:: size + 1]
        lower = new_heights < heights[active]
        moved = active[lower]
        steps[active] /= 4
        falls[active] /= 4
        axes[moved], lengths[moved], heights[moved] = new_axes[lower], new_lengths[lower], new_heights[lower]
        steps[moved], falls[moved] = new_steps[lower], new_falls[lower]
        short = np.abs(steps).max(axis=1) < 3e-4
        arrived = (falls < np.where(short, last_fall, 1e-11)) | (lengths.max(axis=1) >= _GREATEST_LENGTH)
        active = np.flatnonzero(~arrived)
        if not active.size:
            break
        trials, _ = coordinates.move(axes[active], lengths[active], steps[active])
    # So near the minimum, one more step squares the error and needs no checking.
    return Ends(coordinates.move(axes, lengths, steps * short[:, None])[0], heights, arrived, which)
