from datetime import date

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.mixed_linear_model import MixedLM

from grading.insight import intervals
from grading.insight.statistics.analysis import analyse
from grading.insight.statistics.work import Attempt, Numbers, PartWork, QuestionWork, WrongAnswer
from tests.support.simulated_classes import PLANTS, findings_in, flags_in, is_found, simulate

DAY = date(2027, 1, 4)


def question(number, credits, **more):
    attempts = [Attempt(student, float(credit), DAY) for student, credit in enumerate(credits)]
    return QuestionWork(number, f"Question {number}", [PartWork("a", "number", attempts)], **more)


@pytest.mark.parametrize("plant", PLANTS)
def test_what_was_planted_is_found(plant):
    assert sum(is_found(findings_in(seed, 100, plant), plant) for seed in range(10)) >= 9


@pytest.mark.parametrize(("size", "classes"), [(10, 40), (30, 100), (100, 60)])
def test_at_most_one_in_twenty_classes_with_nothing_planted_gets_any_flag(size, classes):
    assert sum(any(flags_in(findings_in(seed, size)).values()) for seed in range(classes)) <= classes / 20


def test_a_course_of_more_assignments_gets_wider_fairness_intervals():
    work = simulate(np.random.default_rng(1), 100)
    alone, one_of_ten = (analyse(work, 100, count).fairness.comparisons[0].difference for count in (1, 10))
    assert one_of_ten.low < alone.low < alone.value == one_of_ten.value


@pytest.mark.parametrize(("count", "out_of"), [(0, 3), (1, 1), (7, 20), (1900, 2000)])
def test_a_share_has_wilsons_interval(count, out_of):
    found = intervals.share(count, out_of)
    assert (found.low, found.high) == pytest.approx(
        stats.binomtest(count, out_of).proportion_ci(method="wilson"), abs=1e-6
    )


def test_discrimination_is_the_correlation_with_the_other_questions():
    rng = np.random.default_rng(2)
    table = rng.normal(size=40) + rng.normal(size=(3, 40)) > 0
    found = analyse([question(n, row) for n, row in enumerate(table)], 40).parts[0].discrimination
    expected = stats.pearsonr(table[0] * 1.0, table[1:].sum(axis=0))
    assert (found.value, found.low, found.high) == pytest.approx((expected[0], *expected.confidence_interval()))


def test_the_student_effect_is_that_of_the_mixed_model():
    rng = np.random.default_rng(3)
    table = rng.normal(size=50) + rng.normal(size=(3, 50)) > 0
    model = analyse([question(n, row) for n, row in enumerate(table)], 50).fairness.model
    expected = MixedLM(table.ravel() * 1.0, np.repeat(np.eye(3), 50, axis=0), np.tile(np.arange(50), 3)).fit()
    assert (model.student_sd**2, model.residual_sd**2) == pytest.approx(
        (expected.cov_re[0, 0], expected.scale), rel=0.01
    )


def test_a_given_that_fell_to_the_weak_students_is_not_blamed():
    weak = np.arange(60) < 30
    givens = {student: {"sign": -1 if weak[student] else 1} for student in range(60)}
    noise = np.random.default_rng(4).random((6, 60))
    work = [question(n, noise[n] < np.where(weak, 0.1, 0.9), givens=givens if n == 0 else {}) for n in range(6)]
    (comparison,) = analyse(work, 60).fairness.comparisons
    assert comparison.credit - comparison.other_credit > 0.6
    assert not comparison.flagged


def test_a_part_on_which_the_strong_do_worse_looks_miskeyed():
    strong = np.arange(40) % 2 == 0
    found = analyse([question(0, ~strong), *(question(n, strong) for n in (1, 2, 3))], 40)
    assert [part.item for part in found.miskeyed] == [0]


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_tiny_class_gets_wide_intervals_and_no_flag(size):
    found = analyse([question(n, [0] * size) for n in range(2)], size)
    assert not any(flags_in(found).values())
    assert all(part.discrimination is None and (not size or part.right.high > 0.5) for part in found.parts)


@pytest.mark.parametrize(
    ("description", "slip"),
    [
        ("The key with the opposite sign", lambda key, n, tau2, other: -key),
        ("The key ÷ 2", lambda key, n, tau2, other: key / 2),
        ("The square of the key", lambda key, n, tau2, other: key * key),
        ("The key of part “b”", lambda key, n, tau2, other: other),
        ("The key ÷ √n", lambda key, n, tau2, other: key / n**0.5),
        ("tau2 ÷ n", lambda key, n, tau2, other: tau2 / n),
        ("The key × 1.64", lambda key, n, tau2, other: key * 1.644),
        ("The same answer", lambda key, n, tau2, other: 42),
    ],
)
def test_wrong_numbers_are_grouped_by_their_relation_to_each_students_own(description, slip):
    rng, attempts = np.random.default_rng(5), []
    for student in range(30):
        key, tau2, other = rng.uniform(2, 9, 3)
        n = int(rng.integers(5, 40))
        typed = round(slip(key, n, tau2, other) if student < 12 else rng.uniform(10, 40), 3)
        numbers = Numbers(typed, 0.001, key, {"n": n, "tau2": tau2}, {"b": other})
        attempts += [Attempt(student, 0, DAY, (), WrongAnswer(str(typed), str(typed), numbers=numbers))] * 2
    found = analyse([QuestionWork(1, "Question", [PartWork("a", "number", attempts)])], 30)
    assert [(pattern.description, pattern.students) for pattern in found.patterns] == [(description, 12)]
