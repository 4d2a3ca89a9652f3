import pytest

from question_bank.judging import judge
from question_bank.variants.rekey import ShownChanged, rekey
from tests.support.items import Question, load

ITEM = """
given: {a: [2], b: {from: 3, to: 3}}
data: {sample: {formula: y ~ (1 | id), groups: {id: 3}, rows: 2, fixed: 5, random: {id: 1}, residual_variance: 1}}
text: Take {{ a }} and {{ b }}.
parts:
  - {id: product, kind: number, ask: Their product?, key: a + b, decimals: 2}
  - {id: first, kind: number, ask: The first y?, key: 'sample.y[2]', decimals: 2}
  - {id: pick, kind: choice, ask: Even?, at_most: 3, options: [{text: One, right: true}, Two, Three]}
  - id: order
    kind: ordering
    ask: Sort.
    options: [{text: Low, rank: 2}, {text: Middle, rank: 1}, {text: High, rank: 3}, {text: Top, rank: 4}]
"""


@pytest.fixture(scope="module")
def question():
    return Question(ITEM)


def outcome_after(question, change, **answers):
    corrected = load(ITEM.replace(*change))
    (verdict,) = judge(corrected, question.variant, rekey(corrected, question.variant), answers).values()
    return verdict.outcome


def letters(question, part, *texts):
    options = question.variant.part(part).widget["options"]
    return ", ".join("ABCD"[options.index(text)] for text in texts)


def test_an_unchanged_item_gives_the_same_keys(question):
    assert rekey(question.item, question.variant) == question.keys


def test_a_corrected_key_is_worked_from_the_givens_and_data_that_the_student_saw(question):
    assert question.mark(product="6").outcome == "wrong"
    assert outcome_after(question, ("a + b", "a * b"), product="6") == "correct"
    header, first = (line.split(",") for line in question.variant.data["sample"].splitlines()[:2])
    assert outcome_after(question, ("y[2]", "y[1]"), first=first[header.index("y")]) == "correct"


@pytest.mark.parametrize(
    "change",
    [("Take", "Multiply"), ("Their product?", "What is their product?"), ("Take", r"Take $\sigma_0^{2}$, b1,")],
)
def test_the_wording_can_be_corrected_with_a_key(question, change):
    corrected = load(ITEM.replace(*change).replace("a + b", "a * b"))
    verdicts = judge(corrected, question.variant, rekey(corrected, question.variant), {"product": "6"})
    assert verdicts["product"].outcome == "correct"


def test_a_tolerance_can_be_widened(question):
    assert outcome_after(question, ("a + b, decimals: 2", "a + b, decimals: 1"), product="5.04") == "correct"
    assert outcome_after(question, ("a + b,", "a + b, tolerance: 0.1,"), product="5.1") == "correct"


def test_corrected_options_keep_the_letters_that_the_student_saw(question):
    choice = ("{text: One, right: true}, Two", "One, {text: Two, right: true}")
    assert outcome_after(question, choice, pick=letters(question, "pick", "Two")) == "correct"
    order = letters(question, "order", "Low", "Middle", "High", "Top")
    assert outcome_after(question, ("Low, rank: 2", "Low, rank: 0"), order=order) == "correct"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("a: [2]", "a: [4]"), "how 'a' is drawn"),
        (("a: [2]", "a: [2], c: [1]"), "adds or removes 'c'"),
        (("fixed: 5", "fixed: 6"), "how 'sample' is drawn"),
        (("{{ b }}.", "{{ 2 * b }}."), "saw 'Take 2 and 3.', which would become 'Take 2 and 6.'"),
        (("{{ a }} and {{ b }}", "{{ b }} and {{ a }}"), "changes a number in the text"),
        (("{{ b }}.", "-{{ b }}."), "changes a number in the text"),
        ((" and {{ b }}.", "."), "changes a number in the text"),
        (("Their product?", "Their product with 7?"), "a number in what the part 'product' asks"),
        (("a + b, decimals: 2", "a + b, decimals: 3"), "asked for 2 decimals"),
        (("text: Top", "text: Peak"), "In the part 'order'"),
        (("id: first", "id: second"), "give it 0 points"),
        (("a + b", "a / (b - 3)"), "divides by zero"),
    ],
)
def test_an_edit_that_changes_what_was_shown_is_refused_with_the_reason(question, change, words):
    with pytest.raises(ShownChanged, match=words):
        rekey(load(ITEM.replace(*change)), question.variant)
