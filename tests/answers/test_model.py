import json
import random
import re
from pathlib import Path

import pytest
from math_core import LatexToMathML

from answers.key import Mistake, UnusableKey
from answers.model import ModelBox, ModelKey
from answers.registry import load_key
from answers.verdict import Unreadable

COLUMNS = {"y": "numeric", "x": "numeric", "z": "numeric", "f": "factor", "g": "factor", "h": "factor"}
BOX = ModelBox(columns=COLUMNS)
LINES = (Path(__file__).parent / "cases" / "more_model.jsonl").read_text(encoding="utf-8").splitlines()
TYPED = [json.loads(line)["typed"] for line in LINES]


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        ("y ~ x + (1|g)", "y ~ x + (x|g)", "gives each g its own slope for x"),
        ("y ~ x + (1|g)", "y ~ x + g", "makes g a fixed effect"),
        ("y ~ x + (1|g)", "mixed y i.x || g:", "treats x as categories"),
        ("y ~ x + (x|g)", "mixed y x || g: x", "to be uncorrelated"),
        ("y ~ x + (x||g)", "y ~ x + (I(x - 3)||g)", "centring changes the model"),
        ("y ~ x * f + (1|g)", "y ~ x + f + (1|g)", "leaves out the interaction x:f"),
    ],
)
def test_feedback_names_the_difference(key, typed, message):
    assert message in ModelKey(box=BOX, value=key).judge(typed).message


def test_a_catalogued_wrong_model_is_recognised_in_any_syntax():
    mistake = Mistake(name="extra-slope", value="y ~ x + (x|g)", feedback="One slope is enough.")
    key = load_key(ModelKey(box=BOX, value="y ~ x + (1|g)", mistakes=(mistake,)).model_dump(mode="json"))
    verdict = key.judge("lme(y ~ x, random = ~ x | g)")
    assert (verdict.mistakes, verdict.message) == (("extra-slope",), "One slope is enough.")
    assert key.self_test() == []


def test_facts_about_the_data_make_more_spellings_one_model():
    known = ModelBox(columns=COLUMNS, nested={"h": ("g",)}, values={"x": (0, 1)})
    for typed in ("y ~ x + (1|g) + (1|h)", "mixed y i.x || g: || h:"):
        assert ModelKey(box=known, value="y ~ x + (1|g/h)").judge(typed).outcome == "correct"
        assert ModelKey(box=BOX, value="y ~ x + (1|g/h)").judge(typed).outcome == "wrong"


def test_slopes_are_compared_even_where_many_columns_are_constant_in_a_group():
    box = ModelBox(columns={**COLUMNS, "age": "numeric"}, nested={"g": ("f", "h", "z", "age")})
    assert ModelKey(box=box, value="y ~ x + (x|g)").judge("y ~ x + (x||g)").outcome == "wrong"
    assert ModelKey(box=box, value="y ~ x + (x|g)").judge("y ~ x + (x|g:f)").outcome == "correct"


def test_a_key_that_names_no_column_is_the_authors_fault():
    with pytest.raises(UnusableKey, match="no column 'w'"):
        ModelKey(box=BOX, value="y ~ w + (1|g)").self_test()


def test_an_answer_is_shown_as_the_lme4_formula_that_it_means():
    latex = ModelBox(columns={**COLUMNS, "my_id": "factor"}).read("mixed y c.x##c.x || my_id: x").latex
    shown = re.sub(r"<[^>]*>|\s", "", LatexToMathML().convert_with_local_state(latex, displaystyle=False))
    assert shown.startswith("y∼x+I(x")
    assert shown.endswith("(1+x∥my_id)")


@pytest.mark.parametrize(
    "typed",
    ["(" * 900 + "y ~ x" + ")" * 900, "mixed y " + "##".join(["c.x", "i.f"] * 100), "y ~ factor(x)*factor(z)*f*g"],
    ids=["deep", "crossed", "wide"],
)
def test_a_model_past_a_limit_is_refused_by_name(typed):
    with pytest.raises(Unreadable, match=r"at most|limit"):
        BOX.read(typed)


def test_mangled_answers_always_get_a_verdict():
    rng, key = random.Random(4), ModelKey(box=BOX, value="y ~ x + (x|g)")
    pieces = [piece for typed in TYPED for piece in re.findall(r"\w+|.", typed, re.DOTALL)]
    outcomes = set()
    for _ in range(1500):
        words = re.findall(r"\w+|.", rng.choice(TYPED), re.DOTALL)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(0, 2))
        outcomes.add(key.judge("".join(words)).outcome)
    assert outcomes == {"correct", "wrong", "invalid"}
