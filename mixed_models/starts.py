"""Where the search begins. With small or unequal groups the likelihood can have several peaks."""

from functools import cache

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.deviance import Deviance
from mixed_models.whitening import spans

_LADDER = (0.03, 0.15, 0.3, 0.45, 0.6, 0.8, 1, 1.3, 1.7, 2.2, 3, 4, 5.5, 8, 12, 20, 40, 100, 1000)
_MOST_STARTS = 4


def choose_starts(deviance: Deviance) -> tuple[Floats, Codes]:
    """Factors to start from, and the data set of each: the lowest points of the valleys that a survey shows."""
    survey, neighbours = _survey(deviance.blocks, deviance.costly)
    every = np.repeat(np.arange(deviance.count), len(survey))
    heights = deviance.values(np.tile(survey, (deviance.count, 1, 1)), every).reshape(deviance.count, -1)
    lowest = heights <= heights[:, neighbours].min(axis=2)
    order = np.argsort(np.where(lowest, heights, np.inf), axis=1)[:, : 1 if deviance.costly else _MOST_STARTS]
    which, rank = np.nonzero(np.take_along_axis(lowest, order, axis=1))
    return survey[order[which, rank]], which


@cache
def _survey(blocks: tuple[int, ...], costly: bool) -> tuple[Floats, Codes]:
    """Points that are the same for all data, with each one's nearest neighbours."""
    width = sum(blocks)
    if width == 1 or costly:
        ladder = np.array(_LADDER[6:15:4] if costly else _LADDER)
        places = np.arange(ladder.size)[:, None]
        return ladder[:, None, None] * np.eye(width), np.clip(places + np.array([-1, 1]), 0, ladder.size - 1)
    size = sum(block * (block + 1) // 2 for block in blocks)
    count = min(16 * size, 96)
    rng = np.random.default_rng(0)
    shares = rng.permuted(np.tile((np.arange(count) + 0.5) / count, (width, 1)), axis=1).T
    logs = 0.05 + 3.5 * shares**2
    axes = np.zeros((count, width, width))
    for block, span in zip(blocks, spans(blocks), strict=True):
        axes[:, span, span] = np.linalg.qr(rng.normal(size=(count, block, block))).Q
    places = ((axes * logs[:, None]) @ axes.mT).reshape(count, -1)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return axes * np.sinh(logs)[:, None], np.argsort(distances, axis=1)[:, 1:4]
