"""The bundled bank teaches the whole syllabus, and reproduces the syllabus's worked values."""

from collections import Counter
from pathlib import PurePosixPath

import pytest
from pydantic import TypeAdapter

from question_bank.format.document import Document
from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.format.item import Check
from question_bank.parts.kinds import KINDS
from question_bank.variants.known_values import failed_checks

ROWS_IN_SECTION = {"A": 7, "B": 4, "C": 8, "D": 5, "E": 4, "F": 7, "G": 4}
SKILLS = {f"{section}{row}" for section, rows in ROWS_IN_SECTION.items() for row in range(1, rows + 1)}

# A skill, an item, the givens fed to it, and what its parts must come to. In YAML, a number keeps its written digits.
WORKED_VALUES = [
    ("A1", "mean-offset-noise", "mu: 12.0, draws: [2.5, 1, 2, 3, 4], noise: [-0.4, 0.1, 0.2, 0.3, 0.5]", "first: 14.1"),
    (
        "A2",
        "shared-offset-covariance",
        "tau2: 6.25, sigma2: 3.75, link: other",
        'covariance: 6.25, variance: 10, across: "0"',
    ),
    (
        "A3",
        "compound-symmetry",
        "tau2: 6.25, sigma2: 3.75",
        "covariance: [[10, 6.25, 6.25], [6.25, 10, 6.25], [6.25, 6.25, 10]]",
    ),
    ("A4", "errors-of-one-sign", "k: 4", "chance: 1/8"),
    (
        "A7",
        "cell-means-interaction",
        "gains: [6, 8, 3, 5], varies: true",
        "differences: [6, 8, 3, 5], advice: Keep it. The effect",
    ),
    ("B1", "how-strong-is-the-clustering", "tau2: 12.25, sigma2: 4", "icc: 0.754"),
    ("B1", "how-strong-is-the-clustering", "tau2: 12.4, sigma2: 5.8", "icc: 0.681"),
    ("B1", "how-strong-is-the-clustering", "tau2: 9, sigma2: 6", "icc: 3/5"),
    ("B2", "icc-from-output", "tau2: 7.478508, sigma2: 3.268604", "icc: 0.696"),
    ("C1", "correct-a-standard-error", "n: 12, rho: 0.75", "deff: 9.25"),
    ("C1", "correct-a-standard-error", "n: 20, rho: 0.4", "deff: 8.6"),
    ("C2", "icc-and-design-effect", "tau2: 2, sigma2: 3, n: 20, m: 10", "effective: 23.3"),
    ("C2", "correct-a-standard-error", "n: 12, rho: 0.75", "inflation: 3.04"),
    ("C3", "which-way-ols-errs", "tau2: 6.25, sigma2: 3.75, m: 40, n: 4", "pooled: 0.35, actual: 0.60, single: 0.71"),
    ("C4", "mean-or-change", "tau2: 6.25, sigma2: 3.75, m: 40", "level: 1/2, change: 0.43"),
    ("C5", "copies-of-one-value", "m: 10, n: 100", "factor: 10"),
    ("C6", "read-the-fixed-effects", "coefficient: -2.52023, uncertainty: 1.96886", "ratio: -1.28"),
    ("C8", "few-groups-t-or-z", "m: 8", "df: 6, cutoff: 2.447"),
    ("D1", "shrink-one-group", "tau2: 6.25, sigma2: 3.75, n: 4", "weight: 0.870"),
    ("D2", "shrink-one-group", "tau2: 6.25, sigma2: 3.75, n: 4, gap: 2.65, side: 1", "blup: 2.304, uncertainty: 0.815"),
    ("D5", "fixed-or-random-groups", "m: 8", "dummies: 7"),
    ("E1", "variance-over-time", "tau00: 2, tau01: 0.1, tau11: 0.04, sigma2: 1, when: 2", "variance: 3.56"),
    (
        "E2",
        "covariance-of-two-visits",
        "tau00: 2, tau01: 0.1, tau11: 0.04, sigma2: 1, early: 1, late: 2",
        "covariance: 2.38",
    ),
    ("E3", "split-the-visits", "first: 100, rise: 2, offset: 2, noise: [1, -1]", "observed: [103, 103]"),
    ("F1", "move-the-origin", "beta0: 70, beta1: 2, b0: -3, b1: 0.5, old: 10, ahead: 2", "own: [67, 2.5], later: 72"),
    (
        "F2",
        "centring-variance",
        "tau00: 2, tau01: 0.1, tau11: 0.04, c: 2",
        "variance: 2.56, recentred: [[2.56, 0.18], [0.18, 0.04]]",
    ),
    ("F2", "centring-variance", "tau00: 1.5, tau01: -0.1, tau11: 0.05, c: 2", "variance: 1.30"),
    ("F2", "where-lines-are-closest", "tau00: 2, tau01: 0.1, tau11: 0.04", "determinant: 7/100"),
    ("F3", "where-lines-are-closest", "tau00: 2, tau01: 0.1, tau11: 0.04", "centre: -2.5"),
    (
        "F4",
        "centred-logit-intercept",
        "beta0: -1.2, beta1: 0.08, b0: 0.4, b1: -0.02, ahead: 5",
        "logits: [-0.8, -0.5], odds: [0.449, 0.607], chances: [0.310, 0.378]",
    ),
    ("G1", "intercept-only-model", "beta0: 0.6", "eta: [0.6, 0.6, 0.6]"),
    ("G3", "probabilities-move-unequally", "delta: 0.5", "factor: 1.649"),
]


