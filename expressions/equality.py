"""Decide, in bounded work, whether a formula equals a key wherever the key is real.

1. Try one round point. Most wrong answers end here, with a counter-example.
2. Ask sympy for an exact proof, which settles ratios of polynomials.
3. Otherwise try points of every sign and scale. Intervals that do not meet prove a difference. Equality needs no
   such point, and several at which the two agree far more closely than the smallest quantity in either formula.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

from expressions.domains import ROUND_POINTS, Point, Symbols, nudged, points_around, trial_point
from expressions.intervals import Enclosure, NotReal, OutOfReach, Pole, difference, interval_text, magnitude, sign
from expressions.notation.reader import read_key
from expressions.scouting import suspect_points
from expressions.tree import Call, Chain, Literal, Name, Node, Operation, free_names, walk

# Bits of precision, and what an evaluation costs at each.
_COSTS = {192: 1, 768: 3, 3072: 16}
_LOWEST, *_HIGHER = _COSTS
_CLOSE_POINTS = 3
_GUARD_BITS = 80
_POINTS, _LEAST_POINTS, _CANDIDATES = 48, 8, 800
_SUSPECT_POINTS, _LANDMARK_POINTS = 6, 32
_EXTREMES = (1e15, 1e-15)
# Work is counted in additions at the lowest precision, never in time, so a busy server gives the same verdict.
_MAX_WORK = 5000
_FUNCTION_WORK = 12


@dataclass(frozen=True)
class Difference:
    """Why two formulas are not equal: their values at a point, if one was found. `typed` is None if not real there.

    Unless it `is_certain`, the work ran out with neither a difference nor equality shown.
    """

    point: Point | None = None
    typed: str | None = None
    key: str = ""
    gap: str = ""
    is_certain: bool = True


def _landmarks(tree: Node) -> tuple[float, ...]:
    """The sizes of the formula's own numbers, 10^9 as much as 20, largest first."""
    sizes = set()
    for node in walk(tree):
        operands = node.operands if isinstance(node, Chain | Operation) else (node,)
        if all(isinstance(operand, Literal) for operand in operands):
            with suppress(ArithmeticError):
                sizes.add(abs(float(Enclosure(node, {}, 53))))
    return tuple(sorted((size for size in sizes if 1e-100 < size < 1e100), reverse=True))


def _work(tree: Node) -> int:
    def is_costly(node: Node) -> bool:
        if isinstance(node, Operation) and node.operator == "^":
            return node.operands[1] != Literal(2)
        return isinstance(node, Call) or node == Name("e")

    return sum(_FUNCTION_WORK if is_costly(node) else 1 for node in walk(tree))


class Reference:
    """A key's formula, which remembers its values at the trial points."""

    def __init__(self, formula: str, symbols: Symbols) -> None:
        self.tree = tree = read_key(formula, tuple(name for name, _ in symbols))
        self.symbols = symbols
        self.landmarks = _landmarks(tree)
        self.work = _work(tree)
        self._values: dict[int, Enclosure | None] = {}

    def at(self, point: Point, precision: int = _LOWEST) -> Enclosure | None:
        try:
            return Enclosure(self.tree, point, precision)
        except ArithmeticError:
            return None

    def real_values(self) -> Iterator[tuple[int, Enclosure]]:
        for index in range(_CANDIDATES):
            if index not in self._values:
                self._values[index] = self.at(trial_point(self.symbols, self.landmarks, index))
            if (value := self._values[index]) is not None:
                yield index, value

    def is_often_real(self) -> bool:
        """Whether there are enough trial points for this formula to serve as a key."""
        return len(list(islice(self.real_values(), _LEAST_POINTS))) == _LEAST_POINTS

    def differs(self, typed: Node) -> Difference | None:
        """None if `typed` is equal to this formula."""
        if typed == self.tree:
            return None
        comparison = _Comparison(typed, self)
        for _, value in islice(self.real_values(), 1):
            if found := comparison.at(value):
                return found
        from expressions.algebra import identical  # Loads sympy, which most wrong answers never need.

        same = identical(typed, self.tree)
        if same:
            return None
        found = comparison.search()
        return Difference() if same is False and not (found and found.is_certain) else found


reference = lru_cache(maxsize=1024)(Reference)


class _Comparison:
    def __init__(self, typed: Node, key: Reference) -> None:
        self.typed = typed
        self.key = key
        self.is_close = False
        self.evaluations = 0
        self.precisions_to_try = _HIGHER

    def search(self) -> Difference | None:
        allowance = _MAX_WORK // (_work(self.typed) + self.key.work)
        close, base = 0, None
        for tried, (index, value) in enumerate(islice(self.key.real_values(), _POINTS)):
            if tried >= _LEAST_POINTS and self.evaluations > allowance:
                break
            if found := self.at(value):
                return found
            if index < ROUND_POINTS:
                continue
            base = base or value.point
            for precision in _HIGHER:
                if self.is_close or close >= _CLOSE_POINTS or self.evaluations + _COSTS[precision] > 3 * allowance:
                    break
                if precision in self.precisions_to_try and (found := self.at(self.key.at(value.point, precision))):
                    return found
            close += self.is_close
        if close < _CLOSE_POINTS or base is None:
            return Difference(is_certain=False)
        suspects = suspect_points(self.typed, self.key.tree, self.key.symbols, min(allowance, _SUSPECT_POINTS))
        points = chain(suspects, islice(self.landmark_points(base), min(allowance, _LANDMARK_POINTS)))
        return next(filter(None, (self.at(self.key.at(point)) for point in points)), None)

    def landmark_points(self, base: Point) -> Iterator[Point]:
        """A bar or root in the typed formula may turn at one of its own numbers, between the trial points."""
        used = {name.name for name in free_names(self.typed)}
        symbols = tuple(symbol for symbol in self.key.symbols if symbol[0] in used)
        new = [landmark for landmark in _landmarks(self.typed) if landmark not in (*self.key.landmarks, 1, 2, 0.5)]
        if any(isinstance(node, Call) and node.function in ("abs", "sqrt") for node in walk(self.typed)):
            new += _EXTREMES
        for landmark in new:
            yield from points_around(symbols, base, landmark)

    def at(self, key: Enclosure | None, may_nudge: bool = True) -> Difference | None:
        self.is_close, self.precisions_to_try = False, _HIGHER
        if key is None:
            return None
        self.evaluations += _COSTS[key.precision]
        try:
            typed = Enclosure(self.typed, key.point, key.precision)
        except OutOfReach:
            return None
        except (NotReal, Pole) as fault:
            # An isolated pole, as of (n^2 - 4)/(n - 2), does not make a formula differ.
            if isinstance(fault, Pole) and may_nudge:
                return self.at(self.key.at(nudged(self.key.symbols, key.point)), may_nudge=False)
            return Difference(self.shown(key.point), None, str(key))
        gap = difference(typed, key)
        if sign(gap):
            return Difference(self.shown(key.point), str(typed), str(key), interval_text(gap))
        finest = min(typed.finest, key.finest)
        # The gap halves with each further bit. These many would show the finest detail, and would show equality.
        lacking = (magnitude(gap) - finest + _GUARD_BITS, magnitude(gap) - 2 * finest + _GUARD_BITS + 1)
        self.is_close = lacking[1] <= 0
        self.precisions_to_try = [each for each in _HIGHER if any(0 < n <= each - key.precision for n in lacking)]
        return None

    def shown(self, point: Point) -> Point:
        used = {name.name for tree in (self.typed, self.key.tree) for name in free_names(tree)}
        return {name: value for name, value in point.items() if name in used}
