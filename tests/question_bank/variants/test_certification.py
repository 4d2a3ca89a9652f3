import csv
import io
from fractions import Fraction

import pytest

from question_bank.display.statement import passages_of
from question_bank.variants.certification import Uncertifiable, certify, certify_many
from question_bank.variants.known_values import failed_checks
from question_bank.variants.shuffle import shuffled
from question_bank.variants.values import Keys, Variant
from tests.support.items import OUTLINE, Question, load

SUM = """
given: {given}
{more}
text: Add up {{{{ a }}}}.
parts: [{{id: total, kind: number, ask: Total?, key: sum(a){part}}}]
"""
TRIAL = """
data:
  trial:
    formula: y ~ arm + (1 | centre)
    groups: {centre: 8}
    rows: 6
    columns: {arm: {levels: [control, treated], per: centre}}
    fixed: [10, 2]
    random: {centre: 9}
    residual_variance: 3
fits: {fit: y ~ arm + (1 | centre)}
text: Fit the data.
parts: [{id: icc, kind: number, ask: ICC?, key: fit.icc, decimals: 3, mistakes: {ml-for-reml: fit.ml.icc}}]
"""


def adding(given, more="", part=""):
    return load(SUM.format(given=given, more=more, part=part))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def statement_html(variant):
    return "".join(passage.html for passage in passages_of(variant.blocks, ()))


@pytest.mark.parametrize("size", [1, 2, 3, 17, 64, 1000])
def test_the_secret_order_holds_every_combination_once(size):
    assert sorted(shuffled("seed", index, size) for index in range(size)) == list(range(size))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("{from: -0.2, to: 0.2, step: 0.1, without: [0, 0.1]}", [-0.2, -0.1, 0.2]),
        ("{from: 1, to: 2, count: 2}", [[1, 1], [1, 2], [2, 1], [2, 2]]),
        ("{from: 1, to: 3, count: 2, distinct: true}", [[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]),
        ("{shuffle: [0.5, 4]}", [[0.5, 4], [4, 0.5]]),
        ("[3, 7]", [3, 7]),
    ],
)
def test_no_givens_repeat_before_the_combinations_run_out(given, expected):
    variants, report = certify_many(adding(f"{{a: {given}}}"), "seed", len(expected))
    assert sorted(each.variant.givens["a"] for each in variants) == expected
    assert report.warnings == []


def test_the_author_is_told_when_students_must_share_a_variant():
    variants, report = certify_many(adding("{a: {from: 1, to: 10}}", "require: [a > 7]"), "seed", 7)
    assert {each.variant.givens["a"] for each in variants[:3]} == {8, 9, 10}
    assert "only 3 different variants" in report.warnings[0]
    assert (report.redrawn, report.spreads[0].share) == (0, 3 / 7)


def test_a_variant_depends_on_the_seed_and_survives_storage():
    item = load(OUTLINE)
    first, again, other = (certify(item, seed, 0) for seed in ("one", "one", "two"))
    assert first == again
    assert first.variant.fingerprint != other.variant.fingerprint
    assert Variant.model_validate_json(first.variant.model_dump_json()) == first.variant
    assert Keys.model_validate_json(first.keys.model_dump_json()) == first.keys


def test_a_draw_on_which_a_mistake_earns_the_credit_is_drawn_again_and_reported():
    item = adding("{a: [1, 2, 3]}", "mistakes: {squared: No.}", ", mistakes: {squared: 3 * a^2 - 2 * a}")
    variants, report = certify_many(item, "seed", 10)
    assert {each.variant.givens["a"] for each in variants} == {2, 3}
    (failure,) = report.failures
    assert (failure.check, failure.part, failure.examples[0]) == ("mistakes", "total", {"a": 1})
    assert "drawn again" in report.warnings[0]
    assert "squared" in report.warnings[0]


@pytest.mark.parametrize("mistake", ["a + 0.04", "a + 0.05", "a - 0.049"])
def test_a_mistake_within_the_tolerance_is_never_certified(mistake):
    item = adding("{a: [1, 2]}", "mistakes: {near: No.}", f", decimals: 1, mistakes: {{near: {mistake}}}")
    with pytest.raises(Uncertifiable, match="'near' earns full credit"):
        certify(item, "seed", 0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("key: 1 + (n - 1) * icc", "key: 1 / (n - n)"), "part 'deff'.*divides by zero"),
        (("text: |", "require: [n > 99]\ntext: |"), "'n > 99' does not hold"),
        (("them {{ sigma2 }}", "them {{ sqrt(sigma2 + 0.001) | 2 }}"), "Name it under `let`"),
        (("    decimals: 2\n", ""), "no short exact form"),
    ],
)
def test_an_item_that_cannot_be_certified_says_why(change, words):
    text = OUTLINE.replace(*change).replace("{from: 1.5, to: 14, step: 0.05}", "[1.01]")
    with pytest.raises(Uncertifiable, match=words):
        certify(load(text.replace("{from: 2, to: 9, step: 0.05}", "[2]")), "seed", 0)


def test_the_key_is_the_reml_icc_of_the_file_that_the_student_downloads():
    question = Question(TRIAL)
    centres = {}
    for row in rows_of(question.variant.data["trial"]):
        centres.setdefault((row["arm"], row["centre"]), []).append(Fraction(row["y"]))
    # In a balanced design REML gives the estimates of the analysis of variance.
    means = {centre: sum(values) / 6 for centre, values in centres.items()}
    arms = {arm: sum(mean for (its, _), mean in means.items() if its == arm) / 4 for arm in ("control", "treated")}
    within = sum((value - means[centre]) ** 2 for centre, values in centres.items() for value in values) / 40
    between = sum((mean - arms[arm]) ** 2 for (arm, _), mean in means.items()) / 6 - within / 6
    key = Fraction(question.keys.parts["icc"].key["value"])
    assert float(key) == pytest.approx(float(between / (between + within)), abs=1e-7)
    ml = (between + within / 6) * 6 / 8 - within / 6
    assert question.mark(icc=f"{float(ml / (ml + within)):.3f}").mistakes == ("ml-for-reml",)


