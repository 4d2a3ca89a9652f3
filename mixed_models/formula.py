"""Reads lme4 formulas. The operators and their precedence are those of R's `?formula`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from mixed_models.calls import read_variable
from mixed_models.errors import FormulaError
from mixed_models.model import Model, RandomTerm, Terms, quote
from mixed_models.tokens import Token, spell, split, tokenise
from mixed_models.variables import Factor, Lookup, Variable

MAX_TERMS = 256
MAX_RANDOM_TERMS = 12
# The pairs of terms that one product may multiply, most of which may turn out to be repeats.
_MAX_PAIRS = 1_024

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%in%": 3, ":": 4, "^": 5}

_Term = frozenset[int]


@lru_cache(maxsize=512)
def parse_formula(text: str) -> Model:
    sides = split(tokenise(text), "~")
    if len(sides) != 2:
        raise FormulaError("A formula has one '~', with the response before it, as in y ~ x + (1 | group).")
    left, right = sides
    if not left:
        raise FormulaError("The response is missing before '~'.", 0)
    if not right:
        raise FormulaError("Nothing follows '~'. For a model with only an intercept, write 1.", len(text))
    response = read_variable(left)
    reader = _Reader()
    total = reader.read(right)
    if len(total.random) > MAX_RANDOM_TERMS:
        raise FormulaError(f"A formula may have at most {MAX_RANDOM_TERMS} random terms.")
    model = Model(response, reader.ordered(total), total.random, total.offsets)
    if response in model.predictors:
        raise FormulaError(f"The response '{response.label}' is also among the predictors.")
    return model


def parse_terms(text: str) -> Terms:
    """A right-hand side without random terms, such as `~ 1 + time`."""
    tokens = tokenise(text)
    return _plain_terms(tokens[1:] if tokens and tokens[0].is_sign("~") else tokens)


@dataclass(frozen=True)
class _Sum:
    """Part of a right-hand side. `intercept` is None where the part says nothing about it."""

    terms: tuple[_Term, ...] = ()
    intercept: bool | None = None
    random: tuple[RandomTerm, ...] = ()
    offsets: tuple[Variable, ...] = ()


class _Reader:
    """Expands one right-hand side. A term is a set of variables, numbered as they first appear."""

    def __init__(self) -> None:
        self.variables: dict[Variable, int] = {}

    def ordered(self, total: _Sum) -> Terms:
        variables = list(self.variables)
        terms = (tuple(variables[number] for number in sorted(term)) for term in sorted(total.terms, key=len))
        return Terms(total.intercept is not False, tuple(terms))

    def read(self, tokens: Sequence[Token]) -> _Sum:
        if not tokens:
            raise FormulaError("A term is missing.")
        waiting = list(reversed(tokens))
        return self._operations(waiting, 1)

    def _operations(self, waiting: list[Token], least: int) -> _Sum:
        left = _Sum() if least == 1 and waiting[-1].is_sign("+", "-") else self._operand(waiting.pop())
        while waiting:
            sign = waiting[-1]
            if not sign.is_sign(*_PRECEDENCE):
                raise _unexpected(sign)
            if _PRECEDENCE[sign.text] < least:
                break
            waiting.pop()
            while sign.is_sign("+") and waiting and waiting[-1].is_sign("+", "-"):
                sign = waiting.pop()
            if not waiting:
                raise FormulaError(f"A term is missing after '{sign.text}'.", sign.position)
            if sign.text == "^":
                left = _power(left, sign, waiting.pop())
                if waiting and waiting[-1].is_sign("^"):
                    raise _unexpected(waiting[-1])
            else:
                left = _combine(left, sign, self._operations(waiting, _PRECEDENCE[sign.text] + 1))
        return left

    def _operand(self, token: Token) -> _Sum:
        if token.kind == "number":
            if float(token.text) not in (0, 1):
                message = f"{token.text} is not a term. Arithmetic goes inside I(), as in I(x - {token.text})."
                raise FormulaError(message, token.position)
            return _Sum(intercept=float(token.text) == 1)
        if token.kind == "brackets":
            if any(inner.is_sign("|", "||") for inner in token.inside):
                return _Sum(random=_random_terms(token))
            return self.read(token.inside)
        if token.kind == "sign":
            raise FormulaError(f"A term is missing before '{token.text}'.", token.position)
        if token.kind == "call" and token.text == "offset":
            return _Sum(offsets=(read_variable(token.inside),))
        number = self.variables.setdefault(read_variable((token,)), len(self.variables))
        return _Sum((frozenset({number}),))


def _unexpected(token: Token) -> FormulaError:
    if token.is_sign("|", "||"):
        return FormulaError("A random term needs its own brackets, as in (1 | group).", token.position)
    if token.kind == "sign":
        return FormulaError(f"'{token.text}' cannot join the terms of a formula.", token.position)
    return FormulaError(f"A '+' is missing before '{spell((token,))}'.", token.position)


def _distinct(*parts: Iterable[_Term]) -> tuple[_Term, ...]:
    terms = tuple(dict.fromkeys(term for part in parts for term in part))
    if len(terms) > MAX_TERMS:
        raise FormulaError(f"A formula may expand to at most {MAX_TERMS} terms.")
    return terms


def _products(left: Sequence[_Term], right: Sequence[_Term]) -> list[_Term]:
    if len(left) * len(right) > _MAX_PAIRS:
        raise FormulaError(f"A formula may multiply at most {_MAX_PAIRS:,} pairs of terms at a time.")
    return [first | second for first in left for second in right]


def _require_plain(part: _Sum, sign: Token) -> None:
    if part.random or part.offsets:
        raise FormulaError(f"A random term or an offset can only be added, not used with '{sign.text}'.", sign.position)


def _combine(left: _Sum, sign: Token, right: _Sum) -> _Sum:
    intercept = left.intercept if right.intercept is None else right.intercept != (sign.text == "-")
    if sign.text == "+":
        random = tuple(dict.fromkeys(left.random + right.random))
        return _Sum(_distinct(left.terms, right.terms), intercept, random, left.offsets + right.offsets)
    _require_plain(right, sign)
    if sign.text == "-":
        return replace(left, terms=tuple(term for term in left.terms if term not in right.terms), intercept=intercept)
    _require_plain(left, sign)
    if not left.terms or not right.terms:
        raise FormulaError(f"'{sign.text}' needs a variable on each side. Arithmetic goes inside I().", sign.position)
    if sign.text == ":":
        return _Sum(_distinct(_products(left.terms, right.terms)), intercept)
    if sign.text == "*":
        return _Sum(_distinct(left.terms, right.terms, _products(left.terms, right.terms)), intercept)
    if sign.text == "/":
        return _Sum(_distinct(left.terms, (term.union(*left.terms) for term in right.terms)), intercept)
    return _Sum(_distinct(term.union(*right.terms) for term in left.terms), intercept)


def _power(base: _Sum, sign: Token, exponent: Token) -> _Sum:
    _require_plain(base, sign)
    if exponent.kind != "number" or float(exponent.text) < 1 or not float(exponent.text).is_integer():
        raise FormulaError("Outside I(), '^' takes a whole number: the highest order of interaction.", sign.position)
    terms = base.terms
    for _ in range(min(int(float(exponent.text)), MAX_TERMS) - 1):
        longer = _distinct(_products(base.terms, terms))
        if len(longer) == len(terms):
            break
        terms = longer
    return replace(base, terms=terms)


def _plain_terms(tokens: Sequence[Token]) -> Terms:
    reader = _Reader()
    total = reader.read(tokens)
    if total.random or total.offsets:
        raise FormulaError("Random effects cannot hold another random term or an offset.", tokens[0].position)
    return reader.ordered(total)


def _random_terms(brackets: Token) -> tuple[RandomTerm, ...]:
    sides = split(brackets.inside, "|", "||")
    if len(sides) != 2:
        raise FormulaError("A random term has one bar, as in (1 | group).", brackets.position)
    if not sides[0]:
        raise FormulaError("The effects are missing before the bar. For an intercept, write 1.", brackets.position)
    effects = _plain_terms(sides[0])
    if not effects.intercept and not effects.terms:
        raise FormulaError("A random term needs an intercept or a slope.", brackets.position)
    correlated = brackets.inside[len(sides[0])].text == "|" or effects.intercept + len(effects.terms) == 1
    terms: list[RandomTerm] = []
    for level in _nesting(sides[1]):
        group, spelling = _crossing(level, brackets.position), ""
        if terms:
            outer = terms[-1]
            if len(outer.group) > 1:
                spelling = f"{':'.join(map(quote, group))}:({outer.name})"
            group = tuple(dict.fromkeys(group + outer.group))
        terms.append(RandomTerm(effects, group, correlated, spelling))
    return tuple(terms)


def _nesting(tokens: Sequence[Token]) -> list[tuple[Token, ...]]:
    """The levels of `a/b/c`, outermost first."""
    levels = []
    for level in split(tokens, "/"):
        levels += _nesting(level[0].inside) if len(level) == 1 and level[0].kind == "brackets" else [level]
    return levels


def _crossing(tokens: Sequence[Token], position: int) -> tuple[str, ...]:
    """The columns of `a:b`."""
    names: list[str] = []
    for part in split(tokens, ":", "%in%"):
        if not part:
            raise FormulaError("The grouping column is missing after the bar.", position)
        if len(part) > 1:
            message = (
                "After the bar comes one column, or columns joined by '/' or ':'. Give other groups their own term."
            )
            raise FormulaError(message, part[1].position)
        if part[0].kind == "brackets":
            names += _crossing(part[0].inside, position)
            continue
        if part[0].kind == "call" and part[0].text == "interaction":
            names += (name for run in split(part[0].inside, ",") for name in _crossing(run, position))
            continue
        variable = read_variable(part) if part[0].kind in ("name", "call") else None
        column = variable.source if isinstance(variable, Factor) else variable
        if not isinstance(column, Lookup):
            raise FormulaError(f"'{spell(part)}' is not a grouping column.", part[0].position)
        names.append(column.name)
    return tuple(dict.fromkeys(names))
