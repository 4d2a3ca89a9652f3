from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from answers.formula import FormulaBox, FormulaKey, formula_text
from answers.key import Mistake

SYMBOLS = {"tau_00": "positive", "sigma": "positive", "n": "count", "rho": "unit", "c": "real"}
BOX = FormulaBox(symbols=SYMBOLS)
DEFF = FormulaKey(box=BOX, value="1+(n-1)*rho", mistakes=(Mistake(name="n-for-n-less-one", value="1+n*rho"),))

# How each notation writes each symbol and operation, apart from the printer under test.
ASCII = {"+": "({}+{})", "-": "({}-{})", "*": "({}*{})", "/": "({}/{})", "square": "({})^2", "root": "sqrt({})"}
ASCII |= {"exp": "exp({}/9)", "log": "log({})", "abs": "abs({})", "minus": "(-{})", "half": "0.5"}
NOTATIONS = {
    "ascii": ASCII,
    "r": ASCII | {"+": "({} + {})", "square": "({}) ^ 2", "half": "(1/2)", "tau_00": "tau00", "root": "({})^.5"},
    "python": ASCII | {"square": "({})**2", "root": "np.sqrt({})", "exp": "math.e**({}/9)", "log": "np.log({})"},
    "unicode": ASCII
    | {"-": "[{} − {}]", "*": "({}×{})", "/": "({}÷{})", "square": "({})²", "root": "√({})", "log": "ln({})"}
    | {"abs": "|({})|", "half": "½", "tau_00": "τ₀₀", "sigma": "σ", "rho": "ρ"},
    "latex": {"+": r"\left({}+{}\right)", "-": r"\left[{}-{}\right]", "*": r"\{{({})\,({})\}}"}
    | {"/": r"\frac{{{}}}{{{}}}", "square": r"\left({}\right)^{{2}}", "root": r"\sqrt{{{}}}", "exp": "e^{{{}/9}}"}
    | {"log": r"\ln\left({}\right)", "abs": r"\left|{}\right|", "minus": "(-{})", "half": r"\tfrac12"}
    | {"tau_00": r"\tau_{{00}}", "sigma": r"\sigma ", "rho": r"\rho "},
}
formulas = st.recursive(
    st.tuples(st.sampled_from([*SYMBOLS, "2", "3", "half"])),
    lambda inner: (
        st.tuples(st.sampled_from("+-*/"), inner, inner)
        | st.tuples(st.sampled_from(["square", "root", "exp", "log", "abs", "minus"]), inner)
    ),
    max_leaves=8,
)


def written(formula, notation):
    head, *operands = formula
    return NOTATIONS[notation].get(head, head).format(*(written(operand, notation) for operand in operands))


def usable_key(formula):
    key = FormulaKey(box=BOX, value=written(formula, "ascii"))
    assume(key.self_test() == [])
    return key


@settings(max_examples=120)
@given(formulas)
def test_any_formula_reads_back_equal_in_each_notation(formula):
    key = usable_key(formula)
    reading = BOX.read(key.value)
    for typed in [*(written(formula, notation) for notation in NOTATIONS), reading.latex, reading.value]:
        assert key.judge(typed).outcome == "correct", typed


@settings(max_examples=120)
@given(formulas, st.sampled_from(list(NOTATIONS)), st.sampled_from(["+10^-40", "-rho/10^9", "+exp(-90n)", "+1"]))
def test_a_perturbed_formula_is_never_accepted(formula, notation, change):
    assert usable_key(formula).judge(written(formula, notation) + change).outcome == "wrong"


@settings(max_examples=60)
@given(formulas, st.sampled_from(["({})*sqrt(sigma^2)/sigma", "log(exp(c))-c+{}", "{}+expit(c)+expit(-c)-1"]))
def test_a_formula_wrapped_in_an_identity_is_still_right(formula, identity):
    key = usable_key(formula)
    assert key.judge(identity.format(key.value)).outcome == "correct"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("exp(-c^2/(2*0.0001))", "exp(-5000c^2)"),
        ("exp(-c^2/(2*0.0001))", "1/exp(5000c^2)"),
        ("1-(1-rho)^(500n)", "1-exp(500n*log(1-rho))"),
        ("rho", "rho+exp(-10^7)-exp(-10000000)"),
        ("rho", "rho+exp(exp(exp(n)))-exp(exp(exp(n)))"),
    ],
)
def test_a_right_formula_is_right_however_large_or_small_its_values(key, typed):
    assert FormulaKey(box=BOX, value=key).judge(typed).outcome == "correct"


