"""A Newton step that goes downhill whatever the curvature, and so never rests on a saddle."""

import numpy as np

from mixed_models.data import Floats

_LONGEST = 1.5
_ESCAPE = 0.2


def newton_steps(gradients: Floats, hessians: Floats) -> tuple[Floats, Floats]:
    """For each point, a step and the fall that it promises. Parameters must be on a scale of about 1."""
    curvatures, directions = np.linalg.eigh(hessians)
    slopes = (gradients[..., None, :] @ directions)[..., 0, :]
    sizes = np.abs(curvatures)
    scale = 1 + sizes.max(axis=-1, keepdims=True)
    lengths = np.minimum(np.abs(slopes) / np.maximum(sizes, 1e-13 * scale), _LONGEST)
    # A variance of zero has no slope even where a larger one fits better, so negative curvature is followed too.
    lengths = np.maximum(lengths, _ESCAPE * (curvatures < -1e-7 * scale))
    falls = (lengths * (np.abs(slopes) - curvatures * lengths / 2)).sum(axis=-1)
    return (directions @ np.copysign(lengths, -slopes)[..., None])[..., 0], falls
