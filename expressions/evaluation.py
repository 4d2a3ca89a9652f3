"""Work out a tree against a scope, in a bounded number of steps. A tree is first turned into closures, once."""

import math
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import partial, reduce
from itertools import pairwise, repeat
from typing import Any

from expressions import arithmetic, distributions, matrices, vectors
from expressions.arithmetic import OPERATORS
from expressions.authors import COMPARISONS
from expressions.errors import ExpressionError, unknown
from expressions.shortcut import is_plain_arithmetic, shortcut
from expressions.tree import Call, Chain, Comprehension, Literal, Name, Node, Operation, walk
from expressions.values import (
    MAX_STEPS,
    NUMBER_TYPES,
    SCALAR_TYPES,
    Functions,
    Scope,
    Step,
    admit,
    elementwise,
    flatten,
    number,
    spend,
    steps_left,
    truth,
)

CONSTANTS = {"pi": math.pi, "e": math.e}


def _on_each_number(function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*arguments: Any, **named: Any) -> Any:
        if not named and NUMBER_TYPES.issuperset(map(type, arguments)):
            return function(*arguments)
        first, *others = arguments or [None]
        if not named and type(first) is list and NUMBER_TYPES.issuperset(map(type, first + others)):
            spend(2 * len(first))
            return list(map(function, first, *map(repeat, others)))

        def on_numbers(*values: Any) -> Any:
            numbers = list(map(number, values))
            return function(*numbers[: len(arguments)], **dict(zip(named, numbers[len(arguments) :], strict=True)))

        return elementwise(on_numbers, *arguments, *named.values())

    return apply


def _is_in(value: Any, collection: Any) -> Any:
    return elementwise(set(collection if isinstance(collection, Mapping) else flatten(collection)).__contains__, value)


FUNCTIONS: Functions = {
    **{name: _on_each_number(f) for name, f in (arithmetic.FUNCTIONS | distributions.FUNCTIONS).items()},
    **vectors.FUNCTIONS,
    **matrices.FUNCTIONS,
}
_OPERATORS = OPERATORS | {"@": matrices.matrix_product, "in": _is_in}
_OPERATIONS: Functions = {
    "^": arithmetic.raise_to,
    "negate": arithmetic.negate,
    "not": partial(elementwise, lambda value: not truth(value)),
    "index": vectors.index,
    "list": lambda *values: list(values),
}
_FAULTS = (ZeroDivisionError, OverflowError, TypeError, ValueError)


def evaluate(step: Step, scope: Scope, functions: Functions | None = None) -> Any:
    # A caller's function or lazy record may evaluate expressions of its own, each with a fresh allowance.
    allowance = steps_left.set([MAX_STEPS])
    try:
        return step(scope, functions or {})
    finally:
        steps_left.reset(allowance)


def prepare(node: Node, *, shortcuts: bool = True) -> Step:
    if shortcuts and is_plain_arithmetic(node):
        quick, general = shortcut(node), prepare(node, shortcuts=False)
        return lambda scope, functions: general(scope, functions) if (value := quick(scope)) is None else value
    if isinstance(node, Literal):
        value = admit(node.value)
        return lambda scope, functions: value
    if isinstance(node, Name):
        return _name(node)
    # What a comprehension repeats must be charged for step by step.
    shortcuts = shortcuts and not isinstance(node, Comprehension)
    operands = [prepare(operand, shortcuts=shortcuts) for operand in node.operands]
    if isinstance(node, Chain):
        if len(operands) == 2 and node.operators[0] not in ("and", "or"):
            return _binary(node, _OPERATORS[node.operators[0]], *operands)
        return _comparisons(node, operands) if node.operators[0] in COMPARISONS else _chain(node, operands)
    if isinstance(node, Operation) and len(operands) == 2:
        return _binary(node, _OPERATIONS[node.operator], *operands)
    if isinstance(node, Call):
        return _call(node, operands)
    return _operation(node, operands) if isinstance(node, Operation) else _comprehension(node, operands)


