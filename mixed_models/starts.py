"""Where the search begins. With small or unequal groups the likelihood can have several peaks."""

from functools import cache

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.deviance import Deviance, group_bases, group_sums, split_by_group
from mixed_models.whitening import Whitened, spans

_LADDER = (0.03, 0.15, 0.3, 0.45, 0.6, 0.8, 1, 1.3, 1.7, 2.2, 3, 4, 5.5, 8, 12, 20, 40, 100, 1000)
_MOST_STARTS = 4
_FEW_GROUPS = 16
_TILTS = (-0.9, -0.3, 0.3, 0.9)
# Independent effects of nearly collinear columns, such as an intercept and uncentred time, can cancel each other.
# That makes a narrow valley at very large variances, which is reached only from beyond it.
_FAR = 1000
_FEW_SPARE_ROWS, _FEW_ROWS = 16, 100
_SCATTERED, _OF_EACH_KIND = 1500, 3


def choose_starts(deviance: Deviance) -> tuple[Floats, Codes]:
    """Factors to start from, and the data set of each."""
    blocks, count = deviance.problems[0].blocks, len(deviance.problems)
    if deviance.costly:
        starts, which = np.array([_from_moments(problem) for problem in deviance.problems]), np.arange(count)
    else:
        starts, which = _valleys(deviance)
    for place, problem in enumerate(deviance.problems):
        if _is_nearly_saturated(problem):
            more = _scattered_starts(deviance, place)
            starts, which = np.concatenate([starts, more]), np.append(which, [place] * len(more))
    if len(blocks) == len(deviance.problems[0].groupings):
        return starts, which
    far = np.tile(_FAR * np.eye(sum(blocks)), (count, 1, 1))
    return np.concatenate([starts, far]), np.concatenate([which, np.arange(count)])


def _valleys(deviance: Deviance) -> tuple[Floats, Codes]:
    """The lowest points of the valleys that a survey shows."""
    count, (survey, neighbours) = len(deviance.problems), _survey(deviance.problems[0].blocks)
    every = np.repeat(np.arange(count), len(survey))
    heights = deviance.values(np.tile(survey, (count, 1, 1)), every).reshape(count, -1)
    lowest = heights <= heights[:, neighbours].min(axis=2)
    order = np.argsort(np.where(lowest, heights, np.inf), axis=1)[:, :_MOST_STARTS]
    which, rank = np.nonzero(np.take_along_axis(lowest, order, axis=1))
    return survey[order[which, rank]], which


def _from_moments(problem: Whitened) -> Floats:
    """Each grouping's share of the least squares residuals e, as if it were alone, in the directions of its Zᵀe."""
    residuals, rows = problem.columns[:, -1:], len(problem.columns)
    relative, noise = np.zeros(2 * (sum(problem.blocks),)), 1.0
    for grouping in problem.groupings:
        _, within = split_by_group(grouping, group_bases(grouping)[0], residuals)
        rest = min(float(np.vdot(within, within)) * rows / max(rows - grouping.size, 1), 1)
        scores = np.array([group_sums(grouping, z * residuals[:, 0]) for z in grouping.z.T])
        excess = scores @ scores.T * rows / grouping.count - rest * np.eye(len(scores))
        relative[grouping.span, grouping.span] = excess / max(excess.trace(), 1) * (1 - rest) * rows / grouping.count
        noise -= 1 - rest
    factor = np.zeros_like(relative)
    for span in spans(problem.blocks):
        values, vectors = np.linalg.eigh(relative[span, span] / max(noise, 0.05))
        factor[span, span] = vectors * np.sqrt(values.clip(0.1))
    return factor


def _is_nearly_saturated(problem: Whitened) -> bool:
    rows, columns = len(problem.columns), len(problem.root)
    return rows < min(_FEW_ROWS, columns + sum(grouping.size for grouping in problem.groupings) + _FEW_SPARE_ROWS)


