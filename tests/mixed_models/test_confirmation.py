from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from mixed_models import optimum
from mixed_models.confirmation import confirm, default_fit
from mixed_models.data_files import read_data
from mixed_models.fitting import fit, ols
from mixed_models.tolerances import agrees
from tests.support.designs import draw


def reference(name):
    return read_data((Path(__file__).parent / "fits" / f"{name}.csv").read_bytes())


@pytest.mark.parametrize(
    "name", ["intercept", "low-icc", "slope", "perfect-correlation", "diagonal", "nested", "three-levels", "crossed"]
)
@pytest.mark.parametrize("method", ["REML", "ML"])
def test_statsmodels_confirms_each_model_that_it_can_express(name, method):
    design, data = draw(name)
    found = confirm(fit(design.formula, data, method=method))
    assert (found.confirmed, found.expressible, found.reason) == (True, True, "")


@pytest.mark.parametrize("name", ["weak_slope", "uncentred_time", "dropout_slope"])
def test_a_key_stands_where_only_the_default_fit_stops_short(name):
    exact = fit("y ~ x + (x | g)", reference(name))
    found = confirm(exact)
    assert found.confirmed
    assert not agrees(exact, found.default)


def test_a_key_that_is_not_at_the_optimum_is_not_confirmed():
    design, data = draw("intercept")
    for wrong in (
        replace(fit(design.formula, data, method="ML"), method="REML"),
        replace(fit(design.formula, data), coefficients=np.zeros(3)),
    ):
        found = confirm(wrong)
        assert not found.confirmed
        assert "statsmodels differs" in found.reason


@pytest.mark.parametrize("name", ["nested-slopes", "binomial"])
def test_a_model_beyond_statsmodels_is_said_to_be_so(name):
    design, data = draw(name)
    exact = fit(design.formula, data, family=design.family)
    assert (confirm(exact).expressible, default_fit(exact)) == (False, None)


@pytest.mark.parametrize("name", ["intercept", "binomial", "poisson"])
def test_fits_that_ignore_the_groups_are_statsmodels_ols_and_glm(name):
    design, data = draw(name)
    ours = ols(fit(design.formula, data, family=design.family))
    theirs = default_fit(ours)
    assert [*ours.coefficients, *ours.se, ours.loglik] == pytest.approx(
        [*theirs.coefficients, *theirs.se, theirs.loglik], rel=1e-5
    )


@pytest.mark.filterwarnings("ignore")
def test_the_default_fit_is_what_a_student_gets_from_the_formula_interface():
    design, data = draw("slope")
    student = smf.mixedlm("y ~ x", pd.DataFrame(data), groups="g", re_formula="x").fit()
    exact = fit(design.formula, data)
    default = default_fit(exact)
    assert default.group().cov == pytest.approx(student.cov_re.to_numpy())
    assert default.se == pytest.approx(student.bse_fe.to_numpy())
    assert default.fitted == pytest.approx(student.fittedvalues.to_numpy())
    assert exact.se_hessian == pytest.approx(student.bse_fe.to_numpy(), rel=5e-4)
    assert exact.group().relative_cov_se[np.tril_indices(2)] == pytest.approx(student.bse.to_numpy()[2:], rel=2e-3)


def test_a_key_on_a_lower_peak_is_refused_although_statsmodels_would_stay_there(monkeypatch):
    data = {"g": np.repeat([1.0, 2, 3], [20, 20, 1]), "y": np.append(np.tile([-1.0, 1], 20), 4.8)}
    monkeypatch.setattr(optimum, "choose_starts", lambda deviance: (np.full((1, 1, 1), 0.01), np.array([0])))
    lower = fit("y ~ (1 | g)", data, method="ML")
    found = confirm(lower)
    assert lower.singular
    assert found.default.loglik > lower.loglik + 1
    assert not found.confirmed


def test_keys_with_a_correlation_of_one_are_confirmed():
    fits = [fit("y ~ x + (x | g)", draw("perfect-correlation", seed)[1]) for seed in range(8)]
    confirmed = [confirm(exact).confirmed for exact in fits if exact.singular]
    assert len(confirmed) >= 3
    assert all(confirmed)
