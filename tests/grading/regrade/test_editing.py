import pytest

from grading.regrade.item_file import accept_option, set_field
from question_bank.format.document import Document
from ui.errors import Refusal

PART = "parts:\n  - id: a  # first\n    kind: number\n    ask: Which?\n{}  - {{id: b, kind: number, ask: So, key: 2}}\n"


@pytest.mark.parametrize("key", ["    key: 1\n", "    key: >\n      1 +\n      2\n\n", "    key:\n      '1'  # one\n"])
@pytest.mark.parametrize("value", ["x[1, 2] # it's: {3}", "0.10"])
def test_setting_a_field_leaves_the_rest_of_the_file_alone(key, value):
    source = PART.format(key)
    for place, part in enumerate("ab"):
        for name in ("key", "tolerance"):
            edited = set_field(source, part, name, value)
            found, expected = Document(edited).value, Document(source).value
            assert str(found["parts"][place].pop(name)) == value
            expected["parts"][place].pop(name, None)
            assert (found, "# first" in edited) == (expected, True)


@pytest.mark.parametrize("also", ["    also: [n, 'f(a, b)']\n", "    also:\n    - n\n    - f(a, b)\n"])
def test_another_accepted_answer_joins_those_there_already(also):
    edited = set_field(PART.format(also), "a", "also", "m")
    assert Document(edited).value["parts"][0]["also"] == ["n", "f(a, b)", "m"]


def test_an_option_is_accepted_however_it_is_written():
    source = "parts:\n- id: a\n  kind: choice\n  options:\n  - $\\rho$\n  - text: B\n    right: n > 1\n  - {text: C}\n"
    for number in (1, 2, 3):
        source = accept_option(source, "a", number)
    assert Document(source).value["parts"][0]["options"] == [{"text": t, "right": True} for t in ("$\\rho$", "B", "C")]


def test_a_value_shared_by_an_alias_is_not_changed_behind_the_instructors_back():
    with pytest.raises(Refusal, match="alias"):
        set_field("k: &k 1\n" + PART.format("    key: *k\n"), "a", "key", "2")
