"""An author's expression: parsed once, then worked out for any number of variants."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from expressions.authors import read_expression
from expressions.errors import unknown
from expressions.evaluation import CONSTANTS, FUNCTIONS, evaluate, prepare
from expressions.shortcut import Shortcut, is_plain_arithmetic, shortcut
from expressions.tree import Call, Node, free_names, walk
from expressions.values import Functions, Scope, Step


@dataclass(frozen=True)
class Expression:
    source: str
    tree: Node
    names: frozenset[str]
    functions: frozenset[str]
    step: Step = field(compare=False, repr=False)
    shortcut: Shortcut | None = field(compare=False, repr=False)

    def evaluate(self, scope: Scope, functions: Functions | None = None) -> Any:
        if self.shortcut and (value := self.shortcut(scope)) is not None:
            return value
        return evaluate(self.step, scope, functions)

    def check(self, names: Collection[str], functions: Collection[str] = ()) -> None:
        """Refuse a name or function that will not be there, even in a branch that is seldom taken."""
        for name in free_names(self.tree):
            if name.name not in names and name.name not in CONSTANTS:
                raise unknown("name", name.name, names, name.position)
        for node in walk(self.tree):
            if isinstance(node, Call) and node.function not in functions and node.function not in FUNCTIONS:
                raise unknown("function", node.function, [*functions, *FUNCTIONS], node.position)


@lru_cache(maxsize=4096)
def parse(source: str) -> Expression:
    tree = read_expression(source)
    names = frozenset(name.name for name in free_names(tree))
    functions = frozenset(node.function for node in walk(tree) if isinstance(node, Call))
    quick = shortcut(tree) if is_plain_arithmetic(tree) else None
    return Expression(source, tree, names, functions, prepare(tree, shortcuts=not quick), quick)