def _explained(
    error: Exception, node: Name | Chain | Call | Operation | Comprehension, functions: Functions
) -> ExpressionError:
    """The innermost node that fails gives the place."""
    if isinstance(error, ExpressionError):
        return ExpressionError(error.message, node.position if error.position is None else error.position)
    if isinstance(error, ZeroDivisionError):
        return ExpressionError("This divides by zero.", node.position)
    if isinstance(error, OverflowError):
        return ExpressionError("The result is too large.", node.position)
    if isinstance(node, Name) or (isinstance(node, Call) and node.function in functions):
        return ExpressionError(str(error), node.position)
    subject = f"{node.function}()" if isinstance(node, Call) else "This"
    problem = "has no real value here" if isinstance(error, ValueError) else "cannot take these arguments"
    return ExpressionError(f"{subject} {problem}.", node.position)


def _name(node: Name) -> Step:
    name = node.name

    def step(scope: Scope, functions: Functions) -> Any:
        try:
            value = scope[name]
            return value if type(value) in SCALAR_TYPES else admit(value)
        except KeyError:
            if name in CONSTANTS:
                return CONSTANTS[name]
            raise unknown("name", name, scope, node.position) from None
        except _FAULTS as error:
            raise _explained(error, node, functions) from error

    return step


def _binary(node: Chain | Operation, operator: Callable[[Any, Any], Any], left: Step, right: Step) -> Step:
    def step(scope: Scope, functions: Functions) -> Any:
        try:
            return operator(left(scope, functions), right(scope, functions))
        except _FAULTS as error:
            raise _explained(error, node, functions) from error

    return step


def _chain(node: Chain, operands: list[Step]) -> Step:
    first = operands[0]
    links = [(_OPERATORS[sign], right) for sign, right in zip(node.operators, operands[1:], strict=True)]
    settled_by = {"and": False, "or": True}.get(node.operators[0])

    def step(scope: Scope, functions: Functions) -> Any:
        try:
            value = first(scope, functions)
            for operator, operand in links:
                if value is settled_by:
                    break
                value = operator(value, operand(scope, functions))
        except _FAULTS as error:
            raise _explained(error, node, functions) from error
        return value

    return step


def _comparisons(node: Chain, operands: list[Step]) -> Step:
    def step(scope: Scope, functions: Functions) -> Any:
        try:
            values = [operand(scope, functions) for operand in operands]
            holds = [_OPERATORS[sign](*pair) for sign, pair in zip(node.operators, pairwise(values), strict=True)]
            result = reduce(OPERATORS["and"], holds)
        except _FAULTS as error:
            raise _explained(error, node, functions) from error
        return result

    return step


def _call(node: Call, operands: list[Step]) -> Step:
    name, unnamed = node.function, len(operands) - len(node.keywords)

    def step(scope: Scope, functions: Functions) -> Any:
        function = functions.get(name) or FUNCTIONS.get(name)
        if function is None:
            raise unknown("function", name, [*functions, *FUNCTIONS], node.position)
        try:
            values = [operand(scope, functions) for operand in operands]
            if node.keywords:
                result = function(*values[:unnamed], **dict(zip(node.keywords, values[unnamed:], strict=True)))
            else:
                result = function(*values)
            return admit(result) if name in functions else result
        except _FAULTS as error:
            raise _explained(error, node, functions) from error

    return step


def _operation(node: Operation, operands: list[Step]) -> Step:
    operation = _OPERATIONS.get(node.operator)

    def step(scope: Scope, functions: Functions) -> Any:
        try:
            if operation:
                return operation(*[operand(scope, functions) for operand in operands])
            condition, then, otherwise = operands
            return (then if truth(condition(scope, functions)) else otherwise)(scope, functions)
        except _FAULTS as error:
            raise _explained(error, node, functions) from error

    return step


def _comprehension(node: Comprehension, operands: list[Step]) -> Step:
    source, element, condition = operands
    size = sum(1 for _ in walk(node))

    def step(scope: Scope, functions: Functions) -> list[Any]:
        try:
            members = source(scope, functions)
            if not isinstance(members, list):
                members = flatten(members)
            spend(2 * len(members) * size)
            bound: dict[str, Any] = {}
            inner = ChainMap(bound, scope)  # type: ignore[arg-type]  # Only the first map is written to.
            values = []
            for member in members:
                bound[node.variable] = member
                if truth(condition(inner, functions)):
                    values.append(element(inner, functions))
        except _FAULTS as error:
            raise _explained(error, node, functions) from error
        return values

    return step
