"""Students' routes through the bundled trial. statsmodels, lme4 and nlme, run as students run them, are the oracle."""

import csv
import json
import textwrap
import warnings
from fractions import Fraction
from functools import cache
from io import StringIO

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from django.core.management import call_command

from question_bank.code.trying import try_code
from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.format.loading import load_item
from question_bank.judging import judge
from question_bank.variants.certification import certify
from sandbox import pool

pytestmark = pytest.mark.needs("sandbox")
ITEM = "code-cluster-trial"


@cache
def drawn(seed="0"):
    return certify(bundled_item(ITEM), seed, 0)


def mark(language, source, seed="0"):
    certified = drawn(seed)
    return judge(bundled_item(ITEM), certified.variant, certified.keys, {"analyse": source}, language=language)[
        "analyse"
    ]


def python(
    fit='smf.mixedlm("y ~ arm", data, groups="centre").fit()',
    icc="f.cov_re.iloc[0, 0] / (f.cov_re.iloc[0, 0] + f.scale)",
    effect="f.params.iloc[1]",
    se="f.bse.iloc[1]",
    result="dict(icc=icc, effect=effect, se=se)",
    after="",
):
    return "python", textwrap.dedent(f"""\
        import numpy as np, pandas as pd, statsmodels.api as sm, statsmodels.formula.api as smf
        def analyse(data):
            f = {fit}
            icc, effect, se = {icc}, {effect}, {se}
            return {result}
        """) + after


def r(
    fit="lmer(y ~ arm + (1 | centre), data)",
    icc="v[1] / sum(v)",
    effect="fixef(f)[2]",
    se="sqrt(diag(vcov(f)))[2]",
    variances="as.data.frame(VarCorr(f))$vcov",
    result="list(icc = icc, effect = effect, se = se)",
    before="library(lme4)",
):
    body = f"f <- {fit}; v <- {variances}; icc <- {icc}; effect <- {effect}; se <- {se}; {result}"
    return "r", f"{before}\nanalyse <- function(data) {{ {body} }}\n"


def lme(method, **changes):
    fit = f"lme(y ~ arm, random = ~ 1 | centre, data = data, method = '{method}')"
    parts = {"variances": "as.numeric(VarCorr(f)[, 1])", "se": "summary(f)$tTable[2, 2]"}
    return r(fit, before="library(nlme)", **parts | changes)


BY_HAND = """
def analyse(data):
    centres = data.groupby(["arm", "centre"]).y.agg(["mean", "var"])
    within = centres["var"].mean()
    between = 12 * centres["mean"].groupby("arm").var().mean()
    tau2, means = (between - within) / 12, data.groupby("arm").y.mean()
    return {"icc": tau2 / (tau2 + within), "effect": means.treated - means.control, "se": (between / 24) ** 0.5}
"""
ML = 'smf.mixedlm("y ~ arm", data, groups="centre").fit(reml=False)'
SDS = "f.cov_re.iloc[0, 0] ** .5 / (f.cov_re.iloc[0, 0] ** .5 + f.scale ** .5)"

HONEST = {
    "statsmodels": python(),
    "powell": python('smf.mixedlm("y ~ C(arm)", data, groups=data["centre"]).fit(method="powell")'),
    "lbfgs": python('smf.mixedlm("y ~ arm", data, groups="centre").fit(method=["lbfgs"])'),
    "arrays": python('sm.MixedLM(data.y, sm.add_constant((data.arm == "treated") * 1.), data.centre).fit()'),
    "other reference": python(
        """smf.mixedlm("y ~ C(arm, Treatment('treated'))", data, groups="centre").fit()""", effect="-f.params.iloc[1]"
    ),
    "scaled variance, used rightly": python(icc='f.params["centre Var"] / (1 + f.params["centre Var"])'),
    "by hand": ("python", BY_HAND),
    "series": python(result="pd.Series(dict(ICC=icc, Effect=effect, SE=se, note='REML'))"),
    "one-row table": python(result="pd.DataFrame([dict(icc=icc, effect=effect, se=se)])"),
    "wrapped numbers": python(
        icc="f.cov_re / (f.cov_re + f.scale)", effect="f.params[1:2]", se="np.float32(f.bse.iloc[1])"
    ),
    "rounded": python(result="dict(icc=round(icc, 3), effect=round(effect, 3), se=round(se, 3), fit=f)"),
    "own tests": python(after='print(analyse(pd.read_csv("trial.csv")))\nif __name__ == "__main__":\n    input()\n'),
    "lme4": r(),
    "lmerTest": r(before="library(lmerTest)", se="coef(summary(f))['armtreated', 'Std. Error']"),
    "other optimiser": r("lmer(y ~ factor(arm) + (1 | centre), data, control = lmerControl('Nelder_Mead'))"),
    "nlme": lme("REML"),
    "named vector": r(result="c(icc = icc, effect = effect, se = se)"),
    "data frame": r(result="data.frame(icc, effect, se)"),
    "matrix cell": r(icc="VarCorr(f)$centre / sum(v)", se="sqrt(vcov(f)[2, 2, drop = FALSE])"),
}

