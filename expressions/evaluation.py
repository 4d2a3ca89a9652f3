"""Work out a tree against a scope, in a bounded number of steps."""

import math
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from expressions import arithmetic, distributions, matrices, vectors
from expressions.arithmetic import OPERATORS
from expressions.authors import COMPARISONS
from expressions.errors import ExpressionError, unknown
from expressions.tree import Call, Chain, Comprehension, Literal, Name, Node, Operation, walk
from expressions.values import MAX_STEPS, admit, elementwise, flatten, number, spend, steps_left, truth

Scope = Mapping[str, Any]
Functions = Mapping[str, Callable[..., Any]]

CONSTANTS = {"pi": math.pi, "e": math.e}


def _on_each_number(function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
    def on_numbers(*values: Any) -> Any:
        numbers = [number(value) for value in values]
        return function(*numbers[: len(arguments)], **dict(zip(named, numbers[len(arguments) :], strict=True)))

    return elementwise(on_numbers, *arguments, *named.values())


FUNCTIONS: Functions = {
    **{name: partial(_on_each_number, f) for name, f in (arithmetic.FUNCTIONS | distributions.FUNCTIONS).items()},
    **vectors.FUNCTIONS,
    **matrices.FUNCTIONS,
}


def evaluate(tree: Node, scope: Scope, functions: Functions | None = None) -> Any:
    # A caller's function or lazy record may evaluate expressions of its own, each with a fresh allowance.
    allowance = steps_left.set([MAX_STEPS])
    try:
        return _value(tree, scope, functions or {})
    finally:
        steps_left.reset(allowance)


def _value(node: Node, scope: Scope, functions: Functions) -> Any:
    if isinstance(node, Literal):
        return node.value
    try:
        if isinstance(node, Name):
            return _look_up(node.name, scope)
        if isinstance(node, Chain):
            return _chain(node, scope, functions)
        if isinstance(node, Call):
            return _call(node, scope, functions)
        if isinstance(node, Operation):
            return _operation(node, scope, functions)
        return _comprehension(node, scope, functions)
    except ExpressionError as error:
        if error.position is None:
            error.position = node.position
        raise
    except ZeroDivisionError:
        raise ExpressionError("This divides by zero.", node.position) from None
    except OverflowError:
        raise ExpressionError("The result is too large.", node.position) from None
    except (TypeError, ValueError) as error:
        if isinstance(node, Name) or (isinstance(node, Call) and node.function in functions):
            raise ExpressionError(str(error), node.position) from error
        subject = f"{node.function}()" if isinstance(node, Call) else "This"
        problem = "has no real value here" if isinstance(error, ValueError) else "cannot take these arguments"
        raise ExpressionError(f"{subject} {problem}.", node.position) from error


def _look_up(name: str, scope: Scope) -> Any:
    try:
        value = scope[name]
    except KeyError:
        if name in CONSTANTS:
            return CONSTANTS[name]
        raise unknown("name", name, scope) from None
    return admit(value)


def _chain(node: Chain, scope: Scope, functions: Functions) -> Any:
    if node.operators[0] in COMPARISONS:
        return _comparisons(node, scope, functions)
    value = _value(node.operands[0], scope, functions)
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        if (operator == "and" and value is False) or (operator == "or" and value is True):
            return value
        right = _value(operand, scope, functions)
        if operator == "@":
            value = matrices.matrix_product(value, right)
        elif type(value) is list or type(right) is list:
            value = elementwise(OPERATORS[operator], value, right)
        else:
            value = OPERATORS[operator](value, right)
    return value


def _comparisons(node: Chain, scope: Scope, functions: Functions) -> Any:
    values = [_value(operand, scope, functions) for operand in node.operands]
    result: Any = True
    for operator, left, right in zip(node.operators, values, values[1:], strict=False):
        if operator == "in":
            members = set(right if isinstance(right, Mapping) else flatten(right))
            holds = elementwise(members.__contains__, left)
        else:
            holds = elementwise(OPERATORS[operator], left, right)
        result = elementwise(OPERATORS["and"], result, holds)
    return result


def _call(node: Call, scope: Scope, functions: Functions) -> Any:
    function = functions.get(node.function) or FUNCTIONS.get(node.function)
    if function is None:
        raise unknown("function", node.function, [*functions, *FUNCTIONS])
    values = [_value(operand, scope, functions) for operand in node.operands]
    unnamed = len(values) - len(node.keywords)
    result = function(*values[:unnamed], **dict(zip(node.keywords, values[unnamed:], strict=True)))
    return admit(result) if node.function in functions else result


def _operation(node: Operation, scope: Scope, functions: Functions) -> Any:
    if node.operator == "if":
        condition, then, otherwise = node.operands
        return _value(then if truth(_value(condition, scope, functions)) else otherwise, scope, functions)
    values = [_value(operand, scope, functions) for operand in node.operands]
    match node.operator:
        case "^":
            return elementwise(arithmetic.raise_to, *values)
        case "negate":
            return elementwise(lambda value: -number(value), *values)
        case "not":
            return elementwise(lambda value: not truth(value), *values)
        case "index":
            return vectors.index(*values)
    return values


def _comprehension(node: Comprehension, scope: Scope, functions: Functions) -> list[Any]:
    source, element, condition = node.operands
    members = _value(source, scope, functions)
    if not isinstance(members, list):
        members = flatten(members)
    spend(2 * len(members) * sum(1 for _ in walk(node)))
    bound: dict[str, Any] = {}
    inner = ChainMap(bound, scope)  # type: ignore[arg-type]  # Only the first map is written to.
    values = []
    for member in members:
        bound[node.variable] = member
        if truth(_value(condition, inner, functions)):
            values.append(_value(element, inner, functions))
    return values
