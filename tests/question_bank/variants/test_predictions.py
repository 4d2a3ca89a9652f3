import numpy as np
import pytest

from expressions import parse
from mixed_models.fitting import fit
from question_bank.variants.fit_record import FIT_FUNCTIONS, FitRecord
from tests.support.items import Question

# Four centres of three. MSB = 15 on 2 df and MSW = 1 on 8, so τ² = 14/3 with variance 901/36, and λ = 14/15.
TRIAL = {
    "centre": np.repeat(list("abcd"), 3),
    "arm": np.repeat(["control", "treated"], 6),
    "y": np.repeat([10.0, 12, 14, 18], 3) + np.tile([-1, 0, 1], 4),
}
REACH = np.exp(1.959964 * (901 / 36) ** 0.5 / (14 / 3))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('predict(fit, arm="treated")', 16),
        ('predict(fit, arm=["control", "treated"])', [11, 16]),
        ('predict(fit, arm="treated", centre=["d", "new"])', [16 + 2 * 14 / 15, 16]),
        ("predict(empty)", 13.5),
        ("fit.group_coefficients[1, 1]", 11 - 14 / 15),
        ("[fit.variance_lower[1], fit.variance_upper[1]]", [14 / 3 / REACH, 14 / 3 * REACH]),
    ],
)
def test_an_item_can_ask_for_predictions_and_limits_for_variances(source, expected):
    fits = {"fit": "y ~ arm + (1 | centre)", "empty": "y ~ (1 | centre)"}
    scope = {name: FitRecord(fit(formula, TRIAL)) for name, formula in fits.items()}
    assert parse(source).evaluate(scope, FIT_FUNCTIONS) == pytest.approx(expected, rel=1e-5)


def test_a_prediction_comes_from_the_coefficients_as_they_were_printed():
    question = Question("""
        data:
          study: {formula: y ~ t + (1 | g), groups: {g: 8}, columns: {t: {values: [0, 1, 2]}}, fixed: [5, 2],
                  random: {g: 4}, residual_variance: 1}
        fits: {fit: y ~ t + (1 | g)}
        outputs: {summary: {fit: fit, programs: [statsmodels]}}
        text: '{{ summary }}'
        parts:
          - {id: asked, kind: number, ask: At 2.5?, key: 'predict(fit, t=2.5)', decimals: 6}
          - {id: by_hand, kind: number, ask: Again?, key: fit.intercept + 2.5 * fit.fixed.t, decimals: 6}
    """)
    assert question.keys.parts["asked"].key["value"] == question.keys.parts["by_hand"].key["value"]
