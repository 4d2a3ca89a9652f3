"""The values that a symbol can take, and a fixed sequence of trial points among them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Literal

Domain = Literal["real", "positive", "unit", "count"]
Symbols = tuple[tuple[str, Domain], ...]
Point = dict[str, float]

# The sequence opens with round numbers, which make a counter-example that can be checked by hand.
ROUND_POINTS = 4
_MILD_POINTS = 12
_ROUND: dict[Domain, tuple[float, ...]] = {
    "real": (2, 3, -1, 5, -2, 4, -3),
    "positive": (2, 3, 5, 4, 0.5, 6, 1.5),
    "unit": (0.25, 0.75, 0.125, 0.5, 0.375, 0.625, 0.875),
    "count": (4, 10, 5, 8, 20, 6, 3),
}
# Powers of ten between which sizes are drawn. Formulas with roots and bars can agree at one scale and not at another.
_SCALES = ((-2, 2), (-1, 1), (1, 3), (-4, 4), (-2, 2), (-3, -1), (-12, 12), (3, 12), (-12, -3))


@lru_cache(maxsize=8192)
def trial_point(symbols: Symbols, landmarks: tuple[float, ...], index: int) -> Point:
    """`landmarks` are a formula's own numbers: log(t - 20) changes its nature near t = 20."""
    if index < ROUND_POINTS:
        return {name: _ROUND[domain][(at + 2 * index) % 7] for at, (name, domain) in enumerate(symbols)}
    random = Random(index)
    low, high = (-0.6, 0.7) if index < ROUND_POINTS + _MILD_POINTS else _SCALES[index % len(_SCALES)]
    point, signs = {}, index - ROUND_POINTS
    for name, domain in symbols:
        size = 10 ** random.uniform(low, high)
        if landmarks and index % 4 == 3 and index >= ROUND_POINTS + _MILD_POINTS and random.random() < 0.7:
            near = random.choice(landmarks) * (1 + random.choice((-1, 1)) * 10 ** random.uniform(-4, -0.5))
            point[name] = _nearest(domain, near)
        else:
            point[name] = _spread(domain, size)
        if domain == "real":
            # Counting in binary takes the first symbols through every pattern of signs.
            negative = signs & 1 if signs else random.random() < 0.5 and index > ROUND_POINTS + 8
            point[name] *= -1 if negative else 1
            signs >>= 1
    return point


def points_around(symbols: Symbols, base: Point, landmark: float) -> Iterator[Point]:
    """`base`, with one symbol at a time moved to either side of a landmark."""
    for name, domain in symbols:
        step = 1 if domain == "count" else landmark / 4096
        for sign in (1, -1) if domain == "real" else (1,):
            for value in (landmark + step, landmark - step):
                yield base | {name: sign * _nearest(domain, value)}


def nudged(symbols: Symbols, point: Point) -> Point:
    """A point close by at which no two symbols are equal and none is round."""
    random = Random(0)
    return {
        name: point[name] + random.randrange(20, 200) if domain == "count" else point[name] * random.uniform(0.99, 1)
        for name, domain in symbols
    }


def _spread(domain: Domain, size: float) -> float:
    if domain == "count":
        return 2 + math.floor(size * size if size < 6 else size)
    return size / (1 + size) if domain == "unit" else size


def _nearest(domain: Domain, value: float) -> float:
    if domain == "count":
        return max(2, round(value))
    return value if domain != "unit" or value < 1 else 1 - 1 / (1 + min(value, 1e15))
