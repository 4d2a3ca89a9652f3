"""An item: one question, with everything needed to give each student their own version of it."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from pydantic import Field, PrivateAttr

from expressions import Expression
from question_bank.format.data import DataSet, FitSpec, Simulated
from question_bank.format.fields import NO_TEXT, Anything, Expr, Name, Slug, Strict, Text, names_in
from question_bank.format.figures import Output, PlotSpec, Table
from question_bank.format.givens import Given, Range
from question_bank.format.memory import Memory
from question_bank.format.resources import Resources
from question_bank.format.templates import Template
from question_bank.parts.base import Part
from question_bank.parts.kinds import AnyPart
from question_bank.parts.numeric import NumericPart
from question_bank.variants.shuffle import derive

Related = Callable[[frozenset[str]], frozenset[str]]


class Let(Strict):
    """A derived value. With a precision it is rounded, for printing and for keys alike."""

    shorthand = "value"

    value: Expr
    decimals: int | None = Field(None, ge=0, le=12)
    figures: int | None = Field(None, ge=1, le=8)


class OwnMistake(Strict):
    """A mistake that the catalogue lacks, or other words for one that it has."""

    shorthand = "feedback"

    title: str | None = Field(None, max_length=200)
    feedback: Text


class Check(Strict):
    """Values worked out elsewhere, which the item must reproduce."""

    given: dict[Name, Anything] = {}
    keys: dict[Name, Anything] = Field(min_length=1)
    mistakes: dict[Name, dict[Slug, Anything]] = {}


class Item(Strict):
    id: Slug
    title: str = Field(min_length=1, max_length=200)
    skills: tuple[str, ...] = ()
    given: dict[Name, Given] = Field({}, max_length=100)
    let: dict[Name, Let] = Field({}, max_length=200)
    require: tuple[Expr, ...] = ()
    data: dict[Name, DataSet] = Field({}, max_length=10)
    fits: dict[Name, FitSpec] = Field({}, max_length=10)
    tables: dict[Name, Table] = Field({}, max_length=20)
    outputs: dict[Name, Output] = Field({}, max_length=4)
    plots: dict[Name, PlotSpec] = Field({}, max_length=6)
    text: Text
    parts: tuple[AnyPart, ...] = Field(min_length=1, max_length=30)
    solution: Text = NO_TEXT
    mistakes: dict[Slug, OwnMistake] = {}
    checks: tuple[Check, ...] = Field((), max_length=50)

    _resources: Resources = PrivateAttr(default_factory=Resources)

    @property
    def resources(self) -> Resources:
        """The mistakes and files that this item uses."""
        return self._resources

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.kind for part in self.parts))

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), Fraction(0))

    def part(self, part_id: str) -> Part:
        return self._parts[part_id]

    def data_name(self, name: str | None) -> str:
        """An item with one data set need not name it."""
        return name or next(iter(self.data), "")

    @cached_property
    def memory(self) -> Memory:
        """For what does not depend on the draw."""
        return Memory()

    @cached_property
    def _parts(self) -> dict[str, Part]:
        return {part.id: part for part in self.parts}

    @cached_property
    def numeric_parts(self) -> dict[str, NumericPart]:
        """The parts whose keys later expressions may name."""
        return {part.id: part for part in self.parts if isinstance(part, NumericPart)}

    @cached_property
    def constant_parts(self) -> frozenset[str]:
        return frozenset(part.id for part in self.parts if part.is_constant(self))

    @cached_property
    def combinations(self) -> int:
        """How many ways there are to choose the givens, before `require` rules any out."""
        return math.prod(given.size for given in self.given.values())

    @cached_property
    def given_digests(self) -> dict[str, str]:
        return {name: derive(given.choices()) for name, given in self.given.items()}

    @cached_property
    def decimals(self) -> dict[str, int]:
        """The decimal places at which a placeholder prints each name that has them."""
        places = {name: given.decimals for name, given in self.given.items() if isinstance(given, Range)}
        return places | {name: let.decimals for name, let in self.let.items() if let.decimals is not None}

    @cached_property
    def rounded_lets(self) -> frozenset[str]:
        return frozenset(name for name, let in self.let.items() if let.decimals is not None or let.figures)

    @cached_property
    def printed_names(self) -> frozenset[str]:
        """The derived values that the statement prints as they are, and the givens behind what it prints."""
        texts = [self.text, *(part.ask for part in self.parts)]
        printed = {placeholder.expression.source for text in texts for placeholder in text.placeholders}
        behind = self.reach(names_in(texts).union(self.unplaced))
        return frozenset(printed.intersection(self.let) | behind.intersection(self.given))

    @cached_property
    def feedback(self) -> dict[str, Template]:
        return {name: Template(mistake.feedback) for name, mistake in self.resources.mistakes.items()}

    @cached_property
    def wordings(self) -> dict[str, dict[str, Template]]:
        """For each part, the feedback on each of its mistakes."""
        return {part.id: {name: part.wording(name, self) for name in part.mistake_names()} for part in self.parts}

    @cached_property
    def uses(self) -> dict[str, frozenset[str]]:
        """Every name that expressions may use, with the names that its own definition uses."""
        uses: dict[str, frozenset[str]] = dict.fromkeys(self.given, frozenset())
        uses |= {name: names_in(let) for name, let in self.let.items()}
        uses |= {name: names_in(_definition(data)) for name, data in self.data.items()}
        uses |= {name: names_in(fit) | {self.data_name(fit.data)} for name, fit in self.fits.items()}
        uses |= {name: names_in(table) | {table.data or ""} for name, table in self.tables.items()}
        uses |= {name: frozenset({output.fit}) for name, output in self.outputs.items()}
        uses |= {name: names_in([plot.of, plot.labels]) for name, plot in self.plots.items()}
        uses |= {name: part.key.names for name, part in self.numeric_parts.items()}
        return {name: frozenset(used & uses.keys()) for name, used in uses.items()}

    @cached_property
    def reach(self) -> Related:
        """Some names, and all that their values depend on. Data are drawn once, so nothing behind them counts."""

        def reach(names: frozenset[str]) -> frozenset[str]:
            found: set[str] = set()
            waiting = [name for name in names if name in self.uses]
            while waiting:
                if (name := waiting.pop()) not in found:
                    found.add(name)
                    waiting.extend(() if name in self.data else self.uses[name])
            return frozenset(found)

        return cache(reach)

    @cached_property
    def affected_by(self) -> Related:
        """Some names, and all whose values depend on them."""
        return cache(lambda names: frozenset(name for name in self.uses if names & self.reach(frozenset({name}))))

    @cached_property
    def workable_otherwise(self) -> Related:
        """Of all that some names reach, those for which an honest student may hold a slightly different value."""
        return cache(lambda names: self.reach(names) & self.rounded_lets.union(self.fits, self.numeric_parts))

    @cached_property
    def requirements(self) -> dict[bool, list[Expression]]:
        """The conditions under `require`, by whether they depend on the data."""
        return {
            with_data: [each for each in self.require if self.reach(each.names).isdisjoint(self.data) != with_data]
            for with_data in (False, True)
        }

    @cached_property
    def unplaced(self) -> tuple[str, ...]:
        """The figures that no placeholder places, which follow the text."""
        placed = names_in([self.text, self.solution, [(part.ask, part.hints) for part in self.parts]])
        alone = {placeholder.expression.source for placeholder in self.text.placeholders}
        tables = (name for name in self.tables if name not in placed)
        return (*tables, *(name for name in (*self.outputs, *self.plots) if name not in alone))


def _definition(data: DataSet) -> Any:
    return data.design if isinstance(data, Simulated) else data
