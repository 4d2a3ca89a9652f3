"""The shared arithmetic, with implicit products, bars, fractions and functions written without brackets.

Where readers of mathematics would disagree, as over `a/bc`, it asks for brackets and never guesses.
"""

from collections.abc import Iterable
from functools import lru_cache

from expressions.errors import ExpressionError, quoted
from expressions.grammar import CLOSERS, Grammar, Token, check_length
from expressions.notation.names import FUNCTION_NAMES, Vocabulary, vocabulary
from expressions.notation.tokens import tokenise
from expressions.numbers import from_digits
from expressions.tree import Call, Chain, Literal, Name, Node, binary, negative, power

MAX_FUNCTIONS = 60

_FUNCTIONS = ("function", "√", "\\root", "\\logbase")
_OPERANDS = frozenset({"number", "name", "\\frac", *_FUNCTIONS, *CLOSERS})
_INVERSES = {"logit": "expit", "expit": "logit", "log": "exp", "exp": "log"}
_ONE, _TWO = Literal(1), Literal(2)


def read_formula(text: str, symbols: Iterable[str]) -> tuple[Node, ...]:
    """Each reading of a formula in these symbols. Only a number like `2e-1` gives more than one."""
    check_length(text)
    return _readings(text, tuple(symbols))


@lru_cache(maxsize=64)
def _readings(text: str, symbols: tuple[str, ...]) -> tuple[Node, ...]:
    """One text is read several times in a row: as a key, for its preview, and to be judged."""
    names = vocabulary(symbols)
    first, *others = tokenise(text, names)
    readings = [_FormulaGrammar(first, names).whole()]
    for tokens in others:
        try:
            readings.append(_FormulaGrammar(tokens, names).whole())
        except ExpressionError:
            continue
    return tuple(dict.fromkeys(readings)) if others else tuple(readings)


@lru_cache(maxsize=4096)
def read_key(text: str, symbols: tuple[str, ...]) -> Node:
    """A key's formula, which is read again for every answer to it."""
    return read_formula(text, symbols)[0]


