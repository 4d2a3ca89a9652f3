"""Freshly simulated data, fitted here and by the real R packages. NESTMARK_SEED draws other data."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from mixed_models.comparison import likelihood_ratio
from mixed_models.fitting import fit
from mixed_models.formula import parse_formula
from mixed_models.matrices import build_matrices
from tests.support.designs import DESIGNS, draw

pytestmark = pytest.mark.needs("r")

SEED = int(os.environ.get("NESTMARK_SEED", "1"))
FITS = [
    (name, method)
    for name, design in DESIGNS.items()
    for method in (("ML", "Laplace") if "family" in design else ("REML", "ML"))
]
RIGHT_SIDES = [
    "a * b * x",
    "b:a + a",
    "0 + a + b",
    "x + a:b - 1",
    "a:x",
    "x:a + b:w + a:b",
    "a / b",
    "a / (b + x)",
    "(a + x) / b",
    "a + b %in% a",
    "(a + b + x + w)^2 - a:x",
    "(a + b + x)^3",
    "(a + b) * (x + w)",
    "(a + x):(b + w)",
    "-1 + x + 1",
    "x + x^2 + I(x^2) + I(x-10) + I( (x+1)/2.0 ) + I(-2*x**2)",
    "log(x) + sqrt(x + 1):a + exp(-w) + log(x, 2)",
    "poly(x, 3) * a + poly(w, 2, raw=TRUE) + poly(w, 1)",
    "scale(x) + scale(w, scale=FALSE) + I(scale(log(x))^2) + scale(w, center = 2, scale = 3)",
    "I(x - mean(x)) + I(w / sd(w)) + I(x - ave(x, a))",
    "factor(k) * x + as.factor(b)",
    'relevel(a, ref = "q") + factor(k, levels = c(20, 5, 10))',
    "C(a, contr.sum) * x",
    'I(x > 5) + I(a == "q") + as.numeric(w < 0) + pmax(x - 5, 0) + ifelse(w > 0, x, 1)',
    "`dose (mg)` * a + log(`dose (mg)`)",
]
_rng = np.random.default_rng(SEED)
TABLE = {
    "a": np.tile(["q", "P", "r"], 8),
    "b": np.repeat(["no", "yes"], 12),
    "k": np.tile([10.0, 10, 5, 20], 6),
    "dose (mg)": _rng.uniform(1, 9, 24),
    "x": _rng.uniform(1, 9, 24),
    "w": _rng.normal(size=24),
    "y": _rng.normal(size=24),
}
NLME = {"intercept": ("y ~ arm * x", "1 | g"), "slope": ("y ~ x", "x | g"), "nested": ("y ~ x + w", "1 | g/h")}


def request(ask, formula, data, **more):
    return {"ask": ask, "formula": formula, "data": {name: column.tolist() for name, column in data.items()}, **more}


@pytest.fixture(scope="module")
def from_r():
    requests = {side: request("matrix", f"y ~ {side}", TABLE) for side in RIGHT_SIDES}
    for name, method in FITS:
        design, data = draw(name, SEED)
        requests[name, method] = request("fit", design.formula, data, method=method, family=design.family)
    for name, (fixed, random) in NLME.items():
        requests[name] = request("nlme", fixed, draw(name)[1], random=f"~ {random}")
    requests["anova"] = request("anova", "y ~ 1 + (1 | g)", draw("slope", SEED)[1], larger="y ~ x + (x | g)")
    command = ["Rscript", Path(__file__).with_name("answers_from.R")]
    done = subprocess.run(command, input=json.dumps(list(requests.values())), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(zip(requests, json.loads(done.stdout), strict=True))


@pytest.mark.parametrize("side", RIGHT_SIDES)
def test_columns_are_coded_and_named_as_in_r(from_r, side):
    matrices = build_matrices(parse_formula(f"y ~ {side}"), TABLE)
    assert list(matrices.names) == from_r[side]["names"]
    np.testing.assert_allclose(matrices.x, from_r[side]["x"], atol=1e-10)


@pytest.mark.parametrize(("name", "method"), FITS)
def test_a_fit_is_lme4s_or_has_a_higher_likelihood(from_r, name, method):
    design, data = draw(name, SEED)
    ours, theirs = fit(design.formula, data, method=method, family=design.family), from_r[name, method]
    assert ours.loglik > theirs["loglik"] - 1e-6
    if ours.loglik > theirs["loglik"] + 1e-5:
        # lme4 can stop on the wrong face of the boundary, but it has no such excuse elsewhere.
        assert theirs["singular"]
        return
    assert np.abs((ours.coefficients - theirs["fixed"]) / ours.se).max() < 1e-3
    assert ours.se == pytest.approx(theirs["se"], rel=1e-3)
    assert ours.fitted == pytest.approx(theirs["fitted"], abs=1e-3)
    assert ours.pearson_residuals == pytest.approx(theirs["scaled"], abs=1e-3)
    assert len(theirs["modes"]) == sum(effects.blups.size for effects in ours.random)
    for mode in theirs["modes"]:
        (effects,) = (effects for effects in ours.random if effects.group == mode["grpvar"])
        level, term = effects.levels.index(mode["grp"]), effects.terms.index(mode["term"])
        assert effects.blups[level, term] == pytest.approx(mode["condval"], abs=1e-3)
        assert effects.conditional_cov[level, term, term] == pytest.approx(mode["condsd"] ** 2, rel=2e-3, abs=1e-7)
    if design.family == "gaussian":
        expected = (theirs["sigma2"], theirs["aic"], theirs["bic"])
        assert (ours.residual_variance, ours.aic, ours.bic) == pytest.approx(expected, rel=1e-4)
    if design.family == "gaussian" and not ours.singular:
        assert ours.df == pytest.approx(theirs["df"], rel=1e-3)
        assert ours.p_values == pytest.approx(theirs["p"], abs=1e-4)


@pytest.mark.parametrize("name", NLME)
def test_containment_degrees_of_freedom_are_nlmes(from_r, name):
    assert fit("{} + ({})".format(*NLME[name]), draw(name)[1]).containment_df.tolist() == from_r[name]["df"]


def test_the_likelihood_ratio_test_refits_by_ml_as_anova_does(from_r):
    _, data = draw("slope", SEED)
    test, theirs = likelihood_ratio(fit("y ~ 1 + (1 | g)", data), fit("y ~ x + (x | g)", data)), from_r["anova"]
    assert (test.statistic, test.df, test.p_value) == pytest.approx(tuple(theirs.values()), rel=1e-3)
