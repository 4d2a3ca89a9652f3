"""Probabilities (lower tail) and quantiles, under R's names. scipy is loaded only when one needs it."""

import math
from collections.abc import Callable
from statistics import NormalDist

from expressions.arithmetic import divide, subtract
from expressions.numbers import Number
from expressions.values import spend


def _special(name: str, *arguments: Number) -> float:
    from scipy import special

    spend(20)
    value = float(getattr(special, name)(*map(float, arguments)))
    if not math.isfinite(value):
        raise ValueError(name)
    return value


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "pnorm": lambda q, mean=0, sd=1: math.erfc(float(divide(subtract(mean, q), sd)) / math.sqrt(2)) / 2,
    "qnorm": lambda p, mean=0, sd=1: NormalDist(mean, sd).inv_cdf(float(p)),
    "dnorm": lambda x, mean=0, sd=1: NormalDist(mean, sd).pdf(float(x)),
    "pt": lambda q, df: _special("stdtr", df, q),
    "qt": lambda p, df: _special("stdtrit", df, p),
    "pchisq": lambda q, df: _special("chdtr", df, max(q, 0)),
    "qchisq": lambda p, df: _special("chdtri", df, 1 - p),
    "pf": lambda q, df1, df2: _special("fdtr", df1, df2, max(q, 0)),
    "qf": lambda p, df1, df2: _special("fdtri", df1, df2, p),
}