class _FormulaGrammar(Grammar):
    def __init__(self, tokens: list[Token], names: Vocabulary) -> None:
        super().__init__(tokens)
        self.names = names
        self.inside_bars = False
        self.functions = 0

    @property
    def last(self) -> Token:
        return self.tokens[self.index - 1]

    def at_operand(self) -> bool:
        return self.next.kind in _OPERANDS or (self.next.kind == "|" and not self.inside_bars)

    def unexpected(self) -> ExpressionError:
        if self.next.kind == ",":
            return ExpressionError("Give one formula, not several, and write decimals with a point.")
        return super().unexpected()

    def product(self) -> Node:
        operators: list[str] = []
        operands = [self.signed()]
        while self.next.kind in ("*", "/") or self.at_operand():
            if self.next.kind in ("*", "/"):
                operators.append(self.take().kind)
            else:
                self.check_implicit_product(operands, after_division=operators[-1:] == ["/"])
                operators.append("*")
            operands.append(self.signed())
        return Chain(tuple(operators), tuple(operands)) if operators else operands[0]

    def check_implicit_product(self, operands: list[Node], after_division: bool) -> None:
        last, following = self.last, self.next
        if "\n" in following.gap:
            raise ExpressionError("Give one formula, on one line.")
        bracketed = last.kind in (*CLOSERS.values(), "|")
        is_base = last.kind == "name" and self.tokens[self.index + 1].kind == "^"
        if following.kind == "number" and not (bracketed or is_base):
            raise ExpressionError(f"An operator, such as * or ^, is missing before {quoted(following.text)}.")
        if following.kind == "\\frac" and isinstance(operands[-1], Literal) and self.at_fraction_of_numbers():
            raise ExpressionError("A whole number before a fraction could be a sum or a product. Write + or *.")
        coefficient = len(operands) == 2 and all(isinstance(operand, Literal) for operand in operands)
        if after_division and not (following.gap and (bracketed or coefficient)):
            raise ExpressionError("It is unclear how much is under the “/”. Use brackets: a/(b*c) or (a/b)*c.")

    def at_fraction_of_numbers(self) -> bool:
        return [token.kind for token in self.tokens[self.index + 1 : self.index + 7]] == ["{", "number", "}"] * 2

    def raised(self, base: Node) -> Node:
        self.take()
        exponent = self.signed()
        runs_on = self.next.kind == "name" and not self.next.gap and self.next.text != "e"
        if runs_on and (self.last.kind == "name" or (self.last.kind == "number" and base == Name("e"))):
            raise ExpressionError("It is unclear how much is in the power. Use brackets: a^(b*c) or (a^b)*c.")
        if not (isinstance(exponent, Literal) and isinstance(exponent.value, int) and exponent.value < 100):
            self.count_function()
        return power(base, exponent)

    def count_function(self) -> None:
        self.functions += 1
        if self.functions > MAX_FUNCTIONS:
            raise ExpressionError(f"This has too many functions, fractions and powers: the limit is {MAX_FUNCTIONS}.")

    def atom(self) -> Node:
        if self.next.kind not in _OPERANDS and self.next.kind != "|":
            raise self.unexpected()
        token = self.take()
        if token.kind == "number":
            return Literal(from_digits(token.text))
        if token.kind == "name":
            return self.symbol(token)
        if token.kind in CLOSERS:
            return self.group(token)[0]
        self.count_function()
        if token.kind == "\\frac":
            return binary(self.fraction_part("numerator"), "/", self.fraction_part("denominator"))
        return self.bars() if token.kind == "|" else self.function(token)

    def symbol(self, token: Token) -> Node:
        meaning = self.names.meanings[token.text]
        if not isinstance(meaning, Call) or self.next.kind != "^":
            return meaning
        # The question's symbol is the variance tau2, so tau is its root and tau^2 is the symbol itself.
        raised = self.raised(meaning)
        return meaning.operands[0] if raised == power(meaning, _TWO) else raised

    def group(self, opener: Token, commas: bool = False) -> list[Node]:
        outer, self.inside_bars = self.inside_bars, False
        inner = [self.sum()]
        if self.skip("\\over"):
            inner = [binary(inner[0], "/", self.sum())]
        while commas and self.skip(","):
            inner.append(self.sum())
        self.close(opener)
        self.inside_bars = outer
        return inner

    def bars(self) -> Node:
        outer, self.inside_bars = self.inside_bars, True
        inner = self.sum()
        if not self.skip("|"):
            raise ExpressionError("An absolute value opens with “|” but is never closed.")
        self.inside_bars = outer
        return Call("abs", (inner,))

    def fraction_part(self, part: str) -> Node:
        if self.next.kind in CLOSERS:
            return self.group(self.take())[0]
        if self.next.kind in ("name", "number"):
            return self.atom()
        raise ExpressionError(f"A fraction has no {part}. Write \\frac{{a}}{{b}}.")

    def function(self, token: Token) -> Node:
        if token.kind in ("\\root", "\\logbase"):
            index = self.fraction_part("index")
            return _applied("root" if token.kind == "\\root" else "log", [*self.arguments(token), index])
        name = "sqrt" if token.kind == "√" else FUNCTION_NAMES[token.text]
        if not self.skip("^"):
            return _applied(name, self.arguments(token))
        exponent = self.signed()
        if exponent == negative(_ONE) and name in _INVERSES:
            return _applied(_INVERSES[name], self.arguments(token))
        if name == "exp" or not isinstance(exponent, Literal):
            raise ExpressionError(f"Write {token.text}(…) with its argument in brackets, and any power after them.")
        return power(_applied(name, self.arguments(token)), exponent)

    def arguments(self, function: Token) -> list[Node]:
        if self.next.kind in CLOSERS:
            return self.group(self.take(), commas=True)
        argument = self.signed()
        divided = function.kind not in ("√", "\\root") and self.next.kind == "/"
        if (self.at_operand() and self.next.kind not in _FUNCTIONS) or (
            divided and self.tokens[self.index + 1].kind != "function"
        ):
            raise ExpressionError(f"It is unclear how much {quoted(function.text)} applies to. Use brackets.")
        return [argument]


def _applied(name: str, arguments: list[Node]) -> Node:
    match name, arguments:
        case "pow", [base, exponent]:
            return power(base, exponent)
        case "root", [_, Literal(value=int(degree))] if 1 < degree < 100:
            return Call("root", tuple(arguments))
        case "pow" | "root", _:
            raise ExpressionError(f"Write {name}(x, n), or use ^.")
        case "log", [_, _]:
            return Call("log", tuple(arguments))
        case "log10" | "log2", [x]:
            return Call("log", (x, Literal(int(name[3:]))))
        case "log1p", [x]:
            return Call("log", (binary(_ONE, "+", x),))
        case "expm1", [x]:
            return binary(Call("exp", (x,)), "-", _ONE)
        case _, [x]:
            return Call(name, (x,))
    raise ExpressionError(f"{name}() takes one argument.")
