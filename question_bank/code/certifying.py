"""What must hold of a code part before a draw may reach a student."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from question_bank.code.comparing import covers
from question_bank.code.expected import CodeKey, Quantities
from question_bank.code.keys import quantities, scopes_of
from question_bank.format.fields import names_in
from question_bank.parts.base import Failure

if TYPE_CHECKING:
    from question_bank.code.part import CodePart
    from question_bank.variants.scope import Scope


def failures(part: CodePart, scope: Scope, key: CodeKey) -> Iterator[Failure]:
    for wrong in key.wrong:
        if not wrong.sets[0]:
            advice = "Change the design so that it matters more, or ask for a quantity that it changes."
            yield Failure("mistake", f"The mistake '{wrong.names[0]}' would earn full credit.", advice)
    if all(_is_accepted(key.right[0], each) for each in key.right[1:]):
        advice = "Pass the function a data set that is drawn at random, or use `vary`."
        yield Failure("hidden", "Returning the numbers for the student's own data would earn full credit.", advice)
    if not all(map(_is_accepted, _by_default(part, scope), key.right)):
        advice = "Widen the tolerances, list statsmodels' convention under `also`, or centre the predictors."
        yield Failure("statsmodels", "Code that used statsmodels' default fit would lose credit.", advice)


def _by_default(part: CodePart, scope: Scope) -> Sequence[Quantities]:
    """The results from the default fits that confirmed the keys. A fit that is handed over is not the student's."""
    item = scope.item
    fits = (item.reach(names_in(part.returns)) - item.reach(names_in(part.arguments))) & item.fits.keys()
    results = []
    for each in scopes_of(part, scope) if fits else ():
        defaults = {name: each.confirmation(name).default for name in fits if not item.fits[name].wrong}
        results.append(quantities(part, each.with_fits({name: fit for name, fit in defaults.items() if fit})))
    return results


def _is_accepted(result: Quantities, right: Quantities) -> bool:
    return all(covers(right[name], result[name]) for name in right)
