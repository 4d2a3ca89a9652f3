import os
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from expressions import ExpressionError, parse
from expressions.evaluation import FUNCTIONS
from expressions.numbers import decimal_text, exact
from expressions.values import SCALAR_TYPES

SCOPE = {
    "tau2": F("12.25"),
    "sigma2": 4,
    "lambda": F(1, 2),
    "D": [[2, F("0.1")], [F("0.1"), F("0.04")]],
    "v": (3, 1, 2),
    "x": np.array([10.0, 12.0]),
    "fit": {"icc": np.float64(0.7), "fixed": {"armtreated": -2.5}, "blups": {"1": 4, "2": 6}},
}


def value(source, **functions):
    return parse(source).evaluate(SCOPE, functions)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("tau2 / (tau2 + sigma2)", F(49, 65)),
        ("0.1 + 0.2 == 0.3", True),
        ("-2^2 + 2**3^2 - 2^-1", F(1015, 2)),
        ("8 / 4 / 2 - 1 - 1", -1),
        ("[7 // 2, 7 % 2, sqrt(tau2), 1 - lambda]", [3, 1, F(7, 2), F(1, 2)]),
        ("[round(2.675, 2), round(-0.5), signif(0.0012345, digits=2)]", [F("2.68"), -1, F("0.0012")]),
        ("[ceil(sqrt(2)^2), floor(-1.5)]", [2, -2]),
        ("1 < sigma2 <= 4 and not 2 > 3", True),
        ("false and 1 / 0 > 1", False),
        ('"weak" if fit.icc < 0.05 else "strong" if fit.icc == 0.7 else 1 / 0', "strong"),
        ('fit.fixed["arm" + "treated"]', -2.5),
        ("[mean(fit.blups), fit.blups[2], 'icc' in fit, 5 in v]", [5, 6, True, False]),
        ("x - 10", [0, 2]),
        ("[v[1], D[1, 2], D[2][2]]", [3, F("0.1"), F("0.04")]),
        ("[v[v > 1], v[[3, 1]], column(D, 1)]", [[3, 2], [2, 3], [2, F("0.1")]]),
        ("[1, 2] @ D @ [1, 2] + 1", F("3.56")),
        ("[[1, 2], [0, 1]] @ D @ t([[1, 2], [0, 1]])", [[F("2.56"), F("0.18")], [F("0.18"), F("0.04")]]),
        ("[det(D), trace(D), is_positive_definite(D), is_positive_definite(-D)]", [F("0.07"), F("2.04"), True, False]),
        ("6.25 * ones(2, 2) + 3.75 * identity(2)", [[10, F("6.25")], [F("6.25"), 10]]),
        ("cov2cor([[4, 3], [3, 9]])", [[1, F(1, 2)], [F(1, 2), 1]]),
        ("cbind(1, [4, 5], diag([2, 3]))", [[1, 4, 2, 0], [1, 5, 0, 3]]),
        ("outer([1, 2], [3, 4])", [[3, 4], [6, 8]]),
        ("[sort(v), order(v), rank([5, 1, 5]), cumsum(v)]", [[1, 2, 3], [2, 3, 1], [F(5, 2), 1, F(5, 2)], [3, 4, 6]]),
        ("[sum(v), mean(v), median([1, 2, 4, 9]), var(v), min(v, 0), which_max(v)]", [6, 2, 3, 1, 0, 1]),
        ("c(rep([0, 1], 2), rep([0, 1], each=2), rep([7, 8], [1, 2]))", [0, 1, 0, 1, 0, 0, 1, 1, 7, 8, 8]),
        ("c(seq(2), seq(0, 1, 0.5), seq(3, 2, by=-1))", [1, 2, 0, F(1, 2), 1, 3, 2]),
        ("group_means([1, 2, 5], ['b', 'a', 'b'])", [3, 2]),
        ("[k^2 for k in v if k > 1]", [9, 4]),
        ("ifelse(v > 1, 'big', 'small')", ["big", "small", "big"]),
    ],
)
def test_keys_are_worked_out_exactly(source, expected):
    assert value(source) == expected


@pytest.mark.parametrize(
    ("source", "tabulated"),
    [
        ("qt(0.975, 6)", 2.4469),
        ("2 * pt(-1.96, df=6)", 0.0977),
        ("qnorm(0.975)", 1.96),
        ("pnorm(12, 10, 2)", 0.8413),
        ("qchisq(0.95, 1)", 3.8415),
        ("pchisq(5.9915, 2)", 0.95),
        ("qf(0.95, 2, 10)", 4.1028),
        ("expit(-0.8)", 0.31),
        ("log(8, 2) + log(e) + exp(logit(0.2))", 4.25),
    ],
)
def test_distributions_and_links_agree_with_printed_tables(source, tabulated):
    assert value(source) == pytest.approx(tabulated, abs=1e-4)