@pytest.mark.parametrize("tail", ["+10^50000-10^50000", "+0*9^9^9^9", "+exp(-10^12)"])
def test_a_formula_that_cannot_be_decided_goes_to_a_person_and_says_so(tail):
    verdict = DEFF.judge(DEFF.value + tail)
    assert (verdict.flagged, verdict.credit) == (True, 0)
    assert "a person will check it" in verdict.message


@pytest.mark.parametrize("typed", ["n*rho", "1+(n-1)*rho+10^-200", "1+(n-1)*rho+exp(sqrt(-n))-exp(sqrt(-n))"])
def test_a_formula_that_is_shown_to_differ_troubles_no_one(typed):
    verdict = DEFF.judge(typed)
    assert (verdict.outcome, verdict.flagged) == ("wrong", False)


def test_a_mistake_is_recognised_in_any_arrangement():
    assert DEFF.judge("ρn + 1").mistakes == ("n-for-n-less-one",)


def test_the_counter_example_is_true_and_kept_out_of_the_message():
    verdict = DEFF.judge("n*rho")
    assert (
        verdict.counter_example == "With n = 10, rho = 0.125, your formula gives 1.25, but the right one gives 2.125."
    )
    assert not any(character.isdigit() for character in verdict.message)


@pytest.mark.parametrize(("typed", "words"), [("sqrt(-n)", "no real value"), ("1+(n-1)rho+1e-12", "out by 1.0e-12")])
def test_the_counter_example_explains_what_two_values_cannot(typed, words):
    assert words in DEFF.judge(typed).counter_example


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("c^2+2c n+n^2", "correct"),
        ("(2c^2+4c n+2n^2)/2", "correct"),
        ("c^2+n^2", "wrong"),
        ("(c+n)^2", "invalid"),
        ("(c+n)^(1+1)", "invalid"),
        ("(c+n)(c+n)", "invalid"),
        ("c(c+2n)+n^2", "invalid"),
        ("(c+n)/(c+n)^-1", "invalid"),
        ("(c+n)/(1/(c+n))", "invalid"),
    ],
)
def test_typing_the_question_back_earns_nothing(typed, outcome):
    key = FormulaKey(box=FormulaBox(symbols=SYMBOLS, expanded=True), value="(c+n)^2")
    assert key.judge(typed).outcome == outcome


def test_a_symbol_can_be_ruled_out():
    key = FormulaKey(box=FormulaBox(symbols={"n": "count"}, without=("rho",)), value="n")
    assert key.judge("n + ρ - ρ").message == "Write the formula without rho."


def test_givens_are_put_into_the_key_exactly():
    scope = {"n": 12, "c": Fraction(-1, 3), "fit": {"df": 6}, "centred": True}
    text = formula_text("sqrt(n) * rho + c^2 + fit.df if centred else 0", ["rho"], scope)
    key = FormulaKey(box=FormulaBox(symbols={"rho": "unit"}), value=text)
    assert key.judge("2 sqrt(3) rho + 55/9").outcome == "correct"


def test_a_key_that_is_never_real_is_our_fault_and_fails_its_own_test():
    key = FormulaKey(box=BOX, value="sqrt(-n)")
    assert key.judge("n").outcome == "error"
    assert key.self_test()


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("sigma2/sigma2+n", r"\frac{\sigma^{2}}{\sigma^{2}} + n"),
        ("n^1/2", r"\frac{n^{1}}{2}"),
        ("(1-ρ)τ00*2", r"\left(1 - \rho\right)\,\tau_{00} \cdot 2"),
        ("(-c)^2", r"\left(-c\right)^{2}"),
    ],
)
def test_the_student_sees_how_a_formula_was_read(typed, latex):
    assert BOX.read(typed).latex == latex


@pytest.mark.parametrize(
    ("typed", "words"),
    [("sigam", "Did you mean “sigma”"), ("(n", "never closed"), ("n)", "never opened"), ("n+", "missing after “+”")],
)
def test_an_unreadable_formula_is_told_why(typed, words):
    assert words in DEFF.judge(typed).message


def test_the_limits_on_length_and_nesting_are_exact():
    assert DEFF.judge("(" * 49 + DEFF.value + ")" * 49).outcome == "correct"
    assert "50 levels" in DEFF.judge("(" * 50 + DEFF.value + ")" * 50).message
    assert DEFF.judge(DEFF.value + "+0" * 994 + " ").outcome == "correct"
    assert "2,000" in DEFF.judge(DEFF.value + "+0" * 995).message
