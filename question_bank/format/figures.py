"""What an item shows besides text: tables, fitted output and plots."""

from typing import Literal, Self

from pydantic import Field, model_validator

from question_bank.format.fields import NO_TEXT, Expr, Name, Strict, Text, complaint

Program = Literal["lme4", "statsmodels", "stata"]


class Column(Strict):
    shorthand = "value"

    value: Expr
    decimals: int | None = Field(None, ge=0, le=12)


class Table(Strict):
    """Columns under their headings, or the first `head` rows of a data set."""

    columns: dict[str, Column] = {}
    headings: tuple[Text, ...] = ()
    data: Name | None = None
    head: int | None = Field(None, ge=1)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.columns) == bool(self.data):
            raise complaint("A table has either 'columns' or 'data'.")
        if self.headings and self.columns and len(self.headings) != len(self.columns):
            raise complaint("There must be one heading for each column.", "headings")
        return self


class Output(Strict):
    """A fit, laid out as the program that the student picks prints it."""

    shorthand = "fit"

    fit: Name
    programs: tuple[Program, ...] = Field(("lme4", "statsmodels", "stata"), min_length=1)


class Claim(Strict):
    """What a plot is said to show. It must hold by `margin`, so that a student can see it."""

    that: Expr
    above: Expr | None = None
    below: Expr | None = None
    margin: Expr

    @model_validator(mode="after")
    def _claims_something(self) -> Self:
        if self.above is None and self.below is None:
            raise complaint("A claim needs 'above', 'below' or both.")
        return self


PLOT_NEEDS = {
    "spaghetti": ("x", "y", "group"),
    "icc-panels": ("panels",),
    "shrinkage": ("group", "sizes", "raw_means", "predicted_means", "overall_mean"),
    "caterpillar": ("group", "effects", "standard_errors"),
    "variance-curve": ("D", "sigma2", "start", "stop"),
    "centring": ("intercepts", "slopes", "start", "stop", "centre"),
    "residuals": ("x", "residuals"),
}
_PLOT_TAKES = {"spaghetti": ("fitted",), "residuals": ("group", "join")}


class PlotSpec(Strict):
    kind: Literal["spaghetti", "icc-panels", "shrinkage", "caterpillar", "variance-curve", "centring", "residuals"]
    of: dict[str, Expr]
    labels: dict[Literal["x", "y", "group", "title"], Text] = {}
    caption: Text = NO_TEXT
    claims: tuple[Claim, ...] = ()

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        needs, takes = PLOT_NEEDS[self.kind], _PLOT_TAKES.get(self.kind, ())
        if not set(needs) <= self.of.keys() <= {*needs, *takes}:
            optional = f", and may have {', '.join(takes)}" if takes else ""
            raise complaint(f"A {self.kind} plot is 'of' {', '.join(needs)}{optional}.", "of")
        return self
