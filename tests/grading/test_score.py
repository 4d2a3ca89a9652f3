from datetime import UTC, datetime, timedelta
from fractions import Fraction as F

import pytest

from grading.scoring.history import Attempt, Change, Hint, History, Judgement, weights_of
from grading.scoring.score import Rules, score_question

DUE = datetime(2027, 3, 1, tzinfo=UTC)
POINTS = {"a": F(1), "b": F(2)}
BEST = Rules(hint_cost=F(1, 10), due_at=DUE, penalty=lambda _: F(1, 2))
LAST = Rules(last_counts=True, hint_cost=F(1, 10), due_at=DUE, penalty=lambda _: F(1, 2))


def hour(n):
    return DUE + timedelta(hours=n)


def mark(credit, **more):
    return Judgement(0, {0: "wrong", 1: "correct"}.get(credit, "partial"), F(credit), **more)


def unjudged(outcome, **more):
    return Judgement(0, outcome, F(0), **more)


def history(*answers, hints=(), changes=()):
    """Each answer is its part, the hours after the due time at which it came, and its marks."""
    attempts = [Attempt(n, part, hour(at), False, list(marks)) for n, (part, at, *marks) in enumerate(answers, 1)]
    return History(weights_of(POINTS), attempts, list(hints), list(changes))


def change(number, at, points=POINTS, voided=(), **more):
    return Change(number, hour(at), weights_of(points, voided), **more)


def test_parts_sum_exactly_to_the_whole():
    assert score_question(history(("a", -1, mark(1)), ("b", -1, mark(1))), BEST).share == 1


@pytest.mark.parametrize(("rules", "share"), [(BEST, F(1, 3)), (LAST, F(1, 12))])
def test_the_best_or_the_last_attempt_counts(rules, share):
    assert score_question(history(("a", -2, mark(1)), ("a", -1, mark(F(1, 4)))), rules).share == share


@pytest.mark.parametrize("rules", [BEST, LAST])
@pytest.mark.parametrize(("on_time", "late", "credit"), [(F(3, 4), 1, F(3, 4)), (1, 0, 1), (F(1, 4), 1, F(1, 2))])
def test_late_work_never_lowers_an_on_time_score(rules, on_time, late, credit):
    score = score_question(history(("a", 0, mark(on_time)), ("a", 1, mark(late))), rules)
    assert (score.part("a").credit, score.late) == (credit, credit != on_time)


def test_hints_come_off_before_lateness_and_never_below_zero():
    hints = [Hint(1, "a", hour(-3)), Hint(2, "a", hour(-2)), Hint(3, "b", hour(-2)), Hint(4, "a", hour(2))]
    score = score_question(history(("a", 1, mark(1)), ("b", -1, mark(F(1, 20))), hints=hints), BEST)
    assert (score.part("a").credit, score.part("b").credit) == (F(2, 5), 0)


@pytest.mark.parametrize(("outcome", "awaiting"), [("invalid", False), ("error", True)])
def test_an_answer_that_was_not_judged_is_no_zero_and_no_attempt(outcome, awaiting):
    part = score_question(history(("a", -2, mark(1)), ("a", -1, unjudged(outcome))), LAST).part("a")
    assert (part.credit, part.attempts_used, part.awaiting) == (1, 1, awaiting)


def test_queued_code_holds_an_attempt():
    part = score_question(history(("a", -1)), BEST).part("a")
    assert (part.attempts_used, part.awaiting) == (1, True)


def test_only_the_latest_essay_on_time_and_the_latest_late_need_a_person():
    essay, marked = unjudged("unmarked", needs_person=True), mark(1, by_person=True)
    assert not score_question(history(("a", -2, essay), ("a", -1, essay, marked)), BEST).awaiting
    assert score_question(history(("a", -1, essay), ("a", 1, essay, marked)), BEST).awaiting


def test_a_person_outranks_even_a_later_regrade_until_they_withdraw():
    marks = [mark(1), mark(F(1, 2), by_person=True), mark(0, change_id=1)]
    changes = [change(1, 5, no_score_falls=False)]
    assert score_question(history(("a", -1, *marks), changes=changes), BEST).part("a").credit == F(1, 2)
    marks.append(unjudged("withdrawn", by_person=True))
    assert score_question(history(("a", -1, *marks), changes=changes), BEST).part("a").credit == 0


@pytest.mark.parametrize(("protects", "share"), [(True, 1), (False, F(2, 3))])
def test_a_part_keeps_its_credit_through_a_regrade_that_lets_no_score_fall(protects, share):
    answers = ("a", -5, mark(1), mark(0, change_id=1)), ("b", -1, mark(1))
    assert score_question(history(*answers, changes=[change(1, -3, no_score_falls=protects)]), BEST).share == share


def test_a_void_parts_points_go_to_the_rest_and_nobody_loses_by_it():
    void_b = [change(1, 5, voided=["b"])]
    assert score_question(history(("a", -1, mark(1)), changes=void_b), BEST).share == 1
    assert score_question(history(("b", -1, mark(1)), changes=void_b), BEST).share == F(2, 3)
    assert score_question(history(changes=[change(1, 5, voided=["a", "b"])]), BEST).share == 1


def test_an_undo_takes_back_the_marks_weights_and_refunds():
    regrade = change(1, 5, {"a": F(3), "b": F(1)}, attempts_back=[1], hints_back=[1])
    record = history(("a", -1, mark(F(1, 2)), mark(1, change_id=1)), hints=[Hint(1, "a", hour(-2))], changes=[regrade])
    score = score_question(record, BEST)
    assert (score.share, score.part("a").attempts_used) == (F(3, 4), 0)
    score = score_question(record.after(change(2, 6, undoes=1, no_score_falls=False), {}), BEST)
    assert (score.share, score.part("a").attempts_used) == (F(2, 15), 1)


def test_a_right_answer_that_a_wrong_key_refused_counts_though_it_was_not_the_last():
    answers = ("a", -3, mark(0), mark(1, change_id=1)), ("a", -2, mark(0), mark(0, change_id=1))
    assert score_question(history(*answers, changes=[change(1, 0, attempts_back=[1])]), LAST).part("a").credit == 1
