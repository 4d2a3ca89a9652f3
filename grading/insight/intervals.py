"""95% intervals that stay honest in a small class."""

import math

from grading.insight.findings import Estimate

Z = 1.959964


def share(count: int, out_of: int) -> Estimate:
    """Wilson's score interval."""
    centre = (count + Z**2 / 2) / (out_of + Z**2)
    reach = Z * math.sqrt(count * (out_of - count) / out_of + Z**2 / 4) / (out_of + Z**2)
    return Estimate(value=count / out_of, low=max(centre - reach, 0), high=min(centre + reach, 1))


def correlation(r: float, pairs: int) -> Estimate:
    """By Fisher's z. It needs four pairs."""
    z, reach = math.atanh(max(-0.999, min(r, 0.999))), Z / math.sqrt(pairs - 3)
    return Estimate(value=r, low=min(math.tanh(z - reach), r), high=max(math.tanh(z + reach), r))
