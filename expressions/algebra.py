"""Exact decisions by sympy, on objects that are built from our trees and never parsed from text."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import ZZ, Symbol
from sympy.polys.rings import PolyRing

from expressions.tree import Call, Chain, Literal, Name, Node, Operation

# Products of terms that one proof may take, and the largest power that it will expand.
_MAX_WORK = 4000
_MAX_POWER = 16
_MAX_UNKNOWNS = 16
_MAX_BITS = 40_000

Ratio = tuple[Any, Any]


class _Undecided(Exception):
    pass


def identical(typed: Node, key: Node) -> bool | None:
    """Whether two formulas are the same ratio of polynomials, or None where that does not settle their equality.

    Each root, logarithm and so on in the key counts as one more unknown, however its arguments are arranged. The
    typed formula may bring only exponentials of its own, since the others might not be real where the key is.
    """
    expansion = _Expansion()
    try:
        right = expansion.ratio(key)
        expansion.takes_functions = False
        same = expansion.equal(expansion.ratio(typed), right)
    except _Undecided:
        return None
    return same if same or all(isinstance(unknown, Name) for unknown in expansion.unknowns) else None


@lru_cache(maxsize=1)
def _ring() -> Any:
    return PolyRing([Symbol(f"x{at}") for at in range(_MAX_UNKNOWNS)], ZZ)


class _Expansion:
    def __init__(self) -> None:
        self.ring = _ring()
        self.unknowns: dict[Node, Any] = {}
        self.calls: list[tuple[str, Ratio, Any]] = []
        self.takes_functions = True
        self.work = 0

    def times(self, left: Any, right: Any) -> Any:
        if right.is_one:
            return left
        longest = max((int(c).bit_length() for c in (*left.values(), *right.values())), default=0)
        self.work += (1 + len(left) * len(right)) * (1 + longest // 256)
        if self.work > _MAX_WORK:
            raise _Undecided
        return left * right

    def ratio(self, node: Node) -> Ratio:
        match node:
            case Literal(value):
                numerator, denominator = Fraction(value).as_integer_ratio()
                return self.ring(numerator), self.ring(denominator)
            case Chain():
                result = self.ratio(node.operands[0])
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    result = self.combine(result, operator, self.ratio(operand))
                return result
            case Operation("negate", (operand,)):
                top, bottom = self.ratio(operand)
                return -top, bottom
            case Operation("^", (Literal(int(whole)), Literal(int(times)))) if (
                0 < whole.bit_length() * times < _MAX_BITS
            ):
                return self.ring(whole**times), self.ring.one
            case Operation("^", (Name() as base, Literal(int(exponent)))):
                return self.ratio(base)[0] ** exponent, self.ring.one
            case Operation("^", (base, Literal(int(exponent)))) if exponent <= _MAX_POWER:
                return self.repeated("*", base, exponent)
            case Operation("^", (base, Operation("negate", (Literal(int(exponent)),)))) if exponent <= _MAX_POWER:
                return self.repeated("/", base, exponent)
        if node not in self.unknowns:
            self.unknowns[node] = self.unknown(node)
        return self.unknowns[node], self.ring.one

    def unknown(self, node: Node) -> Any:
        if not (isinstance(node, Call) and len(node.operands) == 1):
            return self.new_unknown(is_real=isinstance(node, Name))
        argument = self.ratio(node.operands[0])
        for function, known, unknown in self.calls:
            if function == node.function and self.equal(known, argument):
                return unknown
        unknown = self.new_unknown(is_real=node.function == "exp")
        self.calls.append((node.function, argument, unknown))
        return unknown

    def new_unknown(self, is_real: bool) -> Any:
        if len(self.unknowns) >= _MAX_UNKNOWNS or not (self.takes_functions or is_real):
            raise _Undecided
        return self.ring.gens[len(self.unknowns)]

    def equal(self, left: Ratio, right: Ratio) -> bool:
        return bool(self.times(left[0], right[1]) == self.times(right[0], left[1]))

    def repeated(self, operator: str, base: Node, count: int) -> Ratio:
        factor, result = self.ratio(base), (self.ring.one, self.ring.one)
        for _ in range(count):
            result = self.combine(result, operator, factor)
        return result

    def combine(self, left: Ratio, operator: str, right: Ratio) -> Ratio:
        (a, b), (c, d) = left, right
        if operator == "*":
            return self.times(a, c), self.times(b, d)
        if operator == "/":
            if not c:
                raise _Undecided
            return self.times(a, d), self.times(b, c)
        if operator == "-":
            c = -c
        return (a + c, b) if b == d else (self.times(a, d) + self.times(c, b), self.times(b, d))
