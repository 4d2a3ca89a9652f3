"""Most keys are plain arithmetic on exact numbers. That is worked out in one loop, without a call for each node."""

import operator
from collections.abc import Callable
from itertools import islice
from typing import Any

from expressions.arithmetic import MINUS_WORD, WORD
from expressions.numbers import Rational
from expressions.tree import Chain, Literal, Name, Node, Operation, walk
from expressions.values import EXACT_TYPES, Scope, admit

Shortcut = Callable[[Scope], Any]

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Rational,
    "^": operator.pow,
}
# Only the result's size is checked, so this bounds the size of the steps on the way.
_MOST_NODES = 32


def is_plain_arithmetic(node: Node) -> bool:
    nodes = list(islice(walk(node), _MOST_NODES + 1))
    return 1 < len(nodes) <= _MOST_NODES and all(map(_is_plain, nodes)) and any(isinstance(n, Name) for n in nodes)


def _is_plain(node: Node) -> bool:
    match node:
        case Name() | Operation("negate") | Operation("^", (Name(), Literal(int(2 | 3)))):
            return True
        case Literal(value):
            return not isinstance(value, str)
        case Chain(signs):
            return set(signs) <= set("+-*/")
    return False


def shortcut(tree: Node) -> Shortcut:
    """It gives None for vectors, floats, long results and every fault: only the general way charges and explains."""
    names = [node.name for node in walk(tree) if isinstance(node, Name)]
    literals = [0, *(admit(node.value) for node in walk(tree) if isinstance(node, Literal))]
    program: list[tuple[Callable[[Any, Any], Any], int, int]] = []

    def then(sign: str, left: int, right: int) -> int:
        program.append((_OPERATORS[sign], left, right))
        return len(literals) + len(names) + len(program) - 1

    def place_of(node: Node) -> int:
        """Where the node's value will be, in a list of the literals, the names' values and then each result."""
        if isinstance(node, Literal):
            return literals.index(node.value)
        if isinstance(node, Name):
            return len(literals) + names.index(node.name)
        result, *others = map(place_of, node.operands)
        if not others:
            return then("-", 0, result)
        for sign, other in zip(node.operators if isinstance(node, Chain) else "^", others, strict=True):
            result = then(sign, result, other)
        return result

    place_of(tree)

    def step(scope: Scope) -> Any:
        try:
            values = [*literals, *map(scope.__getitem__, names)]
            if EXACT_TYPES.issuperset(map(type, values)):
                for operation, left, right in program:
                    values.append(operation(values[left], values[right]))
                value = values[-1]
                return value if value.denominator < WORD and MINUS_WORD < value < WORD else None
        except (KeyError, ArithmeticError, TypeError, ValueError):
            pass
        return None

    return step
