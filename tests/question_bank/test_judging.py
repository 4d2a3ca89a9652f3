import re
from fractions import Fraction

import pytest

from mixed_models.data_files import read_data
from mixed_models.fitting import fit
from question_bank.format.folder import bundled_item
from question_bank.format.problems import ItemError
from question_bank.judging import judge, read_as
from question_bank.presenting import staff_view, student_view
from question_bank.variants.certification import certify
from question_bank.variants.values import Keys
from tests.support.items import OUTLINE, Question, load

# The ICC is 12.25 / 16.25 = 0.753846, and the design effect 1 + 29 × that = 22.86.
TRIAL = re.sub(r"given:.*?text:", "given: {tau2: 12.25, sigma2: 4, n: 30, m: 8}\ntext:", OUTLINE, flags=re.DOTALL)
CHAIN = TRIAL + "  - {id: size, kind: number, ask: Effective size?, key: m * n / deff, decimals: 1}\n"


@pytest.fixture(scope="module")
def trial():
    return Question(CHAIN)


@pytest.mark.parametrize("deff", ["22.9", "22.86", "22.75", "22.8"])
def test_rounding_an_earlier_value_as_it_was_asked_for_costs_nothing(trial, deff):
    verdict = trial.mark(deff=deff)
    assert (verdict.outcome, verdict.credit, verdict.followed_through) == ("correct", 1, False)


def test_working_on_from_ones_own_right_answer_is_plainly_right(trial):
    assert trial.mark(deff="23.0").outcome == "wrong"
    verdict = trial.mark(icc="0.758", deff="23.0")
    assert (verdict.outcome, verdict.followed_through) == ("correct", False)


def test_a_mistake_is_named_in_the_students_own_numbers(trial):
    verdict = trial.mark(icc="3.06")
    assert (verdict.outcome, verdict.mistakes) == ("wrong", ("variance-ratio",))
    assert "12.25 / 4" in verdict.message
    assert "<code>12.25 / 4</code>" in verdict.feedback_html


def test_feedback_names_an_earlier_part_by_its_question_and_never_gives_its_key(trial):
    assert trial.mark(deff="6.3").message.endswith(
        "`1 + (8 - 1) * x` gives, where `x` answers “What is the intraclass correlation?”"
    )


def test_a_grid_can_label_its_rows():
    question = Question("""
        given: {unit: [Week]}
        text: Fill it in.
        parts: [{id: grid, kind: matrix, ask: Means?, key: [1, 2], row_labels: ['{{ unit }} 1', '{{ unit }} 2']}]
    """)
    assert student_view(question.item, question.variant).parts[0].widget["row_labels"] == ["Week 1", "Week 2"]
    assert question.mark(grid="1, 2").outcome == "correct"


def test_a_formula_too_large_to_compare_is_flagged_in_a_box_or_a_grid():
    question = Question("""
        text: Write them down.
        parts:
          - {id: one, kind: formula, ask: Twice x?, symbols: {x: real}, key: 2 * x}
          - {id: two, kind: matrix, ask: And x?, symbols: {x: real}, key: [[2 * x, x]]}
    """)
    assert question.mark(one="2x + 0*9^9^9^9").flagged
    assert question.mark(two="2x + 0*9^9^9^9, x").flagged
    assert not question.mark(two="3x, x").flagged


def test_mistakes_that_coincide_are_reported_together():
    question = Question(TRIAL.replace("sigma2 / (tau2 + sigma2)\n", "49 / 16\n"))
    assert question.mark(icc="3.06").mistakes == ("variance-ratio", "within-share")


@pytest.mark.parametrize(
    ("icc", "deff", "is_followed"),
    [
        ("0.5", "15.5", True),
        ("3.06", "89.7", True),  # a listed mistake, though no ICC is above 1
        ("3.06", "89.8", True),  # the same, from the unrounded 3.0625
        ("7", "204", False),
        ("1", "30", False),
        ("0", "1", False),
        ("-0.5", "-13.5", False),
        ("0.5", "16.5", False),
    ],
)
def test_a_later_part_is_followed_through_from_a_possible_or_catalogued_answer(trial, icc, deff, is_followed):
    for verdict in (trial.mark(icc=icc, deff=deff), trial.mark({"icc": icc}, deff=deff)):
        assert (verdict.credit, verdict.followed_through, verdict.flagged) == (is_followed, is_followed, False)
        assert ("follows correctly" in verdict.message) == is_followed


def test_follow_through_uses_the_latest_readable_answer(trial):
    assert trial.mark({"icc": "0.5"}, icc="half?", deff="15.5").followed_through
    assert trial.mark({"icc": "0.5"}, icc="0.4", deff="15.5").outcome == "wrong"


