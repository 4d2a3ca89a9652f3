"""Vectors, matrices, tables and fitted models, on one item that asks for each."""

import textwrap
from functools import cache

import pytest

from question_bank.format.folder import bundled_bank
from question_bank.format.loading import load_item
from question_bank.format.problems import ItemError
from question_bank.judging import judge
from question_bank.variants.certification import certify, certify_many
from question_bank.variants.rekey import rekey

pytestmark = pytest.mark.needs("sandbox")

HEAD = """
id: growth
title: Growth
given: {c: {from: 1, to: 3}}
data:
  visits:
    formula: y ~ time + (1 + time | id)
    groups: {id: 12}
    columns: {time: {values: [0, 1, 2, 3, 4]}}
    fixed: [10, 2]
    random: {id: [[6, 0.5], [0.5, 1]]}
    residual_variance: 1
fits: {fit: y ~ time + (1 + time | id)}
mistakes: {no-slope: {title: No slope, feedback: Give each person a slope.}}
text: Growth curves.
parts:
"""
PARTS = {
    "model": """
        returns: {fit: {model: fit}}
        mistakes: {ml-for-reml: {instead: {fit: fit.ml}}, no-slope: {instead: {fit: fit.no_slope}}}
    """,
    "matrix": "returns: {D: {key: fit.D, tolerance: {variance: fit.sigma2}}}",
    "vector": "returns: {blups: {key: fit.blups, labels: fit.levels, tolerance: {absolute: 0.02}}}",
    "table": """
        returns:
          people: {columns: {n: fit.sizes, mean: "group_means(visits.y, visits.id)"}, labels: fit.levels}
    """,
    "design": """
        arguments: {data: visits, c: c}
        vary: {c: [c + 1, c - 0.5]}
        returns: {X: {key: "cbind(ones(60), visits.time - c)", up_to: column-order}}
    """,
}


def item_with(**parts):
    text = HEAD
    for name, fields in parts.items():
        fields = textwrap.dedent(fields).strip() + "\narguments: {data: visits}" * ("arguments" not in fields)
        fields += f"\nid: {name}\nkind: code\nask: Write f.\nfunction: f\nsolution: {{python: f, r: f}}\n"
        text += "  -\n" + textwrap.indent(fields, "    ")
    return load_item(text, bundled_bank().resources)


@cache
def drawn():
    item = item_with(**PARTS)
    return item, certify(item, "0", 0)


def mark(part, language, result):
    item, certified = drawn()
    if language == "python":
        source = "import numpy as np, statsmodels.formula.api as smf\n"
        source += "def fit(d, fixed='time', re='time', **how):\n"
        source += "    return smf.mixedlm('y ~ ' + fixed, d, groups='id', re_formula='~' + re).fit(**how)\n"
        source += f"def f(d, c=0): return {result}"
    else:
        source = f"library(nlme); library(lme4)\nf <- function(d, c) {result}"
    return judge(item, certified.variant, certified.keys, {part: source}, language=language)[part]


def r(part, *case):
    return pytest.param(part, "r", *case, marks=pytest.mark.needs("r"))


LMER = "lmer(y ~ time + (time | id), d)"


@pytest.mark.parametrize(
    ("part", "language", "result"),
    [
        ("model", "python", "fit(d)"),
        ("model", "python", "{'fit': fit(d.sort_values('y').assign(t=lambda d: d.time - 2), 't', 't')}"),
        r("model", "lmer(y ~ scale(time) + (I(time - 2) | id), d)"),
        r("model", "lme(y ~ time, random = ~ time | id, data = d[60:1, ])"),
        ("matrix", "python", "fit(d).cov_re"),
        r("matrix", f"VarCorr({LMER})$id"),
        r("matrix", "getVarCov(lme(y ~ time, random = ~ time | id, data = d))"),
        ("vector", "python", "{who: b.iloc[0] for who, b in reversed(fit(d).random_effects.items())}"),
        r("vector", f"ranef({LMER})$id[12:1, 1, drop = FALSE]"),
        r("vector", f"ranef({LMER})$id[, 1]"),
        ("table", "python", "d.groupby('id').y.agg(mean='mean', n='size').sort_values('mean')"),
        ("table", "python", "d.groupby('id', as_index=False).y.agg(mean='mean', n='size').sort_values('mean')"),
        r("table", "data.frame(n = 5, mean = tapply(d$y, d$id, mean))"),
        ("design", "python", "np.column_stack([d.time - c, np.ones(len(d))])"),
        r("design", "model.matrix(~ I(time - c), d)"),
    ],
)
def test_the_same_answer_in_another_form_is_right(part, language, result):
    verdict = mark(part, language, result)
    assert verdict.outcome == "correct", (verdict.message, verdict.reason)


