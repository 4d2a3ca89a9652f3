"""Items in which the student's code fits nothing: a simulation, matrix algebra, and reading a logistic model."""

from functools import cache

import pytest

from question_bank.format.folder import bundled_bank
from question_bank.format.loading import load_item
from question_bank.judging import judge
from question_bank.variants.certification import certify

pytestmark = pytest.mark.needs("sandbox")

ITEMS = {
    "simulation": r"""
        given: {df: {from: 4, to: 6}}
        parts:
          - id: f
            arguments: {df: df}
            vary: {df: [df - 2, 3 * df]}
            returns: {rate: {key: "2 * pt(-1.96, df)", tolerance: {absolute: 0.006}}}
            solution:
              python: "import numpy as np\ndef f(df): return np.mean(abs(np.random.standard_t(df, 200_000)) > 1.96)"
              r: f <- function(df) mean(abs(rt(2e5, df)) > 1.96)
    """,
    "algebra": r"""
        given: {a: {from: 2, to: 9}}
        let: {Z: "[[1, 0], [1, 1], [1, 3]]", D: "[[a, 0.5], [0.5, 1]]", r: "[1, -2, a]"}
        parts:
          - id: f
            arguments: {Z: Z, D: D, r: r}
            vary: {a: [a + 1, a / 2]}
            returns: {b: "D @ t(Z) @ inverse(Z @ D @ t(Z) + identity(3)) @ r"}
            solution:
              python: "import numpy as np\ndef f(Z, D, r): return D @ Z.T @ np.linalg.solve(Z @ D @ Z.T + np.eye(3), r)"
              r: f <- function(Z, D, r) D %*% t(Z) %*% solve(Z %*% D %*% t(Z) + diag(3), r)
    """,
    "logistic": r"""
        data:
          wards:
            formula: y ~ arm + (1 | ward)
            family: binomial
            groups: {ward: 20}
            rows: 20
            columns: {arm: {levels: [a, b]}}
            fixed: [-0.5, 1]
            random: {ward: 1}
        fits: {fit: {formula: y ~ arm + (1 | ward), family: binomial}}
        parts:
          - id: f
            arguments: {data: wards, beta: fit.beta}
            returns: {odds_ratio: exp(fit.fixed.armb), X: {key: fit.X, up_to: coding}}
            solution:
              python: |
                import math, pandas
                def f(d, b): return dict(odds_ratio=math.exp(b[1]), X=pandas.get_dummies(d.arm))
              r: f <- function(d, beta) list(odds.ratio = exp(beta[2]), X = model.matrix(~ arm, d))
    """,
}


@cache
def drawn(name):
    head = "\n        id: x\n        title: X\n        text: X"
    body = ITEMS[name].replace(
        "- id: f\n", "- id: f\n" + "".join(f"{'':12}{line}\n" for line in ("kind: code", "ask: X", "function: f"))
    )
    item = load_item(head + body, bundled_bank().resources)
    return item, certify(item, "0", 0)


def mark(name, source, language="python"):
    item, certified = drawn(name)
    return judge(item, certified.variant, certified.keys, {"f": source}, language=language)["f"]


@pytest.mark.parametrize("language", ["python", pytest.param("r", marks=pytest.mark.needs("r"))])
@pytest.mark.parametrize("name", ITEMS)
def test_values_reach_both_languages_in_the_form_that_they_compute_with(name, language):
    verdict = mark(name, getattr(drawn(name)[0].parts[0].solution, language), language)
    assert verdict.outcome == "correct", (verdict.message, verdict.reason)


def test_a_pasted_rate_fails_though_the_item_has_no_data():
    assert mark("simulation", "def f(df): return 0.11").mistakes == ("same-for-all-data",)


def test_a_design_matrix_with_another_column_space_is_wrong():
    source = "import numpy as np\ndef f(d, b): return dict(odds_ratio=np.exp(b[1]), X=np.c_[d.y, d.arm == 'a'])"
    assert mark("logistic", source).credit == 0.5
