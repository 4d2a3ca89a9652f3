"""Drawing variants until one passes every check. No other kind reaches a student."""

import time
from collections.abc import Callable, Iterator
from itertools import count as counting

from question_bank.format.item import Item
from question_bank.format.problems import DrawError
from question_bank.parts.base import Failure
from question_bank.variants.assembly import for_each_part, make_keys, make_variant, working_on
from question_bank.variants.draw import CPU_SECONDS, Draw
from question_bank.variants.report import Report, Tally
from question_bank.variants.scope import Scope
from question_bank.variants.shuffle import derive, givens_at, shuffled
from question_bank.variants.values import Certified

__all__ = ["Report", "Uncertifiable", "certify", "certify_many"]

MAX_FAILED_DRAWS = 100
MAX_SKIPPED = 5000
# With few combinations, unlucky data must not use up a set of givens.
FEW_COMBINATIONS = 1000
DATA_TRIES = 4


class Uncertifiable(Exception):
    def __init__(self, report: Report) -> None:
        super().__init__(report.summary())
        self.report = report


def certify(item: Item, seed: str, index: int) -> Certified:
    """The first variant that passes, from `index` on in the seed's order of the givens."""
    tally = Tally(item)
    certified = _next(item, seed, index, tally)
    if certified is None:
        raise Uncertifiable(tally.report(1, []))
    return certified


def certify_many(
    item: Item, seed: str, count: int, start: int = 0, progress: Callable[[int], None] | None = None
) -> tuple[list[Certified], Report]:
    tally = Tally(item)
    variants: list[Certified] = []
    while len(variants) < count and (certified := _next(item, seed, start, tally)):
        variants.append(certified)
        start = certified.next_index
        if progress:
            progress(len(variants))
    return variants, tally.report(count, variants)


def draw_at(item: Item, seed: str, index: int, attempt: int = 0) -> Draw:
    position = shuffled(derive(seed, item.id), index, item.combinations)
    return Draw(item, givens_at(item.given, position), derive(seed, item.id, index, attempt))


def _next(item: Item, seed: str, start: int, tally: Tally) -> Certified | None:
    deadline = time.thread_time() + CPU_SECONDS
    most_redrawn, most_skipped = tally.redrawn + MAX_FAILED_DRAWS, tally.skipped + MAX_SKIPPED
    tries = DATA_TRIES if item.data and item.combinations < FEW_COMBINATIONS else 1
    for index in counting(start):
        for attempt in range(tries):
            draw = draw_at(item, seed, index, attempt)
            givens = dict(draw.givens)
            try:
                if unmet := unmet_requirement(draw.scope, with_data=False):
                    tally.skipped += 1
                    if tally.skipped == most_skipped or time.thread_time() > deadline:
                        tally.add("", unmet, givens)
                        return None
                    break
                with working_on():
                    outcome = _try(draw, index)
            except DrawError as error:
                outcome = [(error.part, Failure(error.check, str(error), error.advice))]
            finally:
                draw.close()
            if isinstance(outcome, Certified):
                return outcome
            tally.redrawn += 1
            for part, failure in dict.fromkeys(outcome):
                tally.add(part, failure, givens)
            if tally.redrawn == most_redrawn or time.thread_time() > deadline or outcome[0][1].check == "time":
                return None
        is_exhausted = not item.data and index - start + 1 >= item.combinations
        if is_exhausted and tally.redrawn > most_redrawn - MAX_FAILED_DRAWS:
            break
    return None


def _try(draw: Draw, index: int) -> Certified | list[tuple[str, Failure]]:
    """The cheap checks come first, so that statsmodels is seldom run on a draw that fails anyway."""
    for check in (_requirements, _singular_fits, _claims, _confirmations) if draw.item.data else (_claims,):
        if failures := [("", failure) for failure in check(draw)]:
            return failures
    keys = make_keys(draw)
    found = for_each_part(draw.scope, lambda part, scope: list(part.failures(scope, keys.parts[part.id].key)))
    failures = [(part_id, failure) for part_id, each in found.items() for failure in each]
    return failures or Certified(make_variant(draw, index), keys, index + 1)


def unmet_requirement(scope: Scope, *, with_data: bool) -> Failure | None:
    """The first `require` that fails, of those that depend on the data or of those that do not."""
    for condition in scope.item.requirements[with_data]:
        if not scope.holds(condition):
            advice = "Choose ranges in which it holds more often."
            return Failure("require", f"'{condition.source}' does not hold.", advice)
    return None


def _requirements(draw: Draw) -> Iterator[Failure]:
    yield from filter(None, (unmet_requirement(each.scope, with_data=True) for each in (draw, *draw.hidden)))


def _right_fits(draw: Draw) -> Iterator[tuple[Draw, str]]:
    return ((each, name) for each in (draw, *draw.hidden) for name, fit in draw.item.fits.items() if not fit.wrong)


def _singular_fits(draw: Draw) -> Iterator[Failure]:
    for each, name in _right_fits(draw):
        wanted, is_singular = draw.item.fits[name].singular, each.fit(name).singular
        if wanted == "never" and is_singular:
            advice = "Use larger variances, a correlation further from ±1, more groups or more rows."
            yield Failure("singular", f"The fit '{name}' is singular.", advice)
        elif wanted == "always" and not is_singular:
            yield Failure("singular", f"The fit '{name}' is not singular.", "Use a true variance nearer to zero.")


def _claims(draw: Draw) -> Iterator[Failure]:
    scope = draw.scope
    for name, plot in draw.item.plots.items():
        for claim in plot.claims:
            value, margin = scope.number(claim.that), scope.number(claim.margin)
            if margin <= 0:
                raise DrawError(f"A claim about the plot '{name}' needs a margin above zero.", "plot")
            for side, bound, sign in (("above", claim.above, 1), ("below", claim.below, -1)):
                if bound is not None and sign * (value - scope.number(bound)) < margin:
                    message = f"In the plot '{name}', {claim.that.source} is not {side} {bound.source} by the margin."
                    yield Failure("plot", message, "Make the effect larger, or draw more data.")


def _confirmations(draw: Draw) -> Iterator[Failure]:
    for each, name in _right_fits(draw):
        from mixed_models.tolerances import agrees

        confirmation = each.confirmation(name)
        if not confirmation.expressible:
            continue
        advice = "Centre the predictors, and use larger variances or more groups."
        if not confirmation.confirmed:
            yield Failure("statsmodels", f"statsmodels does not confirm the fit '{name}'.", advice)
        elif each.students_fit(name) and not (confirmation.default and agrees(each.fit(name), confirmation.default)):
            message = (
                f"statsmodels' default fit of '{name}' misses the optimum, so a student who used it would be wrong."
            )
            yield Failure("statsmodels", message, f"{advice} If students fit nothing, set `download: false`.")