@pytest.mark.parametrize(
    ("part", "language", "result", "mistakes"),
    [
        ("model", "python", "fit(d, reml=False)", ("ml-for-reml",)),
        ("model", "python", "fit(d, re='1')", ("no-slope",)),
        ("model", "python", "fit(d, 'C(time)')", ()),
        ("model", "python", "smf.ols('y ~ time', d).fit()", ()),
        r("model", "lmer(y ~ time + (time || id), d)", ()),
        r("model", "lme(y ~ time, random = ~ 1 | id, data = d)", ("no-slope",)),
        ("matrix", "python", "fit(d).cov_re.to_numpy().diagonal()", ()),
        ("vector", "python", "sorted(b.iloc[0] for b in fit(d).random_effects.values())", ()),
        ("table", "python", "d.groupby('id').y.agg(mean='median', n='size')", ()),
        ("design", "python", "np.column_stack([d.time + c, np.ones(len(d))])", ()),
    ],
)
def test_another_answer_is_wrong(part, language, result, mistakes):
    verdict = mark(part, language, result)
    assert (verdict.outcome, verdict.mistakes) == ("wrong", mistakes)
    assert "error" not in verdict.message


def test_a_model_that_matches_no_mistake_is_told_how_it_differs():
    message = mark("model", "python", "fit(d, 'C(time)', '1', reml=False)").message
    assert all(said in message for said in ("too many fixed effects", "too few random variances", "asks for REML"))


@pytest.mark.parametrize(
    ("result", "mistakes"),
    [
        ("dict(a=c + 10, b=c + 10)", ("ml-for-reml",)),
        ("dict(a=c + 10.5, b=c)", ("sds-for-variances",)),
        ("dict(a=c + 10.25, b=c)", ("ml-for-reml", "sds-for-variances")),
    ],
)
def test_of_two_mistakes_within_tolerance_the_one_that_explains_more_or_is_nearer_is_named(result, mistakes):
    item = item_with(
        near="""
        arguments: {c: c}
        vary: {c: [c + 3, c + 6]}
        returns: {a: {key: c, tolerance: {absolute: 1}}, b: c}
        mistakes: {ml-for-reml: {returns: {a: c + 10, b: c + 10}}, sds-for-variances: {returns: {a: c + 10.5}}}
        """
    )
    certified = certify(item, "0", 0)
    verdicts = judge(item, certified.variant, certified.keys, {"near": f"def f(c): return {result}"})
    assert verdicts["near"].mistakes == mistakes


def test_an_argument_that_is_written_into_the_code_fails_on_the_hidden_sets():
    c = drawn()[1].variant.givens["c"]
    verdict = mark("design", "python", f"np.column_stack([d.time - {c}, np.ones(len(d))])")
    assert "right on your own data, but not on the hidden" in verdict.message


def test_a_stored_variant_can_be_keyed_again():
    item, certified = drawn()
    assert rekey(item, certified.variant).parts["table"] == certified.keys.parts["table"]


@pytest.mark.parametrize(
    ("fields", "check"),
    [
        ("returns: {b: fit.fixed.time}\nmistakes: {ignored-clustering: {instead: {fit: fit.ols}}}", "mistake"),
        ("returns: {n: fit.rows}", "hidden"),
        ("returns: {variance: fit.tau2}", "statsmodels"),
    ],
)
def test_a_part_that_would_mark_unfairly_is_not_certified(fields, check, monkeypatch):
    monkeypatch.setattr("question_bank.variants.certification.MAX_FAILED_DRAWS", 2)
    variants, report = certify_many(item_with(one=fields), "0", 1)
    assert not variants
    assert ("one", check) in [(failure.part, failure.check) for failure in report.failures]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("returns: {a: {key: c, model: fit}}", "exactly one"),
        ("arguments: {c: c}\nreturns: {a: c}\nvary: {c: [1]}", "Give 2 values"),
        ("returns: {a: c}\nvary: {c: [1, 2]}", "No argument depends on 'c'"),
        ("returns: {a: c}\nmistakes: {no-slope: {returns: {b: 1}}}", "returns no 'b'"),
        ("returns: {a: c}\nmistakes: {no-slope: {instead: {fitt: 1}}}", "no name 'fitt'"),
    ],
)
def test_an_authors_slip_is_named_when_the_item_is_loaded(fields, said):
    with pytest.raises(ItemError) as raised:
        item_with(one=fields)
    assert any(said in problem.message for problem in raised.value.problems)
