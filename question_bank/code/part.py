"""The `code` kind of part: a function, in Python or R, that is marked by what it returns."""

from __future__ import annotations

import keyword
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from expressions.errors import suggestion
from question_bank.code.expected import SAME_FOR_ALL_DATA, CodeKey, Widget
from question_bank.code.spec import Budget, Programs, Quantity, Slip
from question_bank.format.fields import Expr, Name, Slug, names_in
from question_bank.format.problems import Place
from question_bank.parts.base import Failure, Json, Marking, Part, Sample
from question_bank.parts.verdict import PartVerdict, Preview
from sandbox.languages import LABELS
from sandbox.uploads import UploadError, clean_source

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

Slips = Annotated[tuple[Slip, ...], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


class CodePart(Part):
    """numpy and the sandbox are imported by the methods that need them, as web processes call only the others."""

    runs_code: ClassVar[bool] = True

    kind: Literal["code"]
    function: Name
    arguments: dict[Name, Expr] = Field(min_length=1, max_length=20)
    returns: dict[Name, Quantity] = Field(min_length=1, max_length=20)
    hidden: int = Field(2, ge=1, le=5)
    vary: dict[Name, tuple[Expr, ...]] = {}
    mistakes: dict[Slug, Slips] = Field({}, max_length=20)
    starter: Programs = Programs()
    solution: Programs
    limits: Budget = Budget()

    @property
    def slips(self) -> list[tuple[str, Slip]]:
        return [(name, slip) for name, slips in self.mistakes.items() for slip in slips]

    def hidden_sets(self) -> int:
        return self.hidden

    def mistake_names(self) -> Iterable[str]:
        return dict.fromkeys((*self.mistakes, SAME_FOR_ALL_DATA))

    def faults(self, item: Item) -> Iterator[tuple[Place, str]]:
        for name in filter(keyword.iskeyword, (self.function, *self.arguments)):
            yield ("arguments",), f"'{name}' is a word of Python: choose another name."
        for language, label in LABELS.items():
            if self.function not in getattr(self.solution, language):
                yield ("solution",), f"Give a solution in {label} ('{language}') that defines {self.function}."
        fitted = item.reach(frozenset(item.fits))
        for name, values in self.vary.items():
            if name not in item.given and name not in item.let:
                yield ("vary", name), f"There is no given or let '{name}'.{suggestion(name, [*item.given, *item.let])}"
            elif name in fitted:
                yield ("vary", name), f"'{name}' is used in a fit's formula, so it cannot vary between the sets."
            elif name not in item.reach(names_in(self.arguments)):
                yield ("vary", name), f"No argument depends on '{name}', so the function could not know that it varies."
            elif len(values) != self.hidden:
                yield ("vary", name), f"Give {self.hidden} values, one for each hidden set."
        keyed = [name for name, quantity in self.returns.items() if not quantity.columns]
        keyed += [f"{name}.{column}" for name, quantity in self.returns.items() for column in quantity.columns]
        for mistake, slip in self.slips:
            for name in slip.instead.keys() - item.uses.keys():
                yield ("mistakes", mistake), f"There is no name '{name}' to replace.{suggestion(name, item.uses)}"
            for name in slip.returns.keys() - set(keyed):
                yield ("mistakes", mistake), f"The function returns no '{name[:60]}'.{suggestion(name, keyed)}"

    def show(self, scope: Scope) -> Json:
        from question_bank.code.keys import arguments, scopes_of

        widget = Widget(
            function=self.function,
            arguments=arguments(self, scopes_of(self, scope)[0]),
            returns=tuple(self.returns),
            starter=self._starters(),
            cpu_seconds=self.limits.cpu_seconds,
            memory_mb=self.limits.memory_mb,
        )
        return widget.model_dump(mode="json")

    def make_key(self, scope: Scope) -> Json:
        from question_bank.code.keys import make_key

        return make_key(self, scope).model_dump(mode="json")

    def failures(self, scope: Scope, key: Json) -> Iterable[Failure]:
        from question_bank.code.certifying import failures

        return failures(self, scope, CodeKey.model_validate(key))

    def samples(self, scope: Scope, key: Json) -> list[Sample]:
        from question_bank.code.printing import print_quantities

        stored = CodeKey.model_validate(key)
        shown = (print_quantities(stored.right[0]), self.solution.python, self.solution.r)
        samples = [Sample(None, self.solution.python, "".join(map(_preformatted, shown)))]
        for (name, slip), wrong in zip(self.slips, stored.wrong, strict=True):
            samples.append(Sample(name, slip.example, _preformatted(print_quantities(wrong.sets[0]))))
        return samples

    def read(self, typed: str, widget: Json) -> Preview:
        try:
            return Preview(True) if clean_source(typed).strip() else Preview(False, message="Type or upload your code.")
        except UploadError as error:
            return Preview(False, message=str(error))

    def judge(self, typed: str, marking: Marking) -> PartVerdict:
        from question_bank.code.marking import mark

        verdict, output = mark(self, typed, marking)
        return PartVerdict(
            verdict.outcome.value,
            verdict.credit,
            verdict.message,
            mistakes=verdict.mistakes,
            reason=verdict.reason,
            output=output,
        )

    def instruction(self, widget: Json) -> str:
        returned = ", ".join(widget["returns"])
        container = "a dict (in R, a named list) of " * (len(widget["returns"]) > 1)
        return f"Define {self._signature()}, returning {container}{returned}. It is also run on hidden inputs."

    def change_from(self, shown: Json, widget: Json) -> str | None:
        def asked(each: Json) -> object:
            return each["function"], [argument["name"] for argument in each["arguments"]], set(each["returns"])

        return None if asked(shown) == asked(widget) else "the function, its arguments or what it returns has changed"

    def _signature(self) -> str:
        return f"{self.function}({', '.join(self.arguments)})"

    def _starters(self) -> dict[str, str]:
        in_python = ", ".join(f'"{name}": None' for name in self.returns)
        in_r = ", ".join(f"{name} = NA" for name in self.returns)
        return {
            "python": self.starter.python or f"def {self._signature()}:\n    return {{{in_python}}}\n",
            "r": self.starter.r or f"{self.function} <- function({', '.join(self.arguments)}) {{\n  list({in_r})\n}}\n",
        }


def _preformatted(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"
