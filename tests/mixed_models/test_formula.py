import contextlib
import random

import numpy as np
import pytest

from mixed_models.errors import FormulaError, ModelError
from mixed_models.formula import parse_formula, parse_terms
from mixed_models.matrices import build_matrices


@pytest.mark.parametrize(
    ("typed", "expanded"),
    [
        ("y~(1|g)", "y ~ 1 + (1 | g)"),
        ("y ~ x + (x|g)", "y ~ x + (1 + x | g)"),
        ("y ~ (x - 1|g) + x + 0", "y ~ 0 + x + (0 + x | g)"),
        ("y ~ x + (1|a/b/c)", "y ~ x + (1 | a) + (1 | b:a) + (1 | c:(b:a))"),
        ("y ~ x + ((x||factor(g)))", "y ~ x + (1 + x || g)"),
        ("y ~ (1||g) + (1|g)", "y ~ 1 + (1 | g)"),
        ("y ~ a*b - a:b + -1", "y ~ 0 + a + b"),
        ("log(y) ∼ x\u00a0− 1 + (1 ∣ `my id`)  # a note", "log(y) ~ 0 + x + (1 | `my id`)"),
        ("y ~ offset(log(t)) + Q('a b') + I(x**2)", "y ~ `a b` + I(x^2) + offset(log(t))"),
        ("cbind(s,n-s) ~ Days.1", "cbind(s, n - s) ~ Days.1"),
    ],
)
def test_shorthand_is_expanded_to_a_formula_that_reads_back_equal(typed, expanded):
    assert str(parse_formula(typed)) == expanded
    assert parse_formula(expanded) == parse_formula(typed)


def test_a_double_bar_makes_each_term_independent():
    (term,) = parse_formula("y ~ (x + w || g)").random
    assert term.blocks == (parse_terms("~ 1"), parse_terms("0 + x"), parse_terms("w - 1"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("y = x", "one '~'"),
        ("~ x", "response is missing"),
        ("y ~ x +", "missing after '+'"),
        ("y ~ x z", "'+' is missing before 'z'"),
        ("y ~ x (1 | g)", "Is a '+' missing"),
        ("y ~ x + 1 | g", "its own brackets"),
        ("y ~ (x | )", "grouping column is missing"),
        ("y ~ (0 | g)", "intercept or a slope"),
        ("y ~ (1 | a + b)", "their own term"),
        ("y ~ x * (1 | g)", "can only be added"),
        ("y ~ x - 10", "I(x - 10)"),
        ("y ~ d$x", "without the data's name"),
        ("y ~ y + x", "also among the predictors"),
        ("y ~ I(x +)", "cannot be read"),
        ("y ~ log(x, 2, 3)", "number of arguments"),
        ("y ~ poly(x, 1000)", "from 1 to 20"),
        ("y ~ I(__import__('os'))", "not a function"),
        ("y ~ " + "(" * 51 + "x" + ")" * 51, "50 levels"),
        ("y ~ " + "x + " * 500 + "x", "2,000 characters"),
        ("y ~ " + "*".join("abcdefghijklmnopqrstuvw"), "256 terms"),
    ],
)
def test_an_unreadable_formula_is_refused_with_its_cause(typed, words):
    with pytest.raises(FormulaError) as refusal:
        parse_formula(typed)
    assert words in str(refusal.value)


def test_any_text_is_either_refused_or_read_as_a_model_that_reads_back():
    pieces = [
        *"xxwwaagg++++--*:/^|,()=<",
        "||",
        "0",
        "1",
        "2",
        "1e999",
        "%in%",
        "==",
        '"p"',
        "TRUE",
        "`q r`",
        ".",
        "pi",
    ]
    calls = ["", "", "I", "log", "factor", "C", "poly", "scale", "offset", "cbind", "ave", "mean", "relevel", "ifelse"]
    data = {name: np.arange(6.0) ** power for power, name in enumerate(["y", "x", "w", "q r"])}
    data |= {"a": np.array(list("pqpqpq")), "g": np.array(list("aabbcc"))}
    rng, read = random.Random(0), 0

    def text(depth):
        parts = (
            f"{rng.choice(calls)}({text(depth - 1)})" if depth and rng.random() < 0.4 else rng.choice(pieces)
            for _ in range(rng.choice([1, 1, 3]))
        )
        return rng.choice(" +,|" if depth < 2 else " +").join(parts)

    for _ in range(6000):
        with contextlib.suppress(ModelError):
            model = parse_formula(f"{rng.choice(['y', 'y', text(1)])} ~ {text(2)}")
            read += 1
            assert str(parse_formula(str(model))) == str(model)
            assert np.isfinite(build_matrices(model, data).x).all()
    assert read > 300


def test_deeply_nested_calls_are_worked_out_once_each():
    model = parse_formula("y ~ " + "scale(" * 48 + "x" + ")" * 48)
    x = build_matrices(model, {"y": np.arange(3.0), "x": np.array([10.0, 20, 30])}).x
    assert x[:, 1] == pytest.approx([-1, 0, 1])