def test_follow_through_runs_down_a_chain_even_past_an_unanswered_part(trial):
    assert trial.mark(icc="0.5", deff="15.5", size="15.5").followed_through
    assert trial.mark(icc="0.5", size="15.5").followed_through
    assert trial.mark(icc="0.75", deff="12", size="20").followed_through
    assert not trial.mark(icc="0.5", deff="22.9").followed_through


def test_a_second_mistake_is_named_in_work_from_a_wrong_answer(trial):
    verdict = trial.mark(icc="0.5", deff="4.5")
    assert (verdict.outcome, verdict.mistakes) == ("wrong", ("groups-for-size",))


def test_a_mistake_in_a_formula_is_followed_through_where_the_item_says_what_it_leads_to():
    item = bundled_item("where-lines-are-closest")
    certified = certify(item, "seed", 0)
    centre = -float(Fraction(certified.keys.parts["centre"].key["value"]))

    def mark(moved):
        return judge(item, certified.variant, certified.keys, {"centre": f"{centre:.2f}"}, {"moved": moved})["centre"]

    followed = mark("tau01 - c*tau11")
    assert (followed.credit, followed.followed_through, followed.flagged) == (1, True, False)
    for moved in ("tau01 + c*tau11", "tau01"):
        assert (mark(moved).credit, mark(moved).mistakes) == (0, ("least-variance-sign",))


@pytest.mark.parametrize(
    ("follows", "said"), [("{deff: groups-for-size}", "no earlier part"), ("{icc: ratio}", "no mistake in 'icc'")]
)
def test_a_mistake_can_follow_only_a_mistake_of_an_earlier_part(follows, said):
    with pytest.raises(ItemError, match=said):
        load(OUTLINE.replace("size: 1 + (m - 1) * icc", f"size: {{value: m, follows: {follows}}}"))


def test_a_followed_through_value_that_is_also_a_mistake_is_flagged(trial):
    verdict = trial.mark(icc="0.182", deff="6.3")  # 1 + 29 × 0.182, and also 1 + 7 × 0.754
    assert (verdict.credit, verdict.flagged) == (1, True)
    assert "groups-for-size" in verdict.reason


def test_a_declared_range_decides_what_is_followed_through():
    question = Question(TRIAL.replace("    decimals: 2\n", "    decimals: 2\n    between: [0, 10]\n"))
    assert question.mark(icc="7", deff="204").followed_through


def test_a_matrix_is_followed_through_from_a_number_and_a_number_from_a_matrix():
    question = Question("""
        text: Variance 4.
        parts:
          - {id: variance, kind: number, ask: Variance?, key: 4}
          - {id: matrix, kind: matrix, ask: Matrix?, key: [[variance, 1], [1, 2]]}
          - {id: determinant, kind: number, ask: Determinant?, key: det(matrix)}
    """)
    assert question.mark(variance="5", matrix="5 1; 1 2").followed_through
    assert question.mark(matrix="3 2; 2 2", determinant="2").followed_through
    assert question.mark(matrix="1 0; 0 1", determinant="1").outcome == "wrong"


def test_keys_follow_the_printed_value_and_the_unrounded_one_is_right_too():
    question = Question("""
        let: {third: {value: 1 / 3, decimals: 2}}
        text: A share is {{ third }}.
        parts: [{id: scaled, kind: number, ask: Times 300?, key: 300 * third, decimals: 0}]
    """)
    assert student_view(question.item, question.variant).text == "A share is 0.33."
    assert staff_view(question.item, question.variant, question.keys).parts[0].answer == "99"
    assert [question.mark(scaled=typed).outcome for typed in ("99", "100", "98")] == ["correct", "correct", "wrong"]


@pytest.mark.parametrize(
    ("program", "between", "within"),
    [
        ("lme4", r"centre +\(Intercept\) +([\d.]+)", r"Residual +([\d.]+)"),
        ("statsmodels", r"Var +([\d.]+)", r"Scale: +([\d.]+)"),
        ("stata", r"var\(_cons\) \| +([\d.]+)", r"var\(Residual\) \| +([\d.]+)"),
    ],
)
def test_an_answer_read_from_any_programs_output_is_right(program, between, within):
    item = bundled_item("icc-from-output")
    certified = certify(item, "seed", 0)
    text = student_view(item, certified.variant, program).text
    tau2, sigma2 = (Fraction(re.search(pattern, text)[1]) for pattern in (between, within))
    key = certified.keys.parts["icc"].key
    assert tau2 / (tau2 + sigma2) in map(Fraction, (key["value"], *key["also"]))


