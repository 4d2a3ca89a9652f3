from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from mixed_models import plots

TEXT = "$5 <b> & $x^$"
LABELS = plots.Labels(title=TEXT, x="Week\x00", y="Score")
X, GROUP = [0, 1, 2] * 2, ["a"] * 3 + ["b"] * 3
SPAGHETTI = plots.Spaghetti.of(X, [0, 1, 4, 2, 3, 3], GROUP, [0, 1, 2, 2, 3, 4], labels=LABELS)
# Mean squares of 24 between and 1 within, in groups of 3: (24 − 1) / (24 + 2).
PANELS = plots.IccPanels.of([([1, 2, 3, 5, 6, 7], GROUP), ([1, 2, 3, 1, 2, 3], GROUP)], labels=LABELS)
EXPECTED = [
    (SPAGHETTI, {"crossing_share": 1, "fitted_crossing_share": 0, "fitted_slope_sd": 0, "slope_sd": 1.5 / 2**0.5}),
    (PANELS, {"icc_A": 23 / 26, "icc_B": 0}),
    (plots.Shrinkage.of(["a", "b"], [2, 9], [14, 0], [12, 1], 10, labels=LABELS), {"shrunk_a": 0.5, "shrunk_b": 0.1}),
    (plots.Caterpillar.of(["a", "b", "c"], [3, -1, -5], [1, 1, 2], labels=LABELS), {"above_zero": 1, "below_zero": 1}),
    (plots.VarianceCurve.of([[2, 0.1], [0.1, 0.04]], 1, -5, 2, labels=LABELS), {"least_at": -2.5, "at_stop": 3.56}),
    (plots.Centring.of([0, 2], [0, 1], 1, 3, 2, labels=LABELS), {"variance_before": 2, "variance_after": 8}),
    (plots.Residuals.of(X, [1, -2, 1] * 2, GROUP, True, labels=LABELS), {"curvature": 1, "lag_correlation": -1}),
]


@pytest.mark.parametrize(("plot", "features"), EXPECTED, ids=[plot.kind for plot, _ in EXPECTED])
def test_a_stored_plot_is_measured_and_drawn_with_its_labels_as_text(plot, features):
    stored = plots.PLOT.validate_json(plot.model_dump_json())
    assert {name: stored.features()[name] for name in features} == pytest.approx(features)
    assert TEXT in [element.text for element in ElementTree.fromstring(plots.draw_svg(stored)).iter()]
    assert len({len(row) for row in stored.table()}) == 1


def test_the_text_alternative_does_not_tell_panels_apart():
    swapped = PANELS.model_copy(update={"panels": PANELS.panels[::-1]})
    assert swapped.alt() == PANELS.alt()


def test_a_fan_of_residuals_is_told_from_even_ones():
    x, noise = np.linspace(1, 5, 900), np.random.default_rng(1).normal(size=900)
    assert plots.Residuals.of(x, noise * x).features()["spread_ratio"] == pytest.approx(4.35 / 1.71, rel=0.2)
    assert plots.Residuals.of(x, noise).features()["spread_ratio"] == pytest.approx(1, rel=0.2)


def test_threads_draw_the_same_picture():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(plots.draw_svg, [PANELS] * 3))) == 1


@pytest.mark.parametrize(("y", "cause"), [([1, 2], "equally many"), ([np.nan] * 6, "missing"), (GROUP, "numbers")])
def test_what_cannot_be_drawn_is_refused_with_the_cause(y, cause):
    with pytest.raises(plots.PlotError, match=cause):
        plots.Spaghetti.of(X, y, GROUP)
