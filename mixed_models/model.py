"""What a formula says, with every shorthand expanded. `str(model)` is an lme4 formula that reads back equal."""

import re
from dataclasses import dataclass, field

from mixed_models.variables import Variable

Term = tuple[Variable, ...]

INTERCEPT = "(Intercept)"
PLAIN_NAME = re.compile(r"(?:[^\W\d]|\.(?!\d))[\w.]*")


def quote(name: str) -> str:
    """A column's name as a formula spells it."""
    return name if PLAIN_NAME.fullmatch(name) else f"`{name}`"


@dataclass(frozen=True)
class Terms:
    """A sum of main effects and interactions, in R's order: by degree, then as written."""

    intercept: bool
    terms: tuple[Term, ...] = ()

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(":".join(variable.label for variable in term) for term in self.terms)

    def __str__(self) -> str:
        if self.intercept:
            return " + ".join(self.labels) or "1"
        return " + ".join(("0", *self.labels))


@dataclass(frozen=True)
class RandomTerm:
    """`(effects | group)`, or `(effects || group)` when not correlated. Several group columns mean their crossing."""

    effects: Terms
    group: tuple[str, ...]
    correlated: bool = True
    spelling: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        """The grouping factor as lme4 names it."""
        return self.spelling or (self.group[0] if len(self.group) == 1 else ":".join(map(quote, self.group)))

    @property
    def blocks(self) -> tuple[Terms, ...]:
        """The sets of effects that are independent of each other."""
        if self.correlated:
            return (self.effects,)
        slopes = tuple(Terms(False, (term,)) for term in self.effects.terms)
        return (Terms(True), *slopes) if self.effects.intercept else slopes

    def __str__(self) -> str:
        effects = " + ".join((str(int(self.effects.intercept)), *self.effects.labels))
        group = quote(self.group[0]) if len(self.group) == 1 else self.name
        return f"({effects} {'|' if self.correlated else '||'} {group})"


@dataclass(frozen=True)
class Model:
    response: Variable
    fixed: Terms
    random: tuple[RandomTerm, ...] = ()
    offsets: tuple[Variable, ...] = ()

    @property
    def predictors(self) -> tuple[Variable, ...]:
        slopes = (variable for term in self.random for variable in term.effects.variables)
        return tuple(dict.fromkeys((*self.fixed.variables, *slopes, *self.offsets)))

    @property
    def group_columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for term in self.random for name in term.group))

    @property
    def columns(self) -> tuple[str, ...]:
        used = (name for variable in (self.response, *self.predictors) for name in variable.columns)
        return tuple(dict.fromkeys((*used, *self.group_columns)))

    def __str__(self) -> str:
        offsets = (f"offset({offset.label})" for offset in self.offsets)
        return f"{self.response.label} ~ {' + '.join((str(self.fixed), *offsets, *map(str, self.random)))}"