def test_squaring_the_printed_standard_deviations_is_right_too():
    item = bundled_item("icc-from-output")
    certified = certify(item, "seed", 0)
    text = student_view(item, certified.variant).text
    tau, sigma = (Fraction(re.search(rf"{row} +[\d.]+ +([\d.]+)", text)[1]) for row in (r"centre +\S+", "Residual"))
    assert tau**2 / (tau**2 + sigma**2) in map(Fraction, certified.keys.parts["icc"].key["also"])


def test_an_unreadable_answer_is_invalid_and_a_preview_needs_no_key(trial):
    verdict = trial.mark(icc="<b>about</b> half")
    assert (verdict.outcome, verdict.mistakes) == ("invalid", ())
    assert "<b>" not in verdict.feedback_html
    assert read_as(trial.item, trial.variant, "icc", "<b>about</b> half").message == verdict.message
    assert "<mfrac>" in read_as(trial.item, trial.variant, "icc", "3/4").html


def test_our_own_fault_is_an_error_and_spoils_no_other_part(trial):
    keys = Keys(parts={"size": trial.keys.parts["size"]})
    verdicts = judge(trial.item, trial.variant, keys, {"icc": "0.75", "size": "10.5"})
    assert [verdict.outcome for verdict in verdicts.values()] == ["error", "correct"]


def test_an_essay_waits_for_a_person():
    question = Question("""
        text: Explain.
        parts: [{id: why, kind: essay, ask: Why?, answer: They share an offset., rubric: [Names the offset]}]
    """)
    assert question.mark(why="Because.").outcome is None
    assert question.mark(why=" ").outcome == "invalid"
    assert "offset" not in student_view(question.item, question.variant).model_dump_json()


def test_a_students_view_holds_no_key_or_mistake(trial):
    shown = student_view(trial.item, trial.variant).model_dump_json() + trial.variant.model_dump_json()
    assert not [secret for secret in ("0.75", "49/65", "22.9", "3.06", "variance-ratio") if secret in shown]


def test_a_choice_or_formula_that_rests_on_an_earlier_number_is_followed_through():
    question = Question(
        TRIAL
        + """\
  - {id: rule, kind: formula, ask: 'For k patients?', symbols: {k: count}, key: 1 + (k - 1) * icc}
  - id: strength
    kind: choice
    ask: Weak or strong?
    shuffle: false
    options: [{text: Weak, right: icc < 0.2}, {text: Strong, right: icc >= 0.2}]
"""
    )
    assert question.mark(strength="A").outcome == "wrong"
    assert question.mark(icc="0.03", strength="A").followed_through
    assert question.mark(rule="1 + 0.75(k - 1)").outcome == "correct"
    assert question.mark(icc="0.03", rule="1 + 0.03(k - 1)").followed_through


def test_glmers_default_fit_is_right_where_students_fit_a_logistic_model():
    question = Question("""
        data:
          visits: {formula: y ~ (1 | id), groups: {id: 40}, rows: 4, fixed: 0, random: {id: 3}, family: binomial}
        fits: {fit: {formula: y ~ (1 | id), family: binomial}}
        text: Fit the data.
        parts: [{id: variance, kind: number, ask: Variance?, key: fit.tau2, decimals: 2}]
    """)
    data = read_data(question.variant.data["visits"].encode())
    laplace, quadrature = (
        f"{fit('y ~ (1 | id)', data, method=method, family='binomial').random[0].cov[0, 0]:.2f}"
        for method in ("Laplace", "ML")
    )
    assert laplace != quadrature
    assert question.mark(variance=laplace).outcome == question.mark(variance=quadrature).outcome == "correct"


def test_a_model_is_judged_on_the_structure_of_the_students_data():
    question = Question("""
        data:
          marks:
            formula: y ~ arm + (1 | school/room)
            groups: {school: 6, room: 2}
            rows: 3
            columns: {arm: {levels: [old, new], per: school}}
            fixed: [50, 2]
            random: {school: 4, 'room:school': 2}
            residual_variance: 9
        text: Rooms lie within schools.
        parts:
          - id: model
            kind: model
            ask: Model?
            key: y ~ arm + (1 | school/room)
            mistakes: {ignored-clustering: y ~ arm}
    """)
    assert question.mark(model="mixed y i.arm || school: || room:").outcome == "correct"
    assert question.mark(model="y ~ arm + (1 | school) + (1 | room)").outcome == "correct"
    assert question.mark(model="y ~ arm + (1 | school)").outcome == "wrong"
    assert question.mark(model="y ~ arm").mistakes == ("ignored-clustering",)
