"""Authors' expressions: the shared arithmetic, with logic, text, lists, records and calls. Nothing is implicit."""

import re

from expressions.errors import ExpressionError, quoted
from expressions.grammar import Grammar, Token, check_length
from expressions.numbers import from_digits
from expressions.tree import Call, Comprehension, Literal, Name, Node, Operation

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
           |(?P<name>[^\W\d]\w*)
           |(?P<text>"[^"]*"|'[^']*')
           |(?P<sign>\*\*|//|%\*%|%%|[<>=!]=|[-+*/^%@<>=()\[\],.])
           |(?P<other>\S))""",
    re.VERBOSE,
)
_SYNONYMS = {"**": "^", "%*%": "@", "%%": "%"}
_KEYWORDS = {"and", "or", "not", "if", "else", "for", "in"}
_TRUTHS = {"true": True, "false": False}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")


def read_expression(source: str) -> Node:
    check_length(source)
    return _AuthorGrammar(_tokens(source)).whole()


def _tokens(source: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(source.rstrip()):
        kind = str(match.lastgroup)
        text, position = match[kind], match.start(kind)
        if kind == "other":
            problem = "A quotation is never closed." if text in "\"'" else f"{quoted(text)} has no meaning here."
            raise ExpressionError(problem, position)
        if kind == "sign" or text in _KEYWORDS:
            kind = _SYNONYMS.get(text, text)
        tokens.append(Token(kind, text, position))
    return [*tokens, Token("end", "", len(source))]


class _AuthorGrammar(Grammar):
    PRODUCT_SIGNS = ("*", "/", "//", "%", "@")

    def expression(self) -> Node:
        value = self.either()
        if self.next.kind != "if":
            return value
        position = self.take().position
        condition = self.either()
        if not self.skip("else"):
            raise ExpressionError("An “if” needs an “else”.", position)
        self.descend()
        otherwise = self.expression()
        self.depth -= 1
        return Operation("if", (condition, value, otherwise), position)

    def either(self) -> Node:
        return self.chain(("or",), lambda: self.chain(("and",), self.denial))

    def denial(self) -> Node:
        position, denied = self.next.position, False
        while self.skip("not"):
            denied = not denied
        node = self.chain(COMPARISONS, self.sum)
        return Operation("not", (node,), position) if denied else node

    def atom(self) -> Node:
        node, depth = self.primary(), self.depth
        while self.next.kind in (".", "["):
            self.descend()
            token = self.take()
            if token.kind == "[":
                node = Operation("index", (node, *self.listed(token, self.expression())), token.position)
            elif self.next.kind == "name":
                node = Operation("index", (node, Literal(self.take().text)), token.position + 1)
            else:
                raise self.unexpected()
        self.depth = depth
        return node

    def primary(self) -> Node:
        if self.next.kind not in ("number", "text", "name", "(", "["):
            raise self.unexpected()
        token = self.take()
        if token.kind == "number":
            return Literal(from_digits(token.text, token.position))
        if token.kind == "text":
            return Literal(token.text[1:-1])
        if token.kind == "[":
            return self.collection(token)
        if token.kind == "(":
            inner = self.expression()
            self.close(token)
            return inner
        if token.text.lower() in _TRUTHS:
            return Literal(_TRUTHS[token.text.lower()])
        return self.call(token) if self.next.kind == "(" else Name(token.text, token.position)

    def listed(self, opener: Token, first: Node) -> tuple[Node, ...]:
        elements = [first]
        while self.skip(",") and self.next.kind != "]":
            elements.append(self.expression())
        self.close(opener)
        return tuple(elements)

    def collection(self, opener: Token) -> Node:
        if self.skip("]"):
            return Operation("list", (), opener.position)
        first = self.expression()
        if not self.skip("for"):
            return Operation("list", self.listed(opener, first), opener.position)
        variable = self.take()
        if variable.kind != "name" or not self.skip("in"):
            raise ExpressionError("Write this as [value for name in list].", variable.position)
        source = self.either()
        condition = self.either() if self.skip("if") else Literal(True)
        self.close(opener)
        return Comprehension(variable.text, (source, first, condition), opener.position)

    def call(self, function: Token) -> Node:
        opener = self.take()
        arguments: list[Node] = []
        keywords: list[str] = []
        while self.next.kind not in (")", "end"):
            if self.next.kind == "name" and self.tokens[self.index + 1].kind == "=":
                keywords.append(self.take().text)
                self.take()
            elif keywords:
                raise ExpressionError("Named arguments must come last.", self.next.position)
            arguments.append(self.expression())
            if not self.skip(","):
                break
        self.close(opener)
        return Call(function.text, tuple(arguments), tuple(keywords), function.position)
