"""The arithmetic that every notation shares: precedence, signs, powers, brackets and the limits.

    sum     = product (("+" | "-") product)*
    product = signed (("*" | "/") signed)*
    signed  = ("+" | "-")* atom ("^" signed)?

`authors.py` adds logic, lists and records to it; `notation/` adds the ways in which students write mathematics.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from typing import NamedTuple

from expressions.errors import ExpressionError, quoted
from expressions.tree import Chain, Node, Operation

MAX_LENGTH = 2000
MAX_DEPTH = 50
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Token(NamedTuple):
    """`kind` is `number`, `name`, `text`, `function`, `end`, or the sign itself. `gap` is the white space before it."""

    kind: str
    text: str
    position: int
    gap: str = ""


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"This has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")


class Grammar(ABC):
    PRODUCT_SIGNS: Container[str] = ("*", "/")

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = 0
        self.next = tokens[0]
        self.depth = -1

    @abstractmethod
    def atom(self) -> Node: ...

    def expression(self) -> Node:
        return self.sum()

    def whole(self) -> Node:
        tree = self.expression()
        if self.next.kind != "end":
            raise self.unexpected()
        return tree

    def take(self) -> Token:
        token = self.next
        if token.kind != "end":
            self.index += 1
            self.next = self.tokens[self.index]
        return token

    def skip(self, kind: str) -> bool:
        found = self.next.kind == kind
        if found:
            self.take()
        return found

    def chain(self, signs: Container[str], operand: Callable[[], Node]) -> Node:
        first = operand()
        if self.next.kind not in signs:
            return first
        position, operators, operands = self.next.position, [], [first]
        while self.next.kind in signs:
            operators.append(self.take().kind)
            operands.append(operand())
        return Chain(tuple(operators), tuple(operands), position)

    def sum(self) -> Node:
        return self.chain(("+", "-"), self.product)

    def product(self) -> Node:
        return self.chain(self.PRODUCT_SIGNS, self.signed)

    def signed(self) -> Node:
        self.descend()
        position, negated = self.next.position, False
        while self.next.kind in ("+", "-"):
            negated ^= self.take().kind == "-"
        node = self.atom()
        if self.next.kind == "^":
            node = self.raised(node)
        self.depth -= 1
        return Operation("negate", (node,), position) if negated else node

    def raised(self, base: Node) -> Node:
        position = self.take().position
        return Operation("^", (base, self.signed()), position)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ExpressionError(f"This is nested too deeply: the limit is {MAX_DEPTH} levels.", self.next.position)

    def close(self, opener: Token) -> None:
        if self.skip(CLOSERS[opener.kind]):
            return
        if self.next.kind == "end":
            raise ExpressionError(f"A bracket {quoted(opener.text)} is never closed.", opener.position)
        if self.next.kind in CLOSERS.values():
            message = f"A bracket opens with {quoted(opener.text)} but closes with {quoted(self.next.text)}."
            raise ExpressionError(message, self.next.position)
        raise self.unexpected()

    def unexpected(self) -> ExpressionError:
        token = self.next
        before = self.tokens[self.index - 1] if self.index else None
        if before is None:
            message = (
                "There is nothing to read." if token.kind == "end" else f"It cannot start with {quoted(token.text)}."
            )
        elif token.kind in CLOSERS.values() and self.depth < 0:
            message = f"A bracket {quoted(token.text)} is closed but never opened."
        elif token.kind == "end" or token.kind in CLOSERS.values():
            message = f"Something is missing after {quoted(before.text)}."
        else:
            message = f"{quoted(token.text)} cannot follow {quoted(before.text)}."
        return ExpressionError(message, token.position)
