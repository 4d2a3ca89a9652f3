"""A model as any of the four programs can state it, which is a little more than an lme4 formula can."""

from dataclasses import dataclass, replace
from typing import Literal

from mixed_models.model import Model, Terms, quote
from mixed_models.variables import Variable

Structure = Literal["unstructured", "diagonal", "identity", "exchangeable"]

USUAL_LINKS = {"gaussian": "identity", "binomial": "logit", "poisson": "log"}
_NOTES = {"identity": "[equal variances, uncorrelated]", "exchangeable": "[exchangeable]"}


@dataclass(frozen=True)
class Block:
    """Random effects that are independent of all others. An empty `group` puts every row in one group.

    With `drops_constant` the effects are coded with an intercept, whose column is then removed. That is Stata's
    `noconstant`, after which a factor still lacks its base level.
    """

    group: tuple[str, ...]
    effects: Terms
    structure: Structure = "unstructured"
    drops_constant: bool = False

    def __str__(self) -> str:
        effects = " + ".join((str(int(self.effects.intercept and not self.drops_constant)), *self.effects.labels))
        has_slopes = bool(self.effects.terms)
        bar = "||" if self.structure == "diagonal" and has_slopes else "|"
        note = _NOTES.get(self.structure, "") if has_slopes else ""
        return f"({effects} {bar} {':'.join(map(quote, self.group)) or '1'}){note}"


@dataclass(frozen=True)
class Specification:
    """`family` is None where a bare formula does not say. `extras` name whatever else changes the residuals."""

    response: Variable
    fixed: Terms
    blocks: tuple[Block, ...] = ()
    offsets: tuple[Variable, ...] = ()
    family: str | None = None
    link: str | None = None
    extras: tuple[str, ...] = ()
    drops_constant: bool = False

    @classmethod
    def of(cls, model: Model) -> "Specification":
        blocks = tuple(Block(term.group, effects) for term in model.random for effects in term.blocks)
        return cls(model.response, model.fixed, blocks, model.offsets)

    def in_family(self, family: str | None, link: str | None = None) -> "Specification":
        return replace(self, family=family, link=link or USUAL_LINKS.get(family or ""))

    @property
    def variables(self) -> tuple[Variable, ...]:
        slopes = (variable for block in self.blocks for variable in block.effects.variables)
        return (self.response, *self.fixed.variables, *slopes, *self.offsets)

    @property
    def columns(self) -> tuple[str, ...]:
        used = (name for variable in self.variables for name in variable.columns)
        return tuple(dict.fromkeys((*used, *(name for block in self.blocks for name in block.group))))

    def __str__(self) -> str:
        fixed = f"{replace(self.fixed, intercept=False)} [no base level]" if self.drops_constant else str(self.fixed)
        terms = (fixed, *(f"offset({offset.label})" for offset in self.offsets), *map(str, self.blocks))
        notes = list(self.extras)
        if self.family and (self.family, self.link) != ("gaussian", "identity"):
            notes.insert(0, f"{self.family}, {self.link} link" if self.link else self.family)
        return f"{self.response.label} ~ {' + '.join(terms)}" + "".join(f" [{note}]" for note in notes)
