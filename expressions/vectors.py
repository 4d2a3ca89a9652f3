"""Making, indexing and summarising vectors. Indices start at 1, as in mathematics and R."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from functools import reduce
from itertools import accumulate, pairwise
from typing import Any

from expressions.arithmetic import add, are_short, bounded, divide, multiply, raise_to, subtract
from expressions.errors import ExpressionError, unknown
from expressions.numbers import HALF
from expressions.values import admit, describe, elementwise, flatten, number, spend, truth, whole


def index(subject: Any, at: Any, *further: Any) -> Any:
    if type(at) is int and type(subject) is list and not further and 1 <= at <= len(subject):
        return admit(subject[at - 1])
    if further:
        picked = index(subject, at)
        return [index(row, *further) for row in picked] if isinstance(at, list) else index(picked, *further)
    if isinstance(at, list):
        spend(len(at))
        if at and all(isinstance(keep, bool) for keep in at):
            if not isinstance(subject, list) or len(subject) != len(at):
                raise ExpressionError(f"The sizes differ: {describe(subject)} and {describe(at)}.")
            return [element for element, keep in zip(subject, at, strict=True) if keep]
        return [index(subject, each) for each in at]
    if type(subject) is not list and isinstance(subject, (dict, Mapping)):
        field = at if isinstance(at, str) or at in subject else str(whole(at))
        try:
            return admit(subject[field])
        except KeyError:
            raise unknown("field", str(field), map(str, subject)) from None
    if not isinstance(subject, list) or isinstance(at, str):
        raise ExpressionError(f"This is {describe(subject)}, which has no part “{at}”.")
    if not 1 <= (place := whole(at)) <= len(subject):
        raise ExpressionError(f"Index {at} is outside 1 to {len(subject)}. Indices start at 1.")
    return admit(subject[place - 1])


def total(elements: list[Any]) -> Any:
    return bounded(sum(elements)) if are_short(elements) else reduce(add, elements, 0)


def _joined(*values: Any) -> list[Any]:
    return flatten(values[0] if len(values) == 1 else list(values))


def _filled(*values: Any) -> list[Any]:
    elements = _joined(*values)
    if not elements:
        raise ExpressionError("The vector is empty.")
    return elements


def _mean(*values: Any) -> Any:
    elements = _filled(*values)
    return divide(total(elements), len(elements))


def _median(x: Any) -> Any:
    ordered = _sort(_filled(x))
    return _mean(ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2])


def _covariance(x: Any, y: Any) -> Any:
    deviations = [subtract(flatten(each), _mean(each)) for each in (x, y)]
    return divide(total(multiply(*deviations)), len(deviations[0]) - 1)


def _root(x: Any) -> Any:
    return raise_to(x, HALF)


def _order(x: Any, decreasing: bool = False) -> list[int]:
    elements = flatten(x)
    spend(len(elements) * len(elements).bit_length() // 4)
    return sorted(range(1, len(elements) + 1), key=lambda at: elements[at - 1], reverse=truth(decreasing))


def _sort(x: Any, decreasing: bool = False) -> list[Any]:
    elements = flatten(x)
    return [elements[at - 1] for at in _order(elements, decreasing)]


def _rank(x: Any) -> list[Any]:
    """Ties share the mean of their ranks."""
    ordered = _sort(x)
    return [divide(bisect_left(ordered, each) + bisect_right(ordered, each) + 1, 2) for each in flatten(x)]


def _rep(x: Any, times: Any = 1, each: Any = 1) -> list[Any]:
    elements = flatten(x)
    per_element, rounds = (times, 1) if isinstance(times, list) else (each, whole(times))
    counts = elementwise(lambda _, count: whole(count), elements, per_element)
    if min([rounds, *counts]) < 0:
        raise ExpressionError("A value cannot be repeated a negative number of times.")
    spend(sum(counts) * max(rounds, 1))
    return [element for element, count in zip(elements, counts, strict=True) for _ in range(count)] * rounds


def _seq(start: Any, stop: Any = None, by: Any = 1) -> list[Any]:
    if stop is None:
        start, stop = 1, start
    count = int(number(divide(subtract(stop, start), by)) // 1) + 1
    spend(3 * max(count, 0))
    return [add(start, multiply(step, by)) for step in range(count)]


def _group_means(x: Any, groups: Any) -> list[Any]:
    """One mean for each group, in the order in which the groups first appear."""
    members: dict[Any, list[Any]] = {}
    elementwise(lambda value, group: members.setdefault(group, []).append(value), flatten(x), flatten(groups))
    return [_mean(values) for values in members.values()]


def _length(x: Any) -> int:
    return len(x) if isinstance(x, list | Mapping) else 1


def _keys(record: Any) -> Any:
    if not isinstance(record, Mapping):
        raise ExpressionError(f"A record is needed here, not {describe(record)}.")
    return admit(list(record))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "c": _joined,
    "rep": _rep,
    "seq": _seq,
    "keys": _keys,
    "values": flatten,
    "length": _length,
    "len": _length,
    "sum": lambda *values: total(_joined(*values)),
    "prod": lambda *values: reduce(multiply, _joined(1, *values)),
    "mean": _mean,
    "median": _median,
    "var": lambda x: _covariance(x, x),
    "sd": lambda x: _root(_covariance(x, x)),
    "cov": _covariance,
    "cor": lambda x, y: divide(_covariance(x, y), _root(multiply(_covariance(x, x), _covariance(y, y)))),
    "min": lambda *values: min(_filled(*values)),
    "max": lambda *values: max(_filled(*values)),
    "pmin": lambda x, y: elementwise(min, x, y),
    "pmax": lambda x, y: elementwise(max, x, y),
    "group_means": _group_means,
    "sort": _sort,
    "order": _order,
    "rank": _rank,
    "rev": lambda x: flatten(x)[::-1],
    "unique": lambda x: list(dict.fromkeys(flatten(x))),
    "cumsum": lambda x: list(accumulate(map(number, flatten(x)), add)),
    "diff": lambda x: [subtract(after, before) for before, after in pairwise(flatten(x))],
    "any": lambda x: any(map(truth, flatten(x))),
    "all": lambda x: all(map(truth, flatten(x))),
    "count": lambda x: sum(map(truth, flatten(x))),
    "which": lambda x: [at for at, holds in enumerate(flatten(x), 1) if truth(holds)],
    "which_min": lambda x: _order(_filled(x))[0],
    "which_max": lambda x: _order(_filled(x), decreasing=True)[0],
    "ifelse": lambda test, yes, no: elementwise(lambda holds, a, b: a if truth(holds) else b, test, yes, no),
}
