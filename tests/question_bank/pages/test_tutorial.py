"""The tutorial of docs/authoring.md, followed step by step."""

import re
from itertools import accumulate
from pathlib import Path

import pytest

from question_bank.authoring.checking import load_with
from question_bank.judging import judge
from question_bank.variants.certification import certify_many

TUTORIAL = (Path(__file__).parents[3] / "docs/authoring.md").read_text()
STEPS = list(accumulate(re.findall(r"```yaml\n(.*?)```", TUTORIAL, re.DOTALL)))
STARTER = (Path(__file__).parents[3] / "question_bank/starter.yaml").read_text()


@pytest.mark.parametrize("source", [*STEPS, STARTER], ids=range(len(STEPS) + 1))
def test_the_item_certifies_without_a_warning_after_each_step(source):
    _, report = certify_many(load_with(source, {}), "tutorial", 100)
    assert (report.ok, report.warnings) == (True, [])


def test_the_finished_item_names_mistakes_and_follows_through():
    item = load_with(STEPS[-1], {})
    (drawn,), _ = certify_many(item, "tutorial", 1)
    tau2, sigma2, n = (drawn.variant.givens[name] for name in ("tau2", "sigma2", "n"))

    def verdicts(icc, deff):
        return judge(item, drawn.variant, drawn.keys, {"icc": f"{icc:.4f}", "deff": f"{deff:.3f}"}).values()

    icc, ratio = tau2 / (tau2 + sigma2), tau2 / sigma2
    assert [verdict.outcome for verdict in verdicts(icc, 1 + (n - 1) * icc)] == ["correct", "correct"]
    assert [verdict.mistakes for verdict in verdicts(icc, (n - 1) * icc)] == [(), ("no-baseline",)]
    first, second = verdicts(ratio, 1 + (n - 1) * ratio)
    assert (first.mistakes, second.followed_through, second.credit) == (("variance-ratio",), True, 1)
