"""A formula: right if it equals the key wherever the key is real, and has the form that was asked for."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import field_validator, model_validator

from answers.key import Box, Key, Mistake, Reading, Samples, UnusableKey, blame
from answers.verdict import Unreadable, Verdict
from expressions import ExpressionError, parse, tree
from expressions.domains import Domain
from expressions.notation.reader import read_formula, read_key
from expressions.printing import to_latex, to_text
from expressions.substitution import substitute
from expressions.tree import Call, Chain, Node, Operation, free_names, is_sum, walk

if TYPE_CHECKING:
    from expressions.equality import Difference, Reference


def formula_text(source: str, symbols: Collection[str], scope: Mapping[str, Any]) -> str:
    """An author's formula with a variant's givens put in, ready to be a key's value."""
    return to_text(substitute(parse(source).tree, symbols, scope))


def preload() -> None:
    """Load mpmath and sympy now, so that the first formula to be judged does not wait for them."""
    FormulaKey(box=FormulaBox(symbols={"x": "real"}), value="2*x").judge("x + x")


@dataclass(frozen=True)
class FormulaReading(Reading):
    trees: tuple[Node, ...]


class FormulaBox(Box):
    symbols: dict[str, Domain]
    expanded: bool = False
    without: tuple[str, ...] = ()

    @field_validator("symbols")
    @classmethod
    def _can_be_typed(cls, symbols: dict[str, Domain]) -> dict[str, Domain]:
        for name in symbols:
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
                raise UnusableKey(f"Spell the symbol “{name}” in plain letters, as in tau_00 or ybar_j.")
        return symbols

    def trees(self, text: str) -> tuple[Node, ...]:
        return read_formula(text, sorted({*self.symbols, *self.without}))

    def _read(self, text: str) -> FormulaReading:
        trees = self.trees(text)
        for name in free_names(trees[0]) if self.without else ():
            if name.name in self.without:
                raise Unreadable(f"Write the formula without {name.name}.")
        if self.expanded and any(map(_can_be_expanded, walk(trees[0]))):
            raise Unreadable("Multiply out the brackets: the formula must be expanded.")
        return FormulaReading(r"\quad\text{or}\quad ".join(map(to_latex, trees)), to_text(trees[0]), trees)

    def hint(self) -> str:
        names = ", ".join(name for name in self.symbols if name not in self.without)
        return f"Enter a formula{f' in {names}' if names else ''}{', multiplied out' if self.expanded else ''}."

    def reference(self, formula: str) -> "Reference":
        from expressions.equality import reference  # Showing a question needs no mpmath.

        return reference(formula, tuple(sorted(self.symbols.items())))

    def difference(self, reading: Reading, formula: str) -> "Difference | None":
        """None if some reading of the answer is equal to the formula."""
        assert isinstance(reading, FormulaReading)
        found = [difference for each in reading.trees if (difference := self.reference(formula).differs(each))]
        return min(found, key=lambda each: each.is_certain) if len(found) == len(reading.trees) else None


def _can_be_expanded(node: Node) -> bool:
    """Whether a sum is multiplied, negated or raised. It may be divided, or be under a root or a division."""
    match node:
        case Chain() if is_sum(node):
            return any(
                sign == "-" and is_sum(term) for sign, term in zip(node.operators, node.operands[1:], strict=True)
            )
        case Chain():
            signs = ("*", *node.operators)
            factors = [factor for sign, factor in zip(signs, node.operands, strict=True) if sign == "*"]
            divisors = [factor for sign, factor in zip(signs, node.operands, strict=True) if sign == "/"]
            return (len(factors) > 1 and any(map(_is_bracketed_sum, factors))) or any(map(_divides_by_sum, divisors))
        case Operation("negate", (operand,)):
            return is_sum(operand)
        case Operation("^", (base, _)) if _divides_by_sum(base):
            return True
        case Operation("^", (base, exponent)) if _is_bracketed_sum(base):
            is_root = isinstance(exponent, tree.Literal) and not isinstance(exponent.value, int)
            return not is_root and to_text(exponent) not in ("-1", "1/2", "-1/2", "-0.5")
    return False


def _is_bracketed_sum(node: Node) -> bool:
    match node:
        case Chain(_, (first, *_)) | Call("abs", (first,)):
            return is_sum(node) or _is_bracketed_sum(first)
    return False


def _divides_by_sum(node: Node) -> bool:
    """To divide by this is to multiply by a sum."""
    match node:
        case Chain(operators, (_, *rest)):
            return any(sign == "/" and is_sum(divisor) for sign, divisor in zip(operators, rest, strict=True))
        case Operation("^", (base, Operation("negate"))):
            return is_sum(base)
    return False


class FormulaKey(Key):
    kind: Literal["formula"] = "formula"
    box: FormulaBox
    value: str
    also: tuple[str, ...] = ()
    mistakes: tuple[Mistake[str], ...] = ()

    @model_validator(mode="after")
    def _is_readable(self) -> Self:
        for formula in (self.value, *self.also, *(mistake.value for mistake in self.mistakes)):
            try:
                read_key(formula, tuple(sorted(self.box.symbols)))
            except ExpressionError as error:
                raise UnusableKey(f"The formula {formula} cannot be read. {error.message}") from error
        return self

    def _judge(self, reading: Reading) -> Verdict:
        differences = []
        for formula in (self.value, *self.also):
            if (found := self.box.difference(reading, formula)) is None:
                return Verdict.correct(reason="Equal to the key wherever the key is real.")
            differences.append(found)
        if problem := self._never_real():
            return Verdict.error(problem)
        matched = [mistake for mistake in self.mistakes if self.box.difference(reading, mistake.value) is None]
        if not matched and not all(each.is_certain for each in differences):
            return undecided(Verdict.wrong())
        example = counter_example(differences[0]) if differences[0].point is not None else ""
        reason = f"Differs from the key. {example}".strip()
        return blame(matched, "This is not equal to the right formula.", reason, example)

    def _never_real(self) -> str:
        usable = self.box.reference(self.value).is_often_real()
        return "" if usable else f"The key {self.value} is real at too few values of its symbols."

    def self_test(self) -> list[str]:
        return [problem] if (problem := self._never_real()) else super().self_test()

    def samples(self) -> Samples:
        mistakes = tuple((mistake.name, mistake.value) for mistake in self.mistakes)
        return Samples(self.value, f"{self.value} + 1", f"({self.value}", mistakes)

    def shown(self) -> str:
        return f"${to_latex(self.box.trees(self.value)[0])}$"


def undecided(verdict: Verdict) -> Verdict:
    """It cannot be `invalid`, which would give away that no difference from the key was found."""
    message = (
        "This holds numbers too large or too small to compare with the right formula, so a person will check it. "
        "It earns full credit if it is right. A simpler form can be marked at once."
    )
    reason = "Undecided: no difference from the key was found, but equality could not be shown. Check it by eye."
    return replace(verdict, message=message, reason=reason, counter_example="", flagged=True)


def counter_example(difference: "Difference") -> str:
    values = ", ".join(f"{name} = {value:.6g}" for name, value in (difference.point or {}).items())
    start = f"With {values}, your formula" if values else "Your formula"
    if difference.typed is None:
        return f"{start} has no real value, but the right one gives {difference.key}."
    if difference.typed == difference.key:
        return f"{start} is out by {difference.gap.lstrip('-')}."
    return f"{start} gives {difference.typed}, but the right one gives {difference.key}."
