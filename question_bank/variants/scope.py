"""The values that an item's expressions see, in one way of working a draw.

The first way is the one that the page shows: printed values as rounded, and fits as their output prints them. A
student may as honestly start from unrounded values, from another program's output or from their own fit, and may
round an earlier part's answer before going on. Each of those is another scope of the same draw.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, Any

from expressions import Expression, ExpressionError
from expressions.numbers import Rational, exact
from expressions.values import NUMBER_TYPES
from question_bank.format.memory import Memory
from question_bank.format.printing import Style, printed, rounded
from question_bank.format.problems import DrawError
from question_bank.format.templates import Printed
from question_bank.variants.figures import Placed, PlotRecord, TableText
from question_bank.variants.fit_record import FitRecord
from question_bank.variants.shuffle import derive

if TYPE_CHECKING:
    from mixed_models.confirmation import Confirmation
    from mixed_models.data import Data
    from mixed_models.result import Fit
    from question_bank.variants.draw import Draw

_MOST_PARTS_ROUNDED_SEPARATELY = 3

Rounding = tuple[frozenset[str], int]
"""The parts whose answers are written down, and to how many more digits than were asked for."""


@lru_cache(maxsize=1024)
def _roundings(parts: frozenset[str], all_roundings: bool) -> tuple[Rounding, ...]:
    if not parts:
        return ()
    if not all_roundings:
        return ((parts, 0),)
    sizes = range(1, len(parts)) if len(parts) <= _MOST_PARTS_ROUNDED_SEPARATELY else [1]
    some = [(frozenset(some), 0) for size in sizes for some in combinations(sorted(parts), size)]
    return (parts, 0), *some, (parts, 1), (parts, 2)


class Scope(Memory):
    """A mapping of the item's names. It also remembers each expression's value, by its source, and each text."""

    __slots__ = ("_affected", "_assumed", "_base", "_unrounded", "_written", "draw", "item")

    def __init__(
        self,
        draw: Draw,
        base: Scope | None = None,
        changed: frozenset[str] = frozenset(),
        assumed: Mapping[str, Any] = {},
        unrounded: frozenset[str] = frozenset(),
        written: Mapping[str, int] = {},
    ) -> None:
        """Whatever does not depend on the `changed` names is taken from `base`.

        `unrounded` lets keep every digit. `written` parts are rounded, to so many more digits than asked.
        """
        self.update(draw.values, **assumed)
        self.draw = draw
        self.item = draw.item
        self._base = base
        self._affected = draw.item.affected_by(changed)
        self._assumed = assumed
        self._unrounded = unrounded
        self._written = written

    def __missing__(self, name: str | Printed) -> Any:
        if isinstance(name, Printed):
            value = self._print(name.expression, name.style)
        else:
            value = self._work_out(name) if self._base is None or name in self._affected else self._base[name]
        self[name] = value
        return value

    def __contains__(self, name: object) -> bool:
        return name in self.item.uses

    def __iter__(self) -> Iterator[str]:
        return iter(self.item.uses)

    def __len__(self) -> int:
        return len(self.item.uses)

    def value(self, expression: Expression) -> Any:
        if (value := self.get(expression.source)) is not None:
            return value
        if self._base is not None and self._affected.isdisjoint(expression.names):
            return self._base.value(expression)
        if monotonic() > self.draw.soonest_deadline:
            self.draw.check_time()
        try:
            value = self[expression.source] = expression.evaluate(self, self.draw.functions)
        except ExpressionError as error:
            advice = "If only some values cause this, rule them out with `require`."
            raise DrawError(f"In '{expression.source[:80]}': {error.message}", advice=advice) from error
        return value

    def holds(self, condition: Expression) -> bool:
        if not isinstance(value := self.value(condition), bool):
            raise DrawError(f"'{condition.source[:80]}' must be true or false.")
        return value

    def number(self, expression: Expression) -> Rational:
        if type(value := self.value(expression)) not in NUMBER_TYPES:
            raise DrawError(f"'{expression.source[:80]}' must be one number.")
        return exact(value)

    def _print(self, expression: Expression, style: Style) -> str:
        value = self.value(expression)
        if type(value) is str:
            return value
        if type(value) not in NUMBER_TYPES and isinstance(value, Placed):
            return value.placed(style)
        try:
            return printed(value, style, self.item.decimals.get(expression.source))
        except DrawError as error:
            raise DrawError(f"In {{{{ {expression.source[:80]} }}}}: {error}", error.check, error.advice) from None

    def random(self, purpose: str) -> Random:
        return Random(int(derive(self.draw.salt, "order", purpose), 16))

    @property
    def hidden(self) -> list[Scope]:
        return [draw.scope for draw in self.draw.hidden]

    def table(self, name: str | None = None) -> Data:
        return self.draw.table(self.item.data_name(name))

    def csv(self, name: str | None = None) -> str:
        return self.draw.csv(self.item.data_name(name))

    def fit(self, name: str) -> Fit:
        record: FitRecord = self[name]
        return record.fit

    def confirmation(self, name: str) -> Confirmation:
        return self.draw.confirmation(name)

    def default_fit(self, name: str) -> Fit | None:
        """statsmodels' default fit, where it can express the model."""
        return self.confirmation(name).default

    def replacing(self, values: Mapping[str, Any]) -> Scope:
        """This scope, with other values for some names and all that follows from them."""
        return Scope(self.draw, self, frozenset(values), {**self._assumed, **values}, self._unrounded, self._written)

    def with_fits(self, fits: Mapping[str, Fit]) -> Scope:
        return self.replacing({name: FitRecord(fit) for name, fit in fits.items()})

    def ways(self, names: frozenset[str], *, all_roundings: bool = True) -> list[Scope]:
        """The honest ways to work out something that uses `names`, this one first."""
        reached = self.item.workable_otherwise(names)
        if not reached:
            return [self]
        return self.once(("ways", reached, all_roundings), self._ways, reached, all_roundings)

    def _ways(self, reached: frozenset[str], all_roundings: bool) -> list[Scope]:
        reached = reached.difference(self._assumed)
        parts = reached.intersection(self.item.numeric_parts)
        starts = [self] if parts == reached else [self, *self._other_starts(reached)]
        roundings = _roundings(parts, all_roundings)
        return starts + [start._rounding(rounding) for start in starts for rounding in roundings]

    def _rounding(self, rounding: Rounding) -> Scope:
        scope: Scope | None = self.get(rounding)
        if scope is None:
            parts, more_digits = rounding
            written = dict.fromkeys(parts, more_digits)
            scope = self[rounding] = Scope(self.draw, self, parts, self._assumed, self._unrounded, written)
        return scope

    def _other_starts(self, reached: frozenset[str]) -> list[Scope]:
        lets, fits = reached & self.item.rounded_lets, tuple(sorted(reached.intersection(self.item.fits)))
        if all(self[name] == self.value(self.item.let[name].value) for name in lets) and not fits:
            return []
        return self.once(("starts", lets, fits), lambda: list(self._starts(lets, fits)))

    def _starts(self, lets: frozenset[str], fits: tuple[str, ...]) -> Iterator[Scope]:
        draw = self.draw
        shown = [name for name in fits if draw.programs(name)]
        if lets or shown:
            exact_fits = {name: FitRecord(draw.fit(name)) for name in shown}
            yield Scope(draw, self, lets.union(shown), {**self._assumed, **exact_fits}, lets)
        if shown:
            squared = {name: FitRecord(self[name].fit, self[name].printout, from_sds=True) for name in shown}
            yield self.replacing(squared)
        for program in dict.fromkeys(program for name in shown for program in draw.programs(name)[1:]):
            names = (name for name in shown if program in draw.programs(name))
            yield self.replacing({name: FitRecord(draw.fit(name), draw.printout(name, program)) for name in names})
        if not self._assumed:  # following a student's own value through happens in a web process, without statsmodels
            defaults = {name: draw.confirmation(name).default for name in fits if draw.students_fit(name)}
            if found := {name: fit for name, fit in defaults.items() if fit is not None}:
                yield self.with_fits(found)
        if others := {
            name: fit for name in fits if draw.students_fit(name) and (fit := draw.other_approximation(name))
        }:
            yield self.with_fits(others)

    def _work_out(self, name: str) -> Any:
        item, draw = self.item, self.draw
        if (part := item.numeric_parts.get(name)) is not None:
            value = self.value(part.key)
            return part.as_asked(value, self._written[name]) if name in self._written else value
        if (let := item.let.get(name)) is not None:
            value = self.value(let.value)
            is_rounded = name in item.rounded_lets and name not in self._unrounded
            return rounded(value, let.decimals, let.figures) if is_rounded else value
        if name not in item.uses:
            raise KeyError(name)
        if name in item.data:
            return draw.table(name)
        if name in item.fits:
            if self._base is not None:  # the formula holds a value that this scope has changed
                return FitRecord(draw.fit_of(name, item.fits[name].formula.fill(self)))
            programs = draw.programs(name)
            return FitRecord(draw.fit(name), draw.printout(name, programs[0]) if programs else None)
        if name in item.tables:
            return TableText(item.tables[name], self)
        return PlotRecord(name, item.plots[name], self) if name in item.plots else Placed(name)