WRONG = {
    "ols": (python('smf.ols("y ~ arm", data).fit()', icc="0"), "ignored-clustering", "1/5"),
    "ols with no icc": (python('smf.ols("y ~ arm", data).fit()', icc="np.nan"), "ignored-clustering", "1/5"),
    "se of ols": (python(se='smf.ols("y ~ arm", data).fit().bse.iloc[1]'), "ignored-clustering", "3/5"),
    "ml": (python(ML), "ml-for-reml", "1/5"),
    "params": (python(icc="f.params.iloc[2] / (f.params.iloc[2] + f.scale)"), "scaled-variance", "3/5"),
    "sds": (python(icc=SDS), "sds-for-variances", "3/5"),
    "ml and sds": (python(ML, icc=SDS), "ml-for-reml sds-for-variances", "1/5"),
    "ratio": (python(icc="f.params.iloc[2]"), "variance-ratio", "3/5"),
    "sign": (python(effect="-f.params.iloc[1]"), "arms-swapped", "4/5"),
    "intercept": (python(effect="f.params.iloc[0]", se="f.bse.iloc[0]"), "intercept-for-effect", "2/5"),
    "pasted": (python(icc="0.7", effect="3.1", se="2.2"), "same-for-all-data", "0"),
    "one pasted": (python(se="2.2"), "same-for-all-data", "3/5"),
    "own file": (
        python('smf.mixedlm("y ~ arm", pd.read_csv("trial.csv"), groups="centre").fit()'),
        "same-for-all-data",
        "0",
    ),
    "nothing known": (python(se="f.bse.iloc[1] * 1.02"), "", "3/5"),
    "lme4 ml": (r("lmer(y ~ arm + (1 | centre), data, REML = FALSE)"), "ml-for-reml", "1/5"),
    "nlme ml": (lme("ML"), "ml-for-reml", "1/5"),
    "lme4 sds": (r(variances="as.data.frame(VarCorr(f))$sdcor"), "sds-for-variances", "3/5"),
    "lm": (r("lm(y ~ arm, data)", "0", "coef(f)[2]", variances="0"), "ignored-clustering", "1/5"),
}


def cases(table, language_of):
    marks = {"python": (), "r": pytest.mark.needs("r")}
    return [pytest.param(case, id=name, marks=marks[language_of(case)]) for name, case in table.items()]


@pytest.mark.parametrize("route", cases(HONEST, lambda route: route[0]))
def test_every_honest_route_earns_full_marks(route):
    verdict = mark(*route)
    assert (verdict.outcome, verdict.credit, verdict.message) == ("correct", 1, ""), verdict.reason


@pytest.mark.parametrize("case", cases(WRONG, lambda case: case[0][0]))
def test_a_wrong_result_is_named_and_keeps_the_credit_for_what_is_right(case):
    route, names, credit = case
    verdict = mark(*route)
    assert (verdict.mistakes, verdict.credit) == (tuple(names.split()), Fraction(credit)), verdict.reason


@pytest.mark.parametrize(
    ("route", "said", "credit"),
    [
        (python(icc="np.nan"), "icc is NaN", "3/5"),
        (python(se="f.bse[:2]"), "se is 2 numbers, where one number is needed", "3/5"),
        (python(icc="'0.7'"), "icc is text", "3/5"),
        (python(result="dict(icc=icc, effect=effect)"), "nothing named se", "3/5"),
        (python(result="icc, effect, se"), "must return a dict of icc, effect, se", "0"),
        (python(result="print(icc)"), "returned nothing", "0"),
        (python(result="f"), "returned a fitted model", "0"),
    ],
)
def test_a_result_of_the_wrong_shape_gets_a_plain_message(route, said, credit):
    verdict = mark(*route)
    assert said in verdict.message
    assert (verdict.credit, verdict.mistakes) == (Fraction(credit), ())


@pytest.mark.parametrize(("reml", "mistakes"), [(True, ()), (False, ("ml-for-reml",))])
def test_a_fit_that_stopped_short_is_told_so_though_its_warnings_are_silenced(reml, mistakes):
    fit = f'smf.mixedlm("y ~ arm", data, groups="centre").fit(reml={reml}, method="nm", maxiter=1)'
    verdict = mark(*python(fit, after="import warnings; warnings.simplefilter('ignore')"))
    assert (verdict.outcome, verdict.mistakes, verdict.output) == ("partial", mistakes, "")
    assert "did not converge" in verdict.message


@pytest.mark.needs("r")
def test_an_lme4_fit_that_stopped_short_is_pointed_to_its_warning():
    control = "lmerControl('Nelder_Mead', optCtrl = list(maxfun = 3))"
    assert "may not have converged" in mark(*r(f"lmer(y ~ arm + (1 | centre), data, control = {control})")).message


