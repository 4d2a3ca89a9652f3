"""Rules that every kind of answer keeps."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from math_core import LatexToMathML

from answers.choice import ChoiceKey, Option
from answers.essay import EssayBox, EssayKey
from answers.formula import FormulaBox, FormulaKey
from answers.key import Mistake
from answers.matching import MatchingKey
from answers.matrix import MatrixBox, MatrixKey
from answers.number import NumberBox, NumberKey
from answers.ordering import OrderingKey
from answers.registry import load_key
from answers.verdict import Unreadable

FUZZ_ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1200))
SYMBOLS = {"tau": "positive", "sigma_b": "positive", "n": "count", "c": "real", "ybar_j": "real"}
KEYS = {
    "number": NumberKey(
        box=NumberBox(figures=3, proportion=True), value=Fraction(1, 3), mistakes=[Mistake(name="m", value=2)]
    ),
    "formula": FormulaKey(
        box=FormulaBox(symbols=SYMBOLS), value="sqrt(tau/n)+c", mistakes=[Mistake(name="m", value="c")]
    ),
    "matrix": MatrixKey(box=MatrixBox(rows=2, columns=None), value=[[1, 0], [1, Fraction(1, 3)]], up_to="coding"),
    "vector": MatrixKey(
        box=MatrixBox(rows=2, symbols=SYMBOLS), value=["tau", 0], mistakes=[Mistake(name="m", value=[0, 1])]
    ),
    "choice": ChoiceKey.shuffled([Option(text="x", right=True), Option(text="y", mistake="m")], Random(0)),
    "ordering": OrderingKey.shuffled(["x", "y", "z"], Random(0)),
    "matching": MatchingKey.shuffled([("p", "x"), ("q", "y")], Random(0)),
    "essay": EssayKey(box=EssayBox(max_words=5)),
}
PIECES = [
    *"()[]{}|^_+-*/=,;.%$\\&'\" \t\n0129ABnce²₁½√∛τσ−·\u0304\u200b\0\ud800٣",
    *[
        r"\frac",
        r"\sqrt",
        r"\left",
        r"\right",
        r"\bar",
        r"\text{",
        r"\over",
        r"\log_",
        r"\begin{pmatrix}",
        r"\end{pmatrix}",
        r"\\",
        r"tau",
        r"sigma_b",
        r"ybar_j",
    ],
    *[
        "exp(",
        "log(",
        "logit(",
        "root(",
        "pow(",
        "tanh",
        "1e400",
        "e-9",
        "10^",
        "0.5",
        "1,234",
        "c(",
        "matrix(c(",
        "cbind(",
        "array(",
        "nrow=",
        "[1,]",
        "[,1]",
        "<-",
        "**",
    ],
]
each_key = pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)


@each_key
def test_a_stored_key_comes_back_the_same_and_passes_its_own_test(key):
    loaded = load_key(json.loads(json.dumps(key.model_dump(mode="json"))))
    assert loaded == key
    assert loaded.self_test() == []
    for name, typed in loaded.samples().mistakes:
        assert loaded.judge(typed).mistakes == (name,)


@each_key
def test_nothing_and_too_much_are_invalid(key):
    assert key.judge(" \u200b").outcome == "invalid"
    assert "the limit is" in key.judge("1" * 20_001).message


def test_a_mistake_that_would_earn_full_credit_fails_the_keys_own_test():
    key = NumberKey(box=NumberBox(decimals=1), value=0.52, mistakes=[Mistake(name="within-share", value=0.48)])
    assert key.self_test() == ["The mistake within-share (0.5) earns full credit."]


def test_an_essay_waits_for_a_person():
    assert KEYS["essay"].judge("Groups share an offset.") is None
    assert "6 words" in KEYS["essay"].judge("one two three four five six").message


def mangled(text, random):
    for _ in range(random.randrange(1, 5)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(PIECES) * random.choice([0, 1, 1, 1, 1, 2]) + text[at + random.randrange(3) :]
    return text


@each_key
def test_no_text_crashes_a_reader_and_every_reading_can_be_shown(key):
    random, mathml = Random(0), LatexToMathML()
    readable = [key.samples().right]
    for _ in range(FUZZ_ROUNDS):
        text = mangled(random.choice([*readable[-20:], readable[0], ""]), random)
        verdict = key.judge(text)
        try:
            latex = key.box.read(text).latex
        except Unreadable as unreadable:
            assert (verdict.outcome, verdict.message) == ("invalid", unreadable.message)
            # The message is stored and sent, whatever it quotes.
            assert b"\0" not in verdict.message.encode()
            continue
        readable += [text] if len(text) < 80 else []
        assert verdict is None or verdict.outcome in ("correct", "partial", "wrong")
        mathml.convert_with_local_state(latex, displaystyle=False)
    assert len(readable) > 10


def test_loading_the_kinds_loads_no_heavy_library():
    code = "import sys, answers.registry; print({'sympy', 'mpmath', 'scipy', 'pandas'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.stdout.strip() == "set()"


def test_an_essay_states_its_word_limit_only_where_it_has_one():
    assert EssayBox(max_words=1200).hint() == "Answer in your own words. The limit is 1,200 words."
    assert EssayBox().hint() == "Answer in your own words."
