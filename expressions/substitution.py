"""Put a variant's givens into an author's formula, leaving its symbols."""

from collections.abc import Collection
from dataclasses import replace

from expressions.evaluation import evaluate, prepare
from expressions.notation.names import FUNCTION_NAMES
from expressions.numbers import as_fraction, exact
from expressions.tree import Call, Chain, Literal, Name, Node, Operation
from expressions.values import Scope, number, truth


def substitute(node: Node, symbols: Collection[str], scope: Scope) -> Node:
    """Arithmetic is kept as it is written, so that sqrt(n) stays exact. Anything else is worked out."""
    if isinstance(node, Literal) or (isinstance(node, Name) and (node.name in symbols or node.name not in scope)):
        return node
    if isinstance(node, Operation) and node.operator == "if":
        condition, then, otherwise = node.operands
        return substitute(then if truth(evaluate(prepare(condition), scope)) else otherwise, symbols, scope)
    if (
        (isinstance(node, Chain) and set(node.operators) <= set("+-*/"))
        or (isinstance(node, Operation) and node.operator in ("negate", "^"))
        or (isinstance(node, Call) and node.function in FUNCTION_NAMES)
    ):
        return replace(node, operands=tuple(substitute(operand, symbols, scope) for operand in node.operands))
    return Literal(as_fraction(exact(number(evaluate(prepare(node), scope)))))