@pytest.fixture(scope="module")
def either_side_of_a_half():
    """Variants on which L-BFGS works on the student's own data but not on a hidden set, and the reverse."""
    text = bundled_bank().items[f"items/code/{ITEM}.yaml"].replace("fit.icc > 0.5", "abs(fit.icc - 0.5) > 0.07")
    item = load_item(text.replace("sigma2 * icc / (1 - icc)", "sigma2"), bundled_bank().resources)
    found = {}
    for certified in (certify(item, str(seed), 0) for seed in range(40)):
        own, *hidden = (each["icc"]["bands"][0]["cells"][0] for each in certified.keys.parts["analyse"].key["right"])
        if own < 0.5 or min(hidden) < 0.5:
            found["own" if own < 0.5 else "hidden"] = (item, certified.variant, certified.keys)
        if len(found) == 2:
            break
    return found


@pytest.mark.parametrize(
    ("fails_on", "reml", "is_right", "mistakes"),
    [("hidden", True, True, ()), ("hidden", False, False, ("ml-for-reml",)), ("own", True, False, ())],
)
def test_an_optimiser_costs_marks_only_where_the_student_can_see_it_fail(
    either_side_of_a_half, fails_on, reml, is_right, mistakes
):
    _, source = python(f'smf.mixedlm("y ~ arm", data, groups="centre").fit(reml={reml}, method=["lbfgs"])')
    verdict = judge(*either_side_of_a_half[fails_on], {"analyse": source})["analyse"]
    assert (verdict.outcome == "correct", verdict.mistakes) == (is_right, mistakes)
    assert ("did not converge" in verdict.message) == (fails_on == "own")


def test_an_ml_fit_is_named_even_where_statsmodels_stops_short_of_its_optimum():
    text = bundled_bank().items[f"items/code/{ITEM}.yaml"].replace("fit.icc > 0.5", "fit.icc > 0.05")
    weak = load_item(text.replace("sigma2 * icc / (1 - icc)", "0.4 * sigma2"), bundled_bank().resources)

    def stops_short(certified):
        model = smf.mixedlm("y ~ arm", pd.read_csv(StringIO(certified.variant.data["trial"])), groups="centre")
        default, best = (model.fit(reml=False, method=method).params.iloc[2] for method in (None, "nm"))
        return abs(default / (1 + default) - best / (1 + best)) > 0.003

    with warnings.catch_warnings(action="ignore"):
        certified = next(filter(stops_short, (certify(weak, str(seed), 0) for seed in range(100))))
    _, source = python(ML, result="dict(icc=icc)")
    assert judge(weak, certified.variant, certified.keys, {"analyse": source})["analyse"].mistakes == ("ml-for-reml",)


def test_a_syntax_error_is_invalid_but_an_exception_is_wrong():
    assert mark("python", "def analyse(data)").outcome == "invalid"
    assert mark("python", "def analyse(data): return data.nope").outcome == "wrong"


def test_only_the_run_on_the_students_own_data_is_shown():
    variant = drawn().variant
    own, hidden = (
        float(next(csv.DictReader(StringIO(each["trial"])))["y"]) for each in (variant.data, variant.hidden[0])
    )
    verdict = mark("python", "def analyse(d):\n    print(d.y[0]); return dict(icc=d.y[0], effect=0, se=0)")
    assert float(verdict.output) == own
    assert f"{own:g}" in verdict.message
    assert f"{hidden:g}" not in verdict.message + verdict.feedback_html


def test_code_that_cannot_be_confined_is_our_error_and_no_zero(monkeypatch):
    monkeypatch.setitem(pool._slots, "python", pool._Slot(problem="No Landlock.", problem_until=float("inf")))
    verdict = mark(*python())
    assert (verdict.outcome, verdict.reason) == ("error", "No Landlock.")


def test_run_shows_output_plots_and_the_result_without_judging_it():
    source = "def analyse(data):\n    print(len(data)); data.y.hist()\n    return dict(icc=7, effect=[1, 2])"
    trial = try_code(bundled_item(ITEM), drawn().variant, "analyse", source, "python")
    assert (trial.output, trial.result, len(trial.plots)) == ("96\n", "icc: 7\neffect: [1, 2]", 1)
    assert (trial.ok, trial.message) == (False, "Your result has nothing named se.")


def test_grade_code_prints_a_line_for_each_file(tmp_path):
    files = {"right.py": python()[1], "ml.py": python(ML)[1], "notes.txt": "x"}
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    call_command("grade_code", ITEM, *(str(tmp_path / name) for name in files), "--json", stdout=(out := StringIO()))
    lines = [json.loads(line) for line in out.getvalue().splitlines()]
    assert [(line["outcome"], line["score"], line["mistakes"]) for line in lines] == [
        ("correct", 1, []),
        ("partial", 0.2, ["ml-for-reml"]),
        ("invalid", 0, []),
    ]
    assert set(lines[0]) == {"file", "outcome", "score", "mistakes", "message", "output", "ms"}


def test_doctor_reports_what_the_host_supports():
    call_command("doctor", "--json", stdout=(out := StringIO()))
    report = json.loads(out.getvalue())
    assert report["ok"]
    assert [check["name"] for check in report["checks"]] == ["system", "landlock", "seccomp", "python", "r"]
