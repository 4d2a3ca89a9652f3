"""What a certified variant costs, against statsmodels' default fit of its data."""

import io
import re
import statistics
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import PurePosixPath

import pandas as pd
import statsmodels.formula.api as smf

from benchmarks.figures import Figure, cpu_seconds, report
from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.format.item import Item
from question_bank.variants.certification import certify
from question_bank.variants.draw import Draw
from question_bank.variants.values import Certified

ROUNDS = 30
WITH_DATA = ("code-cluster-trial", "icc-from-output")
WITHOUT_DATA = ("icc-and-design-effect", "blup-unequal-groups", "centring-variance", "intercept-column")
MOST_WITH_DATA, MOST_WITHOUT_DATA = 1.5, 0.1
# Over the whole bank: a few variants of each item with data, and of the rest as many as publishing makes at a time.
FEW, A_UNIT = 12, 20

_MIXED_MODEL = re.compile(r"(?P<fixed>.*) \+ \((?P<random>.*) \| (?P<group>\w+)\)")


class Drawer:
    """Certifies one variant after another, so that the cost of redrawing is counted."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.last: Certified = certify(item, "benchmark", 0)

    def next(self, count: int = 1) -> None:
        for _ in range(count):
            self.last = certify(self.item, "benchmark", self.last.next_index)

    def default_fits(self) -> list[Callable[[], None]]:
        """One for each data set of the last variant, of the first right model that the item fits to it."""
        item, variant = self.item, self.last.variant
        scope = Draw.of(item, variant).scope
        right = (fit for fit in reversed(item.fits.values()) if not fit.wrong)
        formulas = {item.data_name(fit.data): fit.formula.fill(scope) for fit in right}
        return [
            partial(default_fit, formulas[name], pd.read_csv(io.StringIO(text)))
            for each in (variant.data, *variant.hidden)
            for name, text in each.items()
        ]


def ave(values: pd.Series, groups: pd.Series) -> pd.Series:
    """R's function of this name, for the formulas that use it."""
    return values.groupby(groups).transform("mean")


def default_fit(formula: str, frame: pd.DataFrame) -> None:
    """The call with which a student would fit an lme4 formula."""
    model = _MIXED_MODEL.fullmatch(formula)
    assert model is not None
    slopes = None if model["random"] == "1" else model["random"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        smf.mixedlm(model["fixed"], frame, groups=model["group"], re_formula=slopes).fit()


def in_turn(drawers: Mapping[str, Drawer], rounds: int) -> tuple[dict[str, float], dict[str, float]]:
    """Mean seconds for a variant of each item, and for the default fits of its data. The items take turns."""
    ours, theirs = dict.fromkeys(drawers, 0.0), dict.fromkeys(drawers, 0.0)
    for _ in range(rounds):
        for item_id, drawer in drawers.items():
            ours[item_id] += cpu_seconds(drawer.next) / rounds
            if drawer.item.data:
                theirs[item_id] += sum(map(cpu_seconds, drawer.default_fits())) / rounds
    return ours, theirs


def one_at_a_time() -> Iterator[Figure]:
    """Each variant follows other work, which leaves nothing of its own in the processor's caches."""
    drawers = {item_id: Drawer(bundled_item(item_id)) for item_id in (*WITH_DATA, *WITHOUT_DATA)}
    drawers[WITH_DATA[0]].default_fits()[0]()
    ours, theirs = in_turn(drawers, ROUNDS)

    def figure(item_id: str, against: str, fits: float, at_most: float) -> Figure:
        detail = f"{1000 * ours[item_id]:.2f} ms against {1000 * fits:.1f} ms"
        return Figure(f"Certified {item_id}, over {against}", ours[item_id] / fits, at_most=at_most, detail=detail)

    one_fit = theirs[WITH_DATA[0]] / len(drawers[WITH_DATA[0]].default_fits())
    yield from (figure(name, "a default fit of each data set", theirs[name], MOST_WITH_DATA) for name in WITH_DATA)
    yield from (figure(name, "one default fit", one_fit, MOST_WITHOUT_DATA) for name in WITHOUT_DATA)


def bank_with_data(drawers: Mapping[str, Drawer]) -> Iterator[Figure]:
    """The items with a linear mixed model, as statsmodels has no default fit to set against the others."""
    linear = {
        item_id: drawer
        for item_id, drawer in drawers.items()
        if {fit.family for fit in drawer.item.fits.values()} == {"gaussian"}
    }
    ours, theirs = in_turn(linear, FEW)
    ratios = {item_id: ours[item_id] / theirs[item_id] for item_id in linear}
    return summary("with data, over a default fit of each data set", ratios, MOST_WITH_DATA)


def bank_without_data(drawers: Mapping[str, Drawer]) -> Iterator[Figure]:
    """A class's variants of an item are certified one after another, as they are on publishing."""
    costs, fits, trial = {}, [], drawers[WITH_DATA[0]]
    for item_id, drawer in drawers.items():
        if not drawer.item.data:
            trial.next()
            fits += map(cpu_seconds, trial.default_fits())
            costs[item_id] = cpu_seconds(partial(drawer.next, A_UNIT)) / A_UNIT
    ratios = {item_id: cost / statistics.mean(fits) for item_id, cost in costs.items()}
    what = f"{A_UNIT} variants in a row, over one default fit"
    yield from (Figure(f"{name}, {what}", ratios[name], at_most=MOST_WITHOUT_DATA) for name in WITHOUT_DATA)
    yield from summary(f"without data, {what}", ratios, MOST_WITHOUT_DATA)


def summary(what: str, ratios: Mapping[str, float], at_most: float) -> Iterator[Figure]:
    over = sorted((item_id for item_id in ratios if ratios[item_id] > at_most), key=lambda item_id: -ratios[item_id])
    within = f"{len(ratios) - len(over)} of {len(ratios)} items are within the target"
    yield Figure(f"Median item {what}", statistics.median(ratios.values()), at_most=at_most, detail=within)
    listed = ", ".join(f"{item_id} {ratios[item_id]:.2f}" for item_id in over)
    yield Figure(f"Worst item {what}", max(ratios.values()), at_most=at_most, detail=listed)


def measure() -> list[Figure]:
    figures = list(one_at_a_time())
    items = (bundled_item(PurePosixPath(name).stem) for name in bundled_bank().items)
    drawers = {item.id: Drawer(item) for item in items}
    return [*figures, *bank_with_data(drawers), *bank_without_data(drawers)]


if __name__ == "__main__":
    report(measure())