@given(st.lists(st.lists(st.integers(-9, 9), min_size=3, max_size=3), min_size=3, max_size=3))
def test_determinant_and_inverse_agree_with_numpy(rows):
    determinant = parse("det(M)").evaluate({"M": rows})
    assert determinant == round(np.linalg.det(rows))
    if determinant:
        assert np.allclose(np.array(parse("inverse(M)").evaluate({"M": rows}), float), np.linalg.inv(rows))


@given(st.lists(st.fractions(-99, 99, max_denominator=50).filter(bool), min_size=3, max_size=3))
def test_plain_arithmetic_is_the_same_on_single_numbers_and_on_vectors(numbers):
    a, b, c = numbers
    expression, expected = parse("-a^2 - (b - 0.1) / c / 3 + a * b^3"), -(a**2) - (b - F("0.1")) / c / 3 + a * b**3
    assert expression.evaluate({"a": exact(a), "b": exact(b), "c": exact(c)}) == expected
    assert expression.evaluate({"a": [a, a], "b": b, "c": c}) == [expected, expected]


@given(st.floats(-1e30, 1e30), st.integers(0, 12))
def test_a_float_is_printed_from_fifteen_figures_with_halves_away_from_zero(number, decimals):
    with localcontext(prec=60, rounding=ROUND_HALF_UP):
        expected = Decimal(f"{number:.14e}").quantize(Decimal(10) ** -decimals)
    assert decimal_text(number, decimals) == f"{expected if expected else abs(expected):f}"


def test_a_caller_can_supply_functions():
    assert value("twice(v, plus=1)[1]", twice=lambda x, plus: 2 * np.array(x) + plus) == 7


def test_names_used_leave_out_fields_functions_and_loop_variables():
    assert parse("sum([k * fit.icc for k in v]) + round(a, digits=b)").names == {"fit", "v", "a", "b"}


def test_a_misspelt_name_is_found_even_in_a_branch_not_taken():
    with pytest.raises(ExpressionError, match=r"“sigam2”. Did you mean “sigma2”\? \(at character 16\)"):
        parse("1 if true else sigam2").check(SCOPE)


@pytest.mark.parametrize(
    ("source", "words", "position"),
    [
        ("1 + sqtr(2)", "Did you mean “sqrt”", 4),
        ("fit.fxed", "Did you mean “fixed”", 4),
        ("fit.__class__", "no field", 4),
        ("tau2.numerator", "no part", 5),
        ("v[0]", "Indices start at 1", 1),
        ("v + [1, 2]", "sizes differ", 2),
        ("D @ v", "Cannot multiply a 2 × 2 matrix by a vector of 3", 2),
        ("inverse([[1, 2], [2, 4]])", "singular", 0),
        ("1 / (sigma2 - 4)", "divides by zero", 2),
        ("log(-1)", "no real value", 0),
        ("(-8)^(1/3)", "no real value", 4),
        ("qt(2, 6)", "no real value", 0),
        ("'a' * 3", "not text", 4),
        ("2 tau2", "cannot follow", 2),
        ("(1 + 2", "never closed", 0),
        ("1 if v else 2", "True or false", 2),
    ],
)
def test_an_error_says_what_and_where(source, words, position):
    with pytest.raises(ExpressionError) as error:
        value(source)
    assert words in error.value.message
    assert error.value.position == position


@pytest.mark.parametrize(
    "source",
    [
        "9^9^9^9",
        "1e999999999",
        "seq(10^12)",
        "rep(1, 10^12)",
        "identity(10^6)",
        "inverse(identity(300))",
        "round(1, 10^9)",
        "[[[1 for a in seq(999)] for b in seq(999)] for c in seq(999)]",
        "(" * 51 + "1" + ")" * 51,
        "v" + "[1]" * 600,
        "[sigma2 * sigma2 * k for k in seq(300000)]",
        "1+" * 1000 + "1",
    ],
)
def test_work_is_bounded(source):
    with pytest.raises(ExpressionError, match=r"limit|too large|too many"):
        value(source)


def is_of_the_language(result):
    if isinstance(result, list):
        return all(map(is_of_the_language, result))
    return type(result) in {*SCALAR_TYPES, dict}


def test_no_expression_raises_anything_but_its_own_error():
    random = Random(0)
    leaves = [*SCOPE, "0", "-1", "0.5", "1e300", "'a'", "true", "[]", "[[]]", "[[1], 2]", "[1, 'a']", "[fit]"]
    shapes = [f"{name}({', '.join(['{}'] * count)})" for name in FUNCTIONS for count in (0, 1, 1, 2, 3)]
    shapes += [
        f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "/", "^", "//", "%", "@", "<", "==", "in", "and", "or"]
    ] * 12
    shapes += ["{}[{}]", "{}[{}, {}]", "[{}, {}]", "-{}", "[{} for k in {}]", "({} if {} else {})", "{} {})"] * 12

    def grown(depth):
        return random.choice(shapes).format(*(grown(depth - 1) for _ in range(3))) if depth else random.choice(leaves)

    worked = 0
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 4000))):
        try:
            result = value(grown(random.randint(1, 2)))
        except ExpressionError:
            continue
        assert is_of_the_language(result)
        worked += 1
    assert worked > 200
