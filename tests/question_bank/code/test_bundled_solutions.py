from functools import cache
from pathlib import PurePosixPath

import pytest

from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.judging import judge
from question_bank.variants.certification import certify

pytestmark = pytest.mark.needs("sandbox")
ITEMS = [PurePosixPath(path).stem for path, text in bundled_bank().items.items() if "kind: code" in text]


@cache
def drawn(name):
    return certify(bundled_item(name), "solutions", 0)


def mark(name, part, source, language):
    certified = drawn(name)
    return judge(bundled_item(name), certified.variant, certified.keys, {part.id: source}, language=language)[part.id]


def code_parts(name):
    return [part for part in bundled_item(name).parts if part.runs_code]


@pytest.mark.parametrize("language", ["python", pytest.param("r", marks=pytest.mark.needs("r"))])
@pytest.mark.parametrize("name", ITEMS)
def test_the_solution_earns_full_marks_and_the_starter_runs_but_earns_none(name, language):
    for part in code_parts(name):
        verdict = mark(name, part, getattr(part.solution, language), language)
        assert verdict.outcome == "correct", (verdict.message, verdict.reason)
        starter = drawn(name).variant.part(part.id).widget["starter"][language]
        assert mark(name, part, starter, language).outcome == "wrong"


@pytest.mark.parametrize("name", ITEMS)
def test_each_example_of_a_mistake_is_named(name):
    for part in code_parts(name):
        for mistake, slip in part.slips:
            if slip.example:
                assert mistake in mark(name, part, slip.example, "python").mistakes


@pytest.mark.parametrize("name", ["code-variance-over-time", "code-refit-after-centring"])
def test_a_random_slope_fit_may_use_any_optimiser_but_not_ml(name):
    (part,) = code_parts(name)

    def fitted_with(options):
        assert ".fit()" in part.solution.python
        return mark(name, part, part.solution.python.replace(".fit()", f".fit({options})"), "python")

    assert fitted_with("method='powell'").outcome == "correct"
    assert fitted_with("method='nm', maxiter=1000").outcome == "correct"
    assert "ml-for-reml" in fitted_with("reml=False").mistakes