@pytest.mark.parametrize(("singular", "is_zero"), [("never", False), ("always", True)])
def test_a_singular_fit_reaches_students_only_if_the_item_is_about_that(singular, is_zero):
    text = TRIAL.replace("{centre: 9}", "{centre: 0}\n    download: false").replace(
        "key: fit.icc", "key: 1000 * fit.tau2"
    )
    text = text.replace(
        "{fit: y ~ arm + (1 | centre)}", f"{{fit: {{formula: y ~ arm + (1 | centre), singular: {singular}}}}}"
    )
    variants, report = certify_many(load(text.replace(", mistakes: {ml-for-reml: fit.ml.icc}", "")), "seed", 4)
    assert [Fraction(each.keys.parts["icc"].key["value"]) < 0.001 for each in variants] == [is_zero] * 4
    assert "singular" in {failure.check for failure in report.failures}


def test_data_on_which_statsmodels_default_misses_are_not_given_to_students_to_fit(monkeypatch):
    monkeypatch.setattr("question_bank.variants.certification.MAX_FAILED_DRAWS", 3)
    item = load("""
        data:
          growth:
            formula: y ~ I(age - 65) + (I(age - 65) | id)
            groups: {id: 15}
            columns: {age: {values: [60, 62, 65, 68, 70]}}
            fixed: [50, 1]
            random: {id: [[4, 0.3], [0.3, 0.25]]}
            residual_variance: 1
        fits: {fit: y ~ age + (age | id)}
        text: Fit the data.
        parts: [{id: slope, kind: number, ask: Variance?, key: fit.tau11, decimals: 2}]
    """)
    _, report = certify_many(item, "seed", 3)
    assert "default fit of 'fit' misses the optimum" in report.failures[0].message


def test_what_a_plot_is_said_to_show_holds_by_the_margin():
    plot = """plots:
  curve:
    kind: variance-curve
    of: {D: [[1, 0], [0, a]], sigma2: 0, start: 0, stop: 2}
    claims: [{that: curve.at_stop, above: 9, margin: 4}]"""
    item = adding("{a: {from: 1, to: 4}}", plot)
    variants, report = certify_many(item, "seed", 4)
    assert {each.variant.givens["a"] for each in variants} == {3, 4}  # the curve ends at 1 + 4a
    assert report.failures[0].check == "plot"
    assert '<img src="data:image/svg+xml;base64,' in statement_html(variants[0].variant)


def test_a_subsample_holds_whole_groups_of_the_banks_file():
    table = "child;height\n" + "".join(f"00{child};{100 + child},{visit}\n" for child in range(9) for visit in (1, 2))
    question = Question(
        """
        data: {growth: {csv: growth.csv, group: child, count: 3}}
        tables: {rows: {data: growth}}
        text: Heights.
        parts: [{id: total, kind: number, ask: Total?, key: sum(growth.height), decimals: 1}]
        """,
        {"data/growth.csv": table},
    )
    rows = rows_of(question.variant.data["growth"])
    assert (len(rows), len({row["child"] for row in rows})) == (6, 3)
    assert question.mark(total=str(sum(Fraction(row["height"]) for row in rows))).outcome == "correct"
    assert f"<td>{rows[0]['child']}</td>" in statement_html(question.variant)


def test_a_known_value_is_held_to_its_own_digits():
    check = "checks: [{given: {tau2: 12.25, sigma2: 4}, keys: {icc: %s}, mistakes: {icc: {variance-ratio: 3.06}}}]"
    assert failed_checks(load(OUTLINE + check % "0.754")) == []
    assert failed_checks(load(OUTLINE + check % "49/65")) == []
    assert failed_checks(load(OUTLINE + check % "0.753")) == [
        "Check 1: the key of 'icc' should be 0.753, but the item gives 0.75384615."
    ]


@pytest.mark.parametrize(
    ("part", "earns_credit"),
    [
        ("kind: number, figures: 1, key: 9.6, mistakes: {two-dropped: 14}", True),
        ("kind: number, figures: 1, key: 9.6, mistakes: {two-dropped: 15}", False),
        ("kind: number, decimals: 1, key: 1, also: [9], mistakes: {two-dropped: 9.04}", True),
        ("kind: number, decimals: 1, key: 1, also: [9], mistakes: {two-dropped: 5}", False),
        ("kind: matrix, decimals: 1, key: [3, 1], mistakes: {two-dropped: [[3.04, 1]]}", True),
        ("kind: matrix, key: [[1, 2], [3, 4]], up_to: column-order, mistakes: {two-dropped: [[2, 1], [4, 3]]}", True),
        ("kind: matrix, key: [[1, 2], [3, 4]], mistakes: {two-dropped: [[2, 1], [4, 3]]}", False),
    ],
)
def test_a_mistake_that_is_right_as_a_student_would_write_it_fails_the_draw(part, earns_credit):
    _, report = certify_many(load(f"text: Work it out.\nparts: [{{id: x, ask: What?, {part}}}]"), "seed", 1)
    assert [failure.check for failure in report.failures] == ["mistakes"] * earns_credit
