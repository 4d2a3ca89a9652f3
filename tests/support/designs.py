"""Study designs that are hard on an optimiser, each with the formula to fit."""

import numpy as np

from mixed_models.design import Design
from mixed_models.simulation import simulate

_TRIAL = {
    "formula": "y ~ arm + x + (1 | g)",
    "groups": {"g": 10},
    "rows": {"from": 3, "to": 24},
    "columns": {"arm": {"levels": ["a", "b"], "per": "g"}, "x": {"sd": 1}},
    "fixed": [0.2, 0.5, 0.3],
    "random": {"g": 0.8},
}
_GROWTH = {
    "formula": "y ~ x + (x | g)",
    "groups": {"g": 24},
    "columns": {"x": {"values": [0, 1, 2, 3, 4]}},
    "fixed": [70, 2],
    "random": {"g": [[4, 0.3], [0.3, 0.25]]},
    "residual_variance": 1,
    "dropout": 0.1,
}
_NOISE = {"columns": {"x": {"sd": 1}, "w": {"sd": 2}}, "fixed": [5, 1], "residual_variance": 1}
_NESTED = _NOISE | {"groups": {"g": 8, "h": {"from": 2, "to": 5}}, "rows": {"from": 3, "to": 8}}
_CROSSED = _NOISE | {"groups": {"g": 14, "h": 9}, "crossed": True, "rows": 2, "missing": 0.5}
_SLOPE = [[1, 0.2], [0.2, 0.4]]

DESIGNS = {
    "intercept": _TRIAL | {"residual_variance": 1},
    "low-icc": _TRIAL | {"residual_variance": 40},
    "high-icc": _TRIAL | {"residual_variance": 1e-4, "decimals": 5},
    "slope": _GROWTH,
    "perfect-correlation": _GROWTH | {"random": {"g": [[1, -0.2], [-0.2, 0.04]]}},
    "diagonal": _GROWTH | {"formula": "y ~ x + (x || g)", "random": {"g": [2, 0.1]}},
    "three-effects": _NOISE
    | {"formula": "y ~ x + (x + w | g)", "groups": {"g": 15}, "rows": 9, "random": {"g": [1, 0.5, 0.1]}},
    "nested": _NESTED | {"formula": "y ~ x + (1 | g/h)", "random": {"g": 1, "h": 0.5}},
    "nested-slopes": _NESTED | {"formula": "y ~ x + (x | g/h)", "random": {"g": _SLOPE, "h": _SLOPE}},
    "three-levels": _NOISE
    | {"formula": "y ~ x + (1 | g/h/k)", "groups": {"g": 6, "h": 3, "k": 3}, "rows": 3}
    | {"random": {"g": 1, "h": 0.6, "k": 0.5}},
    "crossed": _CROSSED | {"formula": "y ~ x + (1 | g) + (1 | h)", "random": {"g": 1, "h": 0.5}},
    "crossed-slopes": _CROSSED | {"formula": "y ~ x + (x | g) + (x || h)", "random": {"g": _SLOPE, "h": [1, 0.3]}},
    "many-schools": _NESTED
    | {"formula": "y ~ x + (x | g) + (1 | h)", "groups": {"g": 120, "h": {"from": 1, "to": 4}}}
    | {"random": {"g": _SLOPE, "h": 0.5}},
    "binomial": _TRIAL | {"family": "binomial", "groups": {"g": 24}},
    "poisson": _TRIAL | {"family": "poisson", "groups": {"g": 16}},
}


def draw(name, seed=0):
    """The design and one data set from it."""
    design = Design.model_validate(DESIGNS[name])
    return design, simulate(design, np.random.default_rng(seed))
