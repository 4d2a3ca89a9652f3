import numpy as np
import pytest
from scipy import integrate, stats

from mixed_models.comparison import likelihood_ratio
from mixed_models.errors import DataError, FitError, ModelError
from mixed_models.fitting import fit, ols
from mixed_models.wrong_models import fit_wrong
from tests.support.designs import draw

# Four centres of three, two in each arm. MSB = 15 on 2 df and MSW = 1 on 8, so τ² = 14/3.
TRIAL = {
    "centre": np.repeat(list("abcd"), 3),
    "arm": np.repeat(["control", "treated"], 6),
    "y": np.repeat([10.0, 12, 14, 18], 3) + np.tile([-1, 0, 1], 4),
}
FORMULA = "y ~ arm + (1 | centre)"


def test_a_balanced_trial_has_its_textbook_values():
    found = fit(FORMULA, TRIAL)
    assert found.coefficients == pytest.approx([11, 5])
    assert (found.group().cov[0, 0], found.residual_variance) == pytest.approx((14 / 3, 1))
    assert (found.icc, found.design_effect) == pytest.approx((14 / 17, 45 / 17))
    assert found.shrinkage() == pytest.approx([14 / 15] * 4)
    assert found.group().blups[:, 0] == pytest.approx(14 / 15 * np.array([-1, 1, -2, 2]))
    assert found.group().conditional_cov[:, 0, 0] == pytest.approx([14 / 3 / 15] * 4)
    assert found.group_coefficients()[0, 0] == pytest.approx(11 - 14 / 15)
    assert found.df == pytest.approx([2, 2])
    assert found.intervals()[1] == pytest.approx(5 + np.array([-1, 1]) * 4.302653 * 5**0.5)
    assert found.intervals(normal=True)[1] == pytest.approx(5 + np.array([-1, 1]) * 1.959964 * 5**0.5)
    assert found.p_values_z[1] == pytest.approx(2 * stats.norm.sf(5**0.5))
    treated = found.contrast({"(Intercept)": 1, "armtreated": 1})
    assert (treated.estimate, treated.se**2, treated.df) == pytest.approx((16, 2.5, 2))


def test_the_standard_errors_of_variances_are_those_of_the_mean_squares():
    found, variance = fit(FORMULA, TRIAL), (2 * 15**2 / 2 + 2 / 8) / 9
    assert (found.group().cov_se[0, 0] ** 2, found.residual_variance_se**2) == pytest.approx((variance, 2 / 8))
    reach = 1.959964 * variance**0.5 / (14 / 3)
    assert found.group().variance_intervals()[0] == pytest.approx(14 / 3 * np.exp([-reach, reach]), rel=1e-5)


def test_each_wrong_model_is_the_one_that_a_student_would_fit():
    right = fit(FORMULA, TRIAL)
    pooled = stats.ttest_ind(TRIAL["y"][6:], TRIAL["y"][:6])
    naive = fit_wrong("ols", right)
    assert (naive.statistic[1], naive.p_values[1], naive.df[1]) == pytest.approx((*pooled, 10))
    assert fit_wrong("ml", right).group().cov[0, 0] == pytest.approx((30 / 4 - 1) / 3)
    dummies = fit_wrong("fixed-groups", right)
    assert dummies.names == ("(Intercept)", "armtreated", "factor(centre)b", "factor(centre)c")
    assert dummies.residual_variance == pytest.approx(1)
    assert fit_wrong("no-slope", right) is None
    assert fit_wrong("diagonal", right) is None
    design, data = draw("slope")
    for name, formula in {"no-slope": "y ~ x + (1 | g)", "diagonal": "y ~ x + (1 | g) + (0 + x | g)"}.items():
        assert fit_wrong(name, fit(design.formula, data)).loglik == pytest.approx(fit(formula, data).loglik)


def test_with_no_variance_between_groups_reml_is_least_squares():
    found = fit(FORMULA, TRIAL | {"y": np.tile([-1.0, 0, 1], 4) + np.repeat([0, 0.1, 5, 5.1], 3)})
    assert found.singular
    assert found.icc == 0
    assert found.residual_variance == pytest.approx(ols(found).residual_variance)
    test = likelihood_ratio(ols(found), found, refit=False)
    assert (test.statistic, test.p_value_boundary) == pytest.approx((0, 1), abs=1e-6)


def test_a_variance_is_tested_on_half_a_chi_squared():
    found = fit(FORMULA, TRIAL)
    test = likelihood_ratio(ols(found), found, refit=False)
    assert test.statistic == pytest.approx(10 * np.log(3.8) - 2 * np.log(15))
    assert (test.df, test.p_value_boundary) == pytest.approx((1, stats.chi2.sf(test.statistic, 1) / 2))
    with pytest.raises(ModelError, match="same fixed effects"):
        likelihood_ratio(fit("y ~ (1 | centre)", TRIAL), found, refit=False)
    with pytest.raises(ModelError, match="special case"):
        likelihood_ratio(fit("y ~ (1 | centre)", TRIAL), fit("y ~ centre", TRIAL))


