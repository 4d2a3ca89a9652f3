"""How wrong numbers relate to each student's own key and givens, and whether that could be chance."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray
from scipy.special import pdtrc

from grading.insight.statistics.work import Numbers
from mixed_models.data import Floats

MOST_GIVENS = 12
FACTORS = {"2": 2, "3": 3, "4": 4, "10": 10, "100": 100, "1,000": 1000, "1.96": 1.96, "√2": 2**0.5}
SWAPS = 8


@dataclass(frozen=True)
class Relation:
    """`p_value` allows for every relation that was tried."""

    description: str
    answers: list[int]
    p_value: float


def relations_among(answers: Sequence[Numbers], students: Sequence[int]) -> list[Relation]:
    """The relations that two or more students share, simplest first."""
    typed, key = np.array([a.value for a in answers]), np.array([a.key for a in answers])
    tolerance, who = np.array([a.tolerance for a in answers]), np.array(students)
    found = []
    with np.errstate(all="ignore"):
        listed = dict(_listed(key, _columns([a.givens for a in answers]), _columns([a.other_keys for a in answers])))
        for description, values in (listed | dict(_fitted(typed, key))).items():
            hits = np.abs(typed - values) <= tolerance
            if (count := np.unique(who[hits]).size) < 2:
                continue
            # A constant that was read off the answers fits one of them for nothing, and any could have been that one.
            free, tries = (0, 1) if description in listed else (1, len(answers))
            chance = pdtrc(count - 1 - free, _expected_hits(typed, tolerance, values))
            found.append(Relation(description, np.flatnonzero(hits).tolist(), float(chance * tries * len(listed))))
    return found


def _columns(rows: Sequence[Mapping[str, float]]) -> dict[str, Floats]:
    names = list(dict.fromkeys(name for row in rows for name in row))[:MOST_GIVENS]
    return {name: np.array([row.get(name, np.nan) for row in rows]) for name in names}


def _listed(key: Floats, givens: Mapping[str, Floats], others: Mapping[str, Floats]) -> Iterator[tuple[str, Floats]]:
    yield "The key with the opposite sign", -key
    yield "1 − the key", 1 - key
    yield "The square of the key", key**2
    yield "The square root of the key", np.sqrt(key)
    yield "1 ÷ the key", 1 / key
    yield from ((f"The key of part “{part}”", values) for part, values in others.items())
    for name, factor in FACTORS.items():
        yield f"The key × {name}", key * factor
        yield f"The key ÷ {name}", key / factor
    yield "The key + 1", key + 1
    yield "The key − 1", key - 1
    yield "The exponential of the key", np.exp(key)
    yield "The logarithm of the key", np.log(key)
    yield "The key as odds, key ÷ (1 − key)", key / (1 - key)
    yield "The key as a share, key ÷ (1 + key)", key / (1 + key)
    for name, given in givens.items():
        yield f"The given {name} itself", given
        yield f"The square of {name}", given**2
        yield f"The square root of {name}", np.sqrt(given)
    for name, given in (*givens.items(), *((f"the key of “{part}”", values) for part, values in others.items())):
        yield f"The key + {name}", key + given
        yield f"The key − {name}", key - given
        yield f"The key × {name}", key * given
        yield f"The key ÷ {name}", key / given
    for name, given in givens.items():
        yield f"The key × √{name}", key * np.sqrt(given)
        yield f"The key ÷ √{name}", key / np.sqrt(given)
        yield f"The key × {name} ÷ ({name} − 1)", key * given / (given - 1)
        yield f"The key × ({name} − 1) ÷ {name}", key * (given - 1) / given
    for (first, a), (second, b) in combinations(givens.items(), 2):
        yield f"{first} + {second}", a + b
        yield f"{first} × {second}", a * b
    for (first, a), (second, b) in permutations(givens.items(), 2):
        yield f"{first} − {second}", a - b
        yield f"{first} ÷ {second}", a / b
        yield f"{first} ÷ ({first} + {second})", a / (a + b)


def _fitted(typed: Floats, key: Floats) -> Iterator[tuple[str, Floats]]:
    """A multiple of the key, and the key plus a constant, with the constants that the answers suggest."""
    for factor in _commonest(typed / key):
        yield f"The key × {factor:.3g}", key * factor
    for shift in _commonest(typed - key):
        yield f"The key {'+' if shift > 0 else '−'} {abs(shift):.3g}", key + shift


def _commonest(values: Floats) -> list[float]:
    usable = values[np.isfinite(values) & (values != 0)]
    labels = np.array([f"{value:.3g}" for value in usable])
    common = Counter(labels.tolist()).most_common(2)
    return [float(np.median(usable[labels == label])) for label, count in common if count > 2]


def _expected_hits(typed: Floats, tolerance: Floats, values: Floats) -> float:
    """The larger of two counts that chance would give: from answers that fall nearby, and from other students'."""
    reach = np.maximum(10 * tolerance, np.abs(values) / 20)
    nearby: NDArray[np.bool_] = np.abs(typed - values) <= reach
    shifts = {max(1, typed.size * swap // (SWAPS + 1)) for swap in range(1, SWAPS + 1)}
    swapped = [(np.abs(typed - np.roll(values, shift)) <= tolerance).sum() for shift in shifts]
    return max(float((tolerance / reach)[nearby].sum()), float(np.mean(swapped)))
