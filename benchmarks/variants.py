"""What a certified variant costs, against statsmodels' default fit of its data."""

import io
import statistics
import warnings
from functools import partial

import pandas as pd
import statsmodels.formula.api as smf

from benchmarks.figures import Figure, cpu_seconds, report
from question_bank.format.folder import bundled_item
from question_bank.variants.certification import certify
from question_bank.variants.values import Certified

ROUNDS = 30
# Each item with data, and the call with which a student would fit it.
WITH_DATA = {"code-cluster-trial": "y ~ arm", "icc-from-output": "pain ~ arm"}
WITHOUT_DATA = ("icc-and-design-effect", "blup-unequal-groups", "centring-variance", "intercept-column")


class Drawer:
    """Certifies one variant after another, so that the cost of redrawing is counted."""

    def __init__(self, item_id: str) -> None:
        self.item = bundled_item(item_id)
        self.last: Certified = certify(self.item, "benchmark", 0)

    def next(self) -> None:
        self.last = certify(self.item, "benchmark", self.last.next_index)

    def frames(self) -> list[pd.DataFrame]:
        variant = self.last.variant
        return [pd.read_csv(io.StringIO(text)) for each in (variant.data, *variant.hidden) for text in each.values()]


def default_fit(formula: str, frame: pd.DataFrame) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        smf.mixedlm(formula, frame, groups="centre").fit()


def measure() -> list[Figure]:
    drawers = {item_id: Drawer(item_id) for item_id in (*WITH_DATA, *WITHOUT_DATA)}
    default_fit("y ~ arm", drawers["code-cluster-trial"].frames()[0])
    ours: dict[str, list[float]] = {item_id: [] for item_id in drawers}
    fits: dict[str, list[float]] = {item_id: [] for item_id in WITH_DATA}
    for _ in range(ROUNDS):
        for item_id, drawer in drawers.items():
            ours[item_id].append(cpu_seconds(drawer.next))
            fits.get(item_id, []).extend(
                cpu_seconds(partial(default_fit, WITH_DATA[item_id], frame)) for frame in drawer.frames()
            )

    def figure(item_id: str, against: str, theirs: float, at_most: float) -> Figure:
        cost = statistics.mean(ours[item_id])
        detail = f"{1000 * cost:.1f} ms against {1000 * theirs:.1f} ms"
        return Figure(f"Certified {item_id}, over {against}", cost / theirs, at_most=at_most, detail=detail)

    one_fit = statistics.mean(fits["code-cluster-trial"])
    return [
        *(figure(item_id, "a default fit of each data set", sum(fits[item_id]) / ROUNDS, 1.5) for item_id in WITH_DATA),
        *(figure(item_id, "one default fit", one_fit, 0.1) for item_id in WITHOUT_DATA),
    ]


if __name__ == "__main__":
    report(measure())
