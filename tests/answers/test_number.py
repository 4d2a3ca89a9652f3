from decimal import ROUND_HALF_EVEN, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from answers.key import Mistake
from answers.number import NumberBox, NumberKey

MISTAKES = (
    Mistake(name="variance-ratio", value=Fraction(49, 16), feedback="You divided 12.25 by 4."),
    Mistake(name="within-share", value=Fraction(16, 65), credit=Fraction(1, 3)),
)
ICC = NumberKey(box=NumberBox(decimals=2, proportion=True), value=Fraction(49, 65), mistakes=MISTAKES)


@pytest.mark.parametrize("typed", ["3.06", "3.0625", "3.1", "49/16"])
def test_a_known_mistake_is_named_with_its_feedback(typed):
    verdict = ICC.judge(typed)
    assert (verdict.outcome, verdict.mistakes) == ("wrong", ("variance-ratio",))
    assert verdict.message == "You divided 12.25 by 4."


def test_one_figure_is_too_little_to_name_a_mistake():
    assert ICC.judge("3").mistakes == ()


def test_a_mistake_can_earn_exact_partial_credit():
    verdict = ICC.judge("0.25")
    assert (verdict.outcome, verdict.credit) == ("partial", Fraction(1, 3))


def test_mistakes_that_coincide_are_reported_together():
    mistakes = (Mistake(name="a", value=3, feedback="A."), Mistake(name="b", value=3.001, feedback="B."))
    verdict = NumberKey(box=NumberBox(decimals=2), value=1, mistakes=mistakes).judge("3")
    assert (verdict.mistakes, verdict.message) == (("a", "b"), "A.\n\nB.")


def test_working_from_a_rounded_earlier_part_costs_nothing():
    deff = NumberKey(box=NumberBox(decimals=2), value=1 + 11 * Fraction(49, 65), also=(1 + 11 * Fraction(3, 4),))
    assert [deff.judge(typed).outcome for typed in ("9.29", "9.25", "9.27")] == ["correct", "correct", "wrong"]


@pytest.mark.parametrize(
    ("typed", "advice"), [("0.8", "2 decimal places"), ("-0.75", "sign"), ("75", "% sign"), ("0.4", "not the right")]
)
def test_common_slips_get_advice_that_does_not_give_the_key(typed, advice):
    assert advice in ICC.judge(typed).message
    assert "0.75" not in ICC.judge(typed).message


def test_a_float_key_on_a_tie_accepts_either_rounding():
    key = NumberKey(box=NumberBox(decimals=2), value=np.float64(2.675))
    assert [key.judge(typed).outcome for typed in ("2.67", "2.68")] == ["correct", "correct"]


def test_without_a_precision_the_exact_value_is_needed():
    key = NumberKey(box=NumberBox(), value=Fraction(1, 3))
    outcomes = [key.judge(typed).outcome for typed in ("2/6", "0.3333333333333333", "0.3333")]
    assert outcomes == ["correct", "correct", "wrong"]


def test_only_the_stated_unit_may_follow_the_number():
    key = NumberKey(box=NumberBox(decimals=1, unit="mmHg"), value=Fraction(52, 5))
    assert [key.judge(typed).outcome for typed in ("10.4 mmHg", "10.4", "10.4 kPa")] == ["correct"] * 2 + ["invalid"]


@pytest.mark.parametrize(
    ("typed", "latex"),
    [("1.234,50", "1234.50"), ("75 %", r"75\%"), ("-1/8", r"-\frac{1}{8}"), ("2e-3", r"2\times 10^{-3}")],
)
def test_the_student_sees_how_a_number_was_read(typed, latex):
    assert ICC.box.read(typed).latex == latex


@given(st.decimals(-(10**7), 10**7, places=7), st.integers(0, 5))
def test_the_rounded_key_is_right_and_two_units_away_is_wrong(value, decimals):
    key = NumberKey(box=NumberBox(decimals=decimals), value=Fraction(value))
    unit = Decimal(10) ** -decimals
    rounded = value.quantize(unit, ROUND_HALF_EVEN)
    for typed in (f"{rounded:f}", f"{rounded:e}", f"{rounded:,f}".replace(",", "\u2009").replace("-", "−")):
        assert key.judge(typed).outcome == "correct"
    assert key.judge(f"{rounded + 2 * unit:f}").outcome == "wrong"


@pytest.mark.parametrize("text", ["-.25", "+5", "5.", "007", "010/04", "-1.5E-3", "-0.05", "-3/8"])
def test_a_key_may_be_written_in_any_usual_way(text):
    assert NumberKey(box=NumberBox(), value=text).value == Fraction(text)
