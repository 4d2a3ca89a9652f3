"""The tree that every notation is read into."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Literal:
    value: int | Fraction | bool | str


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    position: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied from the left. A long sum is wide, so the tree stays shallow."""

    operators: tuple[str, ...]
    operands: tuple[Node, ...]
    position: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Operation:
    """`negate`, `not`, `^`, `list`, `index` (subject, indices) or `if` (condition, then, otherwise)."""

    operator: str
    operands: tuple[Node, ...]
    position: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Call:
    """The last `len(keywords)` operands are passed by those names."""

    function: str
    operands: tuple[Node, ...]
    keywords: tuple[str, ...] = ()
    position: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Comprehension:
    """`[element for variable in source if condition]`; the operands are source, element and condition."""

    variable: str
    operands: tuple[Node, ...]
    position: int = field(default=0, compare=False)


Node = Literal | Name | Chain | Operation | Call | Comprehension


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, Literal | Name):
            waiting.extend(reversed(node.operands))


def free_names(node: Node) -> Iterator[Name]:
    if isinstance(node, Name):
        yield node
    elif isinstance(node, Comprehension):
        source, *inner = node.operands
        yield from free_names(source)
        yield from (name for part in inner for name in free_names(part) if name.name != node.variable)
    elif not isinstance(node, Literal):
        for operand in node.operands:
            yield from free_names(operand)


def is_sum(node: Node) -> bool:
    return isinstance(node, Chain) and node.operators[0] in ("+", "-")


def negative(node: Node) -> Node:
    return Operation("negate", (node,))


def power(base: Node, exponent: Node) -> Node:
    return Operation("^", (base, exponent))


def binary(left: Node, operator: str, right: Node) -> Node:
    return Chain((operator,), (left, right))
