"""Changes to the data that must change nothing, or change the fit in a known way."""

import numpy as np
import pytest

from mixed_models import gaussian
from mixed_models.fitting import fit, fit_many
from tests.support.designs import DESIGNS, draw

GAUSSIAN = [name for name, design in DESIGNS.items() if "family" not in design]
SEEDS = range(3)


def assert_same(first, second):
    assert second.loglik == pytest.approx(first.loglik, abs=1e-6)
    assert second.singular == first.singular
    assert second.statistic == pytest.approx(first.statistic, rel=1e-4, abs=1e-4)
    assert second.df == pytest.approx(first.df, rel=1e-3)
    for ours, theirs in zip(first.random, second.random, strict=True):
        assert theirs.cov == pytest.approx(ours.cov, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("name", DESIGNS)
def test_row_order_and_group_labels_change_nothing(name):
    for seed in SEEDS:
        design, data = draw(name, seed)
        order = np.random.default_rng(seed).permutation(data["y"].size)
        changed = {column: values[order] for column, values in data.items()}
        changed["g"] = np.array([label[::-1] for label in changed["g"]])
        before, after = (fit(design.formula, rows, family=design.family) for rows in (data, changed))
        assert_same(before, after)
        assert after.fitted == pytest.approx(before.fitted[order], abs=1e-4)


@pytest.mark.parametrize("name", GAUSSIAN)
@pytest.mark.parametrize(("y_unit", "x_unit"), [(1e-9, 1e7), (1e8, 1e-6)])
def test_units_only_rescale_the_estimates(name, y_unit, x_unit):
    design, data = draw(name)
    before = fit(design.formula, data, method="ML")
    after = fit(design.formula, data | {"y": data["y"] * y_unit, "x": data["x"] * x_unit}, method="ML")
    assert after.loglik + before.row_count * np.log(y_unit) == pytest.approx(before.loglik, abs=1e-6)
    assert after.singular == before.singular
    assert after.statistic == pytest.approx(before.statistic, rel=1e-5)
    assert after.fitted / y_unit == pytest.approx(before.fitted, abs=1e-5)


@pytest.mark.parametrize("name", ["slope", "perfect-correlation", "nested-slopes"])
@pytest.mark.parametrize("origin", [-65, 2024, 1e6])
def test_moving_the_origin_transforms_the_covariance_and_keeps_the_likelihood(name, origin):
    shift = np.array([[1, origin], [0, 1]])
    for seed in SEEDS:
        design, data = draw(name, seed)
        before = fit(design.formula, data)
        after = fit(design.formula, data | {"x": data["x"] - origin, "y": data["y"] + 1e6})
        assert after.loglik == pytest.approx(before.loglik, abs=1e-6)
        assert after.coefficients == pytest.approx(shift @ before.coefficients + [1e6, 0], rel=1e-5)
        assert after.random[0].cov == pytest.approx(shift @ before.random[0].cov @ shift.T, rel=1e-4)


@pytest.mark.parametrize("name", ["low-icc", "perfect-correlation", "diagonal", "nested"])
def test_a_data_set_is_fitted_the_same_alone_as_among_others(name):
    datasets = [draw(name, seed)[1] for seed in range(12)]
    datasets[3] = {column: values[datasets[3]["g"] != "g02"] for column, values in datasets[3].items()}
    formula = DESIGNS[name]["formula"]
    for data, together in zip(datasets, fit_many(formula, datasets), strict=True):
        alone = fit(formula, data)
        assert_same(alone, together)
        assert together.random[0].blups == pytest.approx(alone.random[0].blups, abs=1e-6)


@pytest.mark.parametrize("name", ["nested-slopes", "three-levels", "crossed"])
def test_sparse_and_dense_algebra_agree(name, monkeypatch):
    design, data = draw(name)
    dense = fit(design.formula, data)
    monkeypatch.setattr(gaussian, "suits_dense_algebra", lambda problem: False)
    sparse = fit(design.formula, data)
    assert_same(dense, sparse)
    for ours, theirs in zip(dense.random, sparse.random, strict=True):
        assert theirs.blups == pytest.approx(ours.blups, abs=1e-6)
        assert theirs.conditional_cov == pytest.approx(ours.conditional_cov, abs=1e-6)
