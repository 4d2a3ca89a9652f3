from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from answers.choice import ChoiceKey, Option
from answers.key import Mistake
from answers.matching import MatchingKey
from answers.ordering import OrderingKey

OPTIONS = [
    Option(text="0.75", right=True),
    Option(text="3.06", mistake="variance-ratio", feedback="That is a ratio."),
    Option(text="0.25", mistake="within-share"),
    Option(text="0.64"),
]
SEVERAL = ChoiceKey.shuffled([Option(text=text, right=text in "pq") for text in "pqrst"], None, several=True)


def letters(key, texts):
    return ", ".join("ABCDE"[key.box.options.index(text)] for text in texts)


def test_the_right_option_is_equally_likely_in_each_place_even_when_some_are_left_out():
    keys = [ChoiceKey.shuffled(OPTIONS, Random(seed), show=3) for seed in range(600)]
    places = Counter(key.box.options.index("0.75") for key in keys)
    assert sorted(places) == [0, 1, 2]
    assert all(160 < count < 240 for count in places.values())


def test_each_distractor_has_its_own_feedback():
    key = ChoiceKey.shuffled(OPTIONS, Random(1))
    verdict = key.judge(letters(key, ["3.06"]).lower())
    assert (verdict.outcome, verdict.mistakes, verdict.message) == ("wrong", ("variance-ratio",), "That is a ratio.")


def test_equal_distractors_are_shown_once_and_reported_together():
    key = ChoiceKey.shuffled([*OPTIONS, Option(text=" 0.25", mistake="other")], None)
    assert key.box.options == ("0.75", "3.06", "0.25", "0.64")
    assert key.judge("C").mistakes == ("within-share", "other")


@pytest.mark.parametrize("options", [[*OPTIONS, Option(text="0.75")], OPTIONS[1:], OPTIONS[:1]])
def test_options_that_cannot_mark_fairly_are_refused(options):
    with pytest.raises(ValueError, match="option"):
        ChoiceKey.shuffled(options, None)


@pytest.mark.parametrize("typed", ["A, B", "E", "1", "bad", "?"])
def test_a_single_choice_must_be_one_offered_letter(typed):
    assert ChoiceKey.shuffled(OPTIONS, None).judge(typed).outcome == "invalid"


@pytest.mark.parametrize(
    ("typed", "credit"),
    [
        ("A, B", 1),
        ("BA", 1),
        ('["a", "b"]', 1),
        ("A and B", 1),
        ("A, A", "1/2"),
        ("A B C", "2/3"),
        ("ABCDE", 0),
        ("C", 0),
    ],
)
def test_wrong_ticks_cancel_right_ones_so_ticking_everything_earns_nothing(typed, credit):
    assert SEVERAL.judge(typed).credit == Fraction(credit)


def test_an_ordering_is_never_shown_already_in_order():
    assert all(OrderingKey.shuffled("xyz", Random(seed)).judge("A, B, C").credit == 0 for seed in range(40))


def test_an_ordering_earns_credit_for_pairs_in_order():
    key = OrderingKey.shuffled("wxyz", Random(0), [Mistake(name="reversed", value=list("zyxw"))], partial=True)
    assert [key.judge(letters(key, order)).credit for order in ("wxyz", "xwyz", "zyxw")] == [1, Fraction(2, 3), 0]
    assert key.judge(letters(key, "zyxw")).mistakes == ("reversed",)
    assert key.judge("A > B > C > C").outcome == "invalid"


@pytest.mark.parametrize(
    ("typed", "outcome", "credit"),
    [
        ("A, B, A", "correct", 1),
        ("3=A, 1=a, 2: B", "correct", 1),
        ('{"1": "A", "2": "B", "3": "A"}', "correct", 1),
        ("1A 2B 3C", "partial", "2/3"),
        ("A, A, A", "wrong", 0),
        ("1=A, 2=B", "invalid", 0),
        ("1=A, 2=, 3=A", "invalid", 0),
        ("1=A, 1=B, 3=A", "invalid", 0),
        ("1=A, 2=BC, 3=A", "invalid", 0),
    ],
)
def test_a_matching_earns_a_share_for_each_match_but_nothing_for_one_letter_throughout(typed, outcome, credit):
    key = MatchingKey.shuffled([("p", "low"), ("q", "high"), ("r", "low")], None, extra=["none"])
    assert (key.judge(typed).outcome, key.judge(typed).credit) == (outcome, Fraction(credit))