@pytest.fixture(scope="module")
def items():
    return [bundled_item(PurePosixPath(path).stem) for path in bundled_bank().items]


def misses(item, given, keys):
    check = Document(f"given: {{{given}}}\nkeys: {{{keys}}}").validate(TypeAdapter(Check))
    return failed_checks(item.model_copy(update={"checks": (check,)}))


@pytest.mark.parametrize(
    ("skill", "item_id", "given", "keys"), WORKED_VALUES, ids=[f"{row[0]}-{row[1]}" for row in WORKED_VALUES]
)
def test_an_item_for_the_skill_reproduces_its_worked_value(skill, item_id, given, keys):
    item = bundled_item(item_id)
    assert skill in item.skills
    assert misses(item, given, keys) == []


def test_a_wrong_worked_value_is_noticed():
    assert misses(bundled_item("how-strong-is-the-clustering"), "tau2: 12.25, sigma2: 4", "icc: 0.755")


def test_every_skill_is_taught_and_every_item_names_its_skills(items):
    assert {skill for item in items for skill in item.skills} == SKILLS
    assert all(item.skills for item in items)


def test_the_bank_has_forty_items_eight_of_them_code_and_every_kind_of_answer(items):
    assert len(items) >= 40
    assert sum("code" in item.kinds for item in items) >= 8
    assert {kind for item in items for kind in item.kinds} == set(KINDS)


def test_every_item_has_a_solution_and_hints_for_each_part_that_is_not_an_essay(items):
    for item in items:
        assert item.solution.source.strip(), item.id
        assert all(part.hints for part in item.parts if not part.marked_by_person), item.id


def test_assignments_a_to_g_set_every_item_once(items):
    assignments = bundled_bank().assignments
    assert sorted(assignment.title[0] for assignment in assignments) == list(ROWS_IN_SECTION)
    assert Counter(name for each in assignments for name in each.items) == Counter(item.id for item in items)


def test_a_mistake_has_one_name_and_one_title_across_the_bank(items):
    pairs = {(name, mistake.title) for item in items for name, mistake in item.resources.mistakes.items()}
    assert len(pairs) > 100
    for column in zip(*pairs, strict=True):
        assert [value for value, count in Counter(column).items() if count > 1] == []