def test_new_rows_are_coded_as_the_fitted_ones_and_a_new_group_has_no_effect():
    _, data = draw("intercept")
    found = fit("y ~ arm + poly(x, 2) + I((x - mean(x))^3) + (scale(x) | g)", data)
    few = {name: data[name][:3] for name in ("arm", "x", "g")}
    assert found.predict(few) == pytest.approx(found.fitted[:3])
    assert found.predict(few | {"g": np.array(["new"] * 3)}) == pytest.approx(found.fitted_fixed[:3])
    assert found.predict({"arm": few["arm"], "x": few["x"]}) == pytest.approx(found.fitted_fixed[:3])
    with pytest.raises(DataError, match="level 'z'"):
        found.predict(few | {"arm": np.array(["z"] * 3)})


def dense_loglik(found, cov):
    """The ML log-likelihood of a one-factor model at D / σ² = cov, straight from its definition."""
    m, grouping = found.matrices, found.matrices.groupings[0]
    v = np.eye(m.y.size) + (grouping.z @ cov @ grouping.z.T) * (grouping.codes[:, None] == grouping.codes)
    root = np.linalg.cholesky(v)
    squares = np.linalg.lstsq(np.linalg.solve(root, m.x), np.linalg.solve(root, m.y))[1][0]
    return -np.log(root.diagonal()).sum() - m.y.size / 2 * (1 + np.log(2 * np.pi * squares / m.y.size))


def test_the_higher_of_two_peaks_is_found():
    # Two large groups that agree make a peak at zero; a lone far row makes another, which overtakes it.
    noise, singular = np.tile([-1.0, 1], 20), []
    for far in (3.0, 3.6, 4.2, 4.8):
        found = fit("y ~ (1 | g)", {"g": np.repeat([1.0, 2, 3], [20, 20, 1]), "y": np.append(noise, far)}, method="ML")
        profile = [dense_loglik(found, np.array([[ratio]])) for ratio in (0, *np.geomspace(0.01, 100, 60))]
        assert profile[0] > profile[1]
        assert found.loglik == pytest.approx(max(profile), abs=0.01)
        singular.append(found.singular)
    assert (singular[0], singular[-1]) == (True, False)


@pytest.mark.parametrize(
    ("formula", "columns", "loglik"),
    [
        (
            "y ~ x + (x | g)",
            {"y": [4.21, 2.01, -2.85, -1.43, -4.32], "x": [2.45, 2.53, -1.23, -0.26, -2.14], "g": list("aabbb")},
            -1.2980357,
        ),
        (
            "y ~ x + (1 | g) + (1 | h)",
            {"y": [1.71, 2.07, 4.7, 6.85, -0.44, 3.76], "x": [-1.31, 0.96, 2.78, 1.97, 0.31, -1.5]}
            | {"g": list("abccdd"), "h": list("abbcbd")},
            -11.4141178,
        ),
        (
            "y ~ x + w + (x + w | g)",
            {"y": [-5.12, -9.27, -9.97, 3.19, 1.22, 3.63, 3.81], "x": [-1.02, -4.45, -3.5, 2.35, 1.73, 2.28, 2.36]}
            | {"w": [1.6, 0.06, 0.15, 0.86, -1.17, -1.12, 0.63], "g": list("aaabbbb")},
            -6.3817639,
        ),
    ],
)
def test_a_narrow_peak_is_found_where_rows_hardly_outnumber_effects(formula, columns, loglik):
    """The best of 150 random starts on lme4's own deviance function. Its default start ends 0.4 to 4.3 lower."""
    data = {name: np.array(column) for name, column in columns.items()}
    assert fit(formula, data, method="ML").loglik == pytest.approx(loglik, abs=1e-6)


@pytest.mark.parametrize("is_dense", [True, False])
def test_a_large_balanced_crossing_has_the_variances_of_its_analysis_of_variance(is_dense, monkeypatch):
    monkeypatch.setattr("mixed_models.gaussian.suits_dense_algebra", lambda problem: is_dense)
    rng = np.random.default_rng(0)
    y = rng.normal(0, 8, (100, 1)) + rng.normal(0, 0.3, 60) + rng.normal(size=(100, 60))
    subject, item = np.indices(y.shape).reshape(2, -1)
    found = fit("y ~ (1 | subject) + (1 | item)", {"y": y.ravel(), "subject": subject, "item": item})
    noise = ((y - y.mean(0) - y.mean(1, keepdims=True) + y.mean()) ** 2).sum() / (99 * 59)
    expected = (y.mean(0).var(ddof=1) - noise / 100, y.mean(1).var(ddof=1) - noise / 60, noise)
    assert (*(each.cov[0, 0] for each in found.random), found.residual_variance) == pytest.approx(expected, rel=1e-5)


