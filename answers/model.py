"""A model specification, in the syntax of lme4, nlme, Stata or statsmodels."""

import re
from functools import cached_property
from typing import Literal, Self

from pydantic import model_validator

from answers.key import Box, Key, Mistake, Reading, Samples, UnusableKey, blame
from answers.model_syntax.differences import differences
from answers.model_syntax.probe import Meaning, Probe
from answers.model_syntax.reading import read_specification
from answers.model_syntax.specification import Specification
from answers.verdict import Unreadable, Verdict
from mixed_models.data import column_of
from mixed_models.errors import ModelError
from mixed_models.variables import Arithmetic

_MOST_DIFFERENCES = 4
_SIGNS = {"~": r"\sim ", "|": r"\mid ", "||": r"\parallel ", "^": r"{}^\wedge ", "*": r"\ast "}


class ModelBox(Box):
    """`values` and `nested` are optional facts about the data, under which more spellings are one model.

    `values` lists a column's distinct values: with two, a number and a factor are the same. `nested` names, for a
    grouping column, the columns that are constant within it: with unique room labels, (1 | room) is (1 | school:room).
    """

    columns: dict[str, Literal["numeric", "factor"]]
    values: dict[str, tuple[str, ...] | tuple[float, ...]] = {}
    nested: dict[str, tuple[str, ...]] = {}

    @model_validator(mode="after")
    def _describes_its_own_columns(self) -> Self:
        named = {*self.values, *self.nested, *(outer for outers in self.nested.values() for outer in outers)}
        if unknown := named - set(self.columns):
            raise UnusableKey(f"These are not among the columns: {', '.join(sorted(unknown))}.")
        return self

    def hint(self) -> str:
        return f"Write the model for lme4, nlme, Stata or statsmodels, using the columns {', '.join(self.columns)}."

    @cached_property
    def probe(self) -> Probe:
        return Probe(self.columns, self.values, self.nested)

    @cached_property
    def _meanings(self) -> dict[tuple[str, str | None], Meaning]:
        return {}

    def meaning(self, text: str, family: str | None = None) -> Meaning:
        """`family` stands in where the text states none. Judging asks about one text several times."""
        if (text, family) not in self._meanings:
            self._meanings[text, family] = self._work_out(text, family)
        return self._meanings[text, family]

    def _work_out(self, text: str, family: str | None) -> Meaning:
        try:
            specification = read_specification(text, self.columns)
            for name in specification.columns:
                column_of(self.probe.data, name)
            self._check_levels(specification)
            return self.probe.meaning(specification if specification.family else specification.in_family(family))
        except ModelError as error:
            raise Unreadable(_without_made_up_data(str(error))) from error

    def _check_levels(self, specification: Specification) -> None:
        for variable in specification.variables:
            for name in variable.columns if isinstance(variable, Arithmetic) else ():
                known = 0 < len(self.values.get(name, ())) <= 3
                if self.columns[name] == "factor" and not known and "ave(" not in variable.label:
                    raise Unreadable(f"{name} is a factor, so use it by its name, and not inside {variable.label}.")

    def _read(self, text: str) -> Reading:
        specification = self.meaning(text).specification
        return Reading(_latex(str(specification)), text)


class ModelKey(Key):
    """`value`, `also` and each mistake are written as a student may write them; usually as lme4 formulas."""

    kind: Literal["model"] = "model"
    box: ModelBox
    value: str
    family: Literal["gaussian", "binomial", "poisson"] = "gaussian"
    also: tuple[str, ...] = ()
    mistakes: tuple[Mistake[str], ...] = ()

    def _meaning(self, text: str) -> Meaning:
        try:
            return self.box.meaning(text, self.family)
        except Unreadable as error:
            raise UnusableKey(f"The model {text} cannot be used. {error.message}") from error

    def _judge(self, reading: Reading) -> Verdict:
        probe, typed = self.box.probe, self.box.meaning(reading.value)

        def is_typed(text: str) -> bool:
            return not any(differences(typed, self._meaning(text), probe))

        found = list(differences(typed, self._meaning(self.value), probe))
        if not found or any(map(is_typed, self.also)):
            return Verdict.correct(reason=f"Read as {typed.specification}, which is an accepted model.")
        return blame(
            [mistake for mistake in self.mistakes if is_typed(mistake.value)],
            " ".join(found[:_MOST_DIFFERENCES]),
            reason=f"Read as {typed.specification}. {' '.join(found)}",
        )

    def samples(self) -> Samples:
        response = self._meaning(self.value).specification.response.label
        for text in (*self.also, *(mistake.value for mistake in self.mistakes)):
            self._meaning(text)
        mistakes = tuple((mistake.name, mistake.value) for mistake in self.mistakes)
        return Samples(self.value, f"{response} ~ 0", f"{response} ~ (1 |", mistakes)

    def shown(self) -> str:
        return f"`` {self.value} ``" if "`" in self.value else f"`{self.value}`"


def _without_made_up_data(message: str) -> str:
    """A row or a level of the probe would mean nothing to the student."""
    return re.sub(r" in row \d+ of the data.*|, but holds text such as.*", ".", message)


def _latex(formula: str) -> str:
    def piece(match: re.Match[str]) -> str:
        if match[1]:
            return r"\text{" + re.sub(r"[^\w .,]", " ", match[1]).replace("_", r"\_").replace(" ", "\u00a0") + "}"
        if match[2]:
            return r"\texttt{" + match[2].replace("_", r"\_") + "}"
        return _SIGNS.get(match[0], match[0] if match[0] in "+-/:(),=<>! " else "")

    return re.sub(r"( ?\[[^\]]*\])|([\w.]+)|\|\||.", piece, formula, flags=re.DOTALL)
