"""One draw of an item: its givens and data, and the fits to those data, each made once."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from mixed_models.errors import ModelError
from question_bank.format.givens import exact_value
from question_bank.format.memory import Memory
from question_bank.format.problems import DrawError
from question_bank.variants.fit_record import FIT_FUNCTIONS
from question_bank.variants.scope import Scope
from question_bank.variants.shuffle import derive
from question_bank.variants.values import Variant

if TYPE_CHECKING:
    from mixed_models.confirmation import Confirmation
    from mixed_models.data import Data
    from mixed_models.output import Printout, Program
    from mixed_models.result import Fit
    from question_bank.format.data import Method
    from question_bank.format.item import Item

CPU_SECONDS = 10
MAX_WRITTEN = 300_000


class Draw:
    """`salt` decides all that is left to chance. A draw that is `stored` takes its data from that variant instead."""

    def __init__(
        self, item: Item, givens: Mapping[str, Any], salt: str, stored: Variant | None = None, copy: int = 0
    ) -> None:
        self.item = item
        self.givens = givens
        self.values = {name: exact_value(value) for name, value in givens.items()}
        self.salt = salt
        self.stored = stored
        self._copy = copy
        self._written = 0
        self.once = Memory().once
        self._deadline = time.thread_time() + CPU_SECONDS
        self.soonest_deadline = time.monotonic() + CPU_SECONDS  # the CPU clock is slow to read, and never ahead of this
        self.functions = {name: partial(self._in_time, each) for name, each in FIT_FUNCTIONS.items()}
        self.scope = Scope(self)

    @classmethod
    def of(cls, item: Item, variant: Variant) -> Draw:
        return cls(item, variant.givens, variant.salt, variant)

    def close(self) -> None:
        """A draw and its scopes refer to each other, so until this is done only the garbage collector frees them."""
        self.scope.clear()
        vars(self).clear()

    def check_time(self) -> None:
        if time.monotonic() > self.soonest_deadline and time.thread_time() > self._deadline:
            advice = "Use smaller data or shorter vectors."
            raise DrawError(f"One variant takes more than the limit of {CPU_SECONDS} s to work out.", "time", advice)

    def count_text(self, text: str) -> None:
        """Pages render these texts, which takes time in step with their length."""
        self._written += len(text)
        if self._written > MAX_WRITTEN:
            raise DrawError(f"The texts of one variant together are past the limit of {MAX_WRITTEN:,} characters.")

    def _in_time(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """A function of fits may refit, which an expression's count of steps does not see."""
        self.check_time()
        return function(*arguments, **named)

    @cached_property
    def hidden(self) -> list[Draw]:
        """The draws with the same givens and other data, on which code is also run."""
        wanted = max(part.hidden_sets() for part in self.item.parts) if self.item.data else 0
        count = len(self.stored.hidden) if self.stored else wanted
        return [Draw(self.item, self.givens, self.salt, self.stored, copy) for copy in range(1, count + 1)]

    def recipe(self, name: str) -> Any:
        from question_bank.variants.datasets import recipe_of

        return self.once(("recipe", name), lambda: recipe_of(self.item.data[name], self.scope))

    def table(self, name: str) -> Data:
        from question_bank.variants.datasets import draw_data, read_csv

        if self.stored:
            return read_csv(self.csv(name), self.stored.factors[name])
        seed = derive(self.salt, name, self._copy)
        return self.once(("table", name), lambda: draw_data(self.item.data[name], self.recipe(name), seed))

    def csv(self, name: str) -> str:
        from question_bank.variants.datasets import to_csv

        if self.stored:
            return (self.stored.data, *self.stored.hidden)[self._copy][name]
        return self.once(("csv", name), lambda: to_csv(self.table(name)))

    def fit(self, name: str) -> Fit:
        return self.once(("fit", name), lambda: self.fit_of(name, self.item.fits[name].formula.fill(self.scope)))

    def fit_of(self, name: str, formula: str) -> Fit:
        return self.once(("fit", name, formula), lambda: self._fit(name, formula))

    def other_approximation(self, name: str) -> Fit | None:
        """A generalised mixed model may be fitted by Laplace's approximation, glmer's default, or by quadrature."""
        spec = self.item.fits[name]
        if spec.family == "gaussian" or not self.fit(name).random:
            return None
        method: Method = "ML" if spec.method == "Laplace" else "Laplace"
        return self.once((method, name), lambda: self._fit(name, spec.formula.fill(self.scope), method))

    def confirmation(self, name: str) -> Confirmation:
        from mixed_models.confirmation import confirm

        return self.once(("confirmation", name), lambda: confirm(self.fit(name)))

    def printout(self, name: str, program: Program) -> Printout:
        from mixed_models.output import print_fit

        data_name = self.item.data_name(self.item.fits[name].data)
        return self.once(("printout", name, program), lambda: print_fit(self.fit(name), program, data_name=data_name))

    def programs(self, name: str) -> tuple[Program, ...]:
        """The programs in whose layout the item shows a fit."""
        wanted = [program for output in self.item.outputs.values() if output.fit == name for program in output.programs]
        if not wanted:
            return ()
        from mixed_models.output import programs_for

        return tuple(dict.fromkeys(program for program in wanted if program in programs_for(self.fit(name))))

    def students_fit(self, name: str) -> bool:
        """Whether students get the data of a fit, and not its output."""
        fit = self.item.fits[name]
        is_shown = any(output.fit == name for output in self.item.outputs.values())
        return self.item.data[self.item.data_name(fit.data)].download and not fit.wrong and not is_shown

    def _fit(self, name: str, formula: str, method: Method | None = None) -> Fit:
        from mixed_models.fitting import fit

        self.check_time()
        spec = self.item.fits[name]
        method = method or spec.method or ("REML" if spec.family == "gaussian" else "ML")
        data = self.table(self.item.data_name(spec.data))
        try:
            return fit(formula, data, method=method, family=spec.family, factors=spec.factors)
        except ModelError as error:
            raise DrawError(f"The fit '{name}': {error}", "fit", "Use more groups, or more rows in each.") from error