def test_independent_effects_of_uncentred_time_reach_the_far_peak():
    _, data = draw("slope")
    slopes = np.random.default_rng(0).normal(0, 1.5, 24)[np.unique(data["g"], return_inverse=True)[1]]
    found = fit("y ~ x + (x || g)", data | {"x": data["x"] + 60, "y": data["y"] + slopes * data["x"]}, method="ML")
    grid = [np.diag([3600 * a, b]) for a in np.geomspace(1e-4, 10, 11) for b in np.geomspace(1e-4, 10, 11)]
    assert found.loglik >= max(dense_loglik(found, cov) for cov in grid)
    assert found.loglik == pytest.approx(dense_loglik(found, found.group().cov / found.residual_variance))


def test_quadrature_stays_exact_when_groups_differ_widely():
    rng = np.random.default_rng(2)
    g = np.repeat(np.arange(30.0), 4)
    y = (rng.logistic(size=120) < rng.normal(0, 5, 30).repeat(4)).astype(float)
    found = fit("y ~ (1 | g)", {"g": g, "y": y}, family="binomial")
    (mean,), (sd,) = found.coefficients, found.group().sds

    def likelihood(successes):
        def density(u):
            p = 1 / (1 + np.exp(-mean - sd * u))
            return p**successes * (1 - p) ** (4 - successes) * np.exp(-u * u / 2) / np.sqrt(2 * np.pi)

        return integrate.quad(density, -9, 9)[0]

    assert sd > 3
    assert found.loglik == pytest.approx(sum(np.log(likelihood(k)) for k in y.reshape(30, 4).sum(axis=1)), abs=1e-6)


def test_counts_of_successes_fit_as_their_single_trials_and_an_offset_as_a_known_term():
    _, data = draw("binomial")
    single = fit("y ~ (1 | g)", data | {"y": np.where(data["y"], "yes", "no")}, family="binomial")
    g, codes = np.unique(data["g"], return_inverse=True)
    counts = {"g": g, "s": np.bincount(codes, data["y"]), "n": np.bincount(codes), "two": np.full(g.size, 2)}
    grouped = fit("cbind(s, n - s) ~ offset(two) + (1 | g)", counts, family="binomial")
    assert grouped.coefficients + 2 == pytest.approx(single.coefficients, abs=1e-6)
    assert grouped.icc == pytest.approx(single.group().cov[0, 0] / (single.group().cov[0, 0] + np.pi**2 / 3))


X = np.arange(12.0) % 5


@pytest.mark.parametrize(
    ("formula", "more", "family", "words"),
    [
        ("y ~ Arm + (1 | centre)", {}, "gaussian", "no column 'Arm'. Did you mean 'arm'"),
        ("y ~ x + w + (1 | centre)", {"w": 2 * X + 1}, "gaussian", "'w' is collinear with '(Intercept)', 'x'"),
        ("y ~ w + (1 | centre)", {"w": np.full(12, 0.1)}, "gaussian", "'w' is the same in every row"),
        ("y ~ w + (1 | centre)", {"w": np.full(12, "a")}, "gaussian", "'w' has only one level"),
        ("y ~ log(x) + (1 | centre)", {}, "gaussian", "row 1 of the data, where x = 0"),
        ("arm ~ x + (1 | centre)", {}, "gaussian", "text such as 'control'"),
        ("y ~ (1 | id)", {"id": np.arange(12.0)}, "gaussian", "12 random effects for 12 rows"),
        ("y ~ (1 | centre) + (x | centre)", {}, "gaussian", "(Intercept) twice"),
        ("y ~ (1 | arm:centre) + (1 | centre)", {}, "gaussian", "the same groups"),
        ("y ~ x", {"y": 3 * X}, "gaussian", "exactly"),
        ("y ~ x", {"x": np.full(12, np.nan)}, "gaussian", "No row is complete"),
        ("y ~ (1 | centre)", {}, "binomial", "holds 0 and 1, but 'y' has 9"),
        ("y ~ (1 | centre)", {"y": X / 2}, "poisson", "holds counts, but 'y' has 0.5"),
        ("y ~ (x | centre)", {}, "poisson", "only one random term"),
        ("y ~ x", {"y": np.ones(50_001)}, "gaussian", "50,000 rows"),
    ],
)
def test_unusable_data_are_refused_with_the_cause(formula, more, family, words):
    data = more if len(more.get("y", ())) > 12 else TRIAL | {"x": X} | more
    with pytest.raises(DataError) as refusal:
        fit(formula, data, family=family)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("y", "family", "words"),
    [
        (np.repeat([1.0, 5, 2, 7], 3), "gaussian", "residual variance is zero"),
        (np.array([0.0, 1, 0, 1, 0, 0] + [1] * 6), "binomial", "'armtreated' is infinite"),
        (np.array([0.0] * 6 + [1, 3, 0, 2, 5, 1]), "poisson", "'armtreated' is infinite"),
        (np.repeat([0.0, 1, 1, 0], 3), "binomial", "variance of 'centre' is infinite"),
    ],
)
def test_a_likelihood_without_a_maximum_never_gives_a_key(y, family, words):
    with pytest.raises(FitError, match=words):
        fit(FORMULA, TRIAL | {"y": y}, family=family)