def _scattered_starts(deviance: Deviance, place: int) -> Floats:
    """With hardly more rows than effects, a few directions can all but explain the response. Their peaks are narrow,
    far out and on the boundary, so the best few points of every size and rank are followed, however low they lie."""
    factors, kinds = _scatter(deviance.problems[0].blocks)
    order = np.lexsort((deviance.values(factors, np.full(len(factors), place)), kinds))
    return factors[order[np.arange(order.size) - np.searchsorted(kinds[order], kinds[order]) < _OF_EACH_KIND]]


@cache
def _scatter(blocks: tuple[int, ...]) -> tuple[Floats, Codes]:
    """Factors of all sizes and ranks, each with a number for its kind."""
    width, rng = sum(blocks), np.random.default_rng(0)
    count = min(_SCATTERED, 30 * width**4)
    sizes, is_on = rng.uniform(0, 3.5, (count, 1)), rng.random((count, width)) < 0.55
    logs = np.where(is_on, sizes, -0.5) - rng.uniform(0, 0.7, (count, width))
    kinds = (2 * sizes[:, 0]).astype(np.intp) * 4 + is_on.sum(axis=1).clip(1, 3)
    return _random_axes(blocks, count, rng) * 10 ** logs[:, None], kinds


def _random_axes(blocks: tuple[int, ...], count: int, rng: np.random.Generator) -> Floats:
    axes = np.zeros((count, sum(blocks), sum(blocks)))
    for block, span in zip(blocks, spans(blocks), strict=True):
        axes[:, span, span] = np.linalg.qr(rng.normal(size=(count, block, block))).Q
    return axes


def choose_restarts(deviance: Deviance, axes: Floats, lengths: Floats) -> tuple[Floats, Codes]:
    """Where groups are few, a peak often has a rival: with one direction of variation switched on or off, with all
    variances larger, or with a correlation of ±1 in another direction."""
    width = lengths.shape[1]
    few = np.array([problem.groupings[0].count < _FEW_GROUPS for problem in deviance.problems])
    doubtful = np.flatnonzero(few & (width > 1 and not deviance.costly))
    lengths = lengths[doubtful, None]
    switched = np.where(np.eye(width), np.where(lengths > 0.5, 0.01, 5), lengths)
    tries = [np.concatenate([switched, 10 * lengths + 10], axis=1)[:, :, None] * np.eye(width)]
    for span in spans(deviance.problems[0].blocks):
        first, second = span.start, span.start + 1
        for tilt in _TILTS * (second < span.stop):
            tilted = switched[:, [second], None] * np.eye(width)
            tilted[..., second, second] = 0.01
            tilted[..., [first, second], first] = (2 * lengths[..., [first]] + 1) * [np.cos(tilt), np.sin(tilt)]
            tries.append(tilted)
    factors = axes[doubtful, None] @ np.concatenate(tries, axis=1)
    return factors.reshape(-1, width, width), doubtful.repeat(factors.shape[1])


@cache
def _survey(blocks: tuple[int, ...]) -> tuple[Floats, Codes]:
    """Points that are the same for all data, with each one's nearest neighbours."""
    width = sum(blocks)
    if width == 1:
        ladder = np.array(_LADDER)
        places = np.arange(ladder.size)[:, None]
        return ladder[:, None, None] * np.eye(width), np.clip(places + np.array([-1, 1]), 0, ladder.size - 1)
    size = sum(block * (block + 1) // 2 for block in blocks)
    count = min(16 * size, 96)
    rng = np.random.default_rng(0)
    shares = rng.permuted(np.tile((np.arange(count) + 0.5) / count, (width, 1)), axis=1).T
    logs = 0.05 + 3.5 * shares**2
    axes = _random_axes(blocks, count, rng)
    places = ((axes * logs[:, None]) @ axes.mT).reshape(count, -1)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return axes * np.sinh(logs)[:, None], np.argsort(distances, axis=1)[:, 1:4]
