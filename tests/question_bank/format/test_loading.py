import re
from pathlib import Path

import pytest

from question_bank.format.folder import BUNDLED, item_files, read_files
from question_bank.format.loading import item_schema, load_item
from question_bank.format.problems import ItemError
from question_bank.format.resources import Resources
from question_bank.variants.certification import certify_many
from question_bank.variants.known_values import failed_checks
from tests.support.items import OUTLINE, load

REFERENCE = Path(__file__).parents[3] / "docs" / "item-format.md"


def problem_in(text):
    with pytest.raises(ItemError) as refusal:
        load(text)
    return refusal.value.problems[0]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("key: tau2 / (tau2 + sigma2)", "key: tau2 / (tau2 + sigam2)", 16, "Did you mean “sigma2”"),
        ("them {{ sigma2 }}", "them {{ sigma }}", 11, "Did you mean “sigma2”"),
        ("them {{ sigma2 }}", "them {{sigma2}}", 11, "space on each side"),
        ("them {{ sigma2 }}", "them {{ sigma2 + }}", 11, "sigma2 +"),
        ("them {{ sigma2 }}", "them {{ sigma2 | bold }}", 11, "signed"),
        ("them {{ sigma2 }}", "them {{ if n > 9 }}", 11, "no {{ end }}"),
        ("them {{ sigma2 }}", "them {{ icc }}", 10, "show students the key"),
        ("them {{ sigma2 }}", r"them $\sigmaa$", 10, "cannot be shown"),
        ("decimals: 2", "decimal: 2", 17, "Did you mean “decimals”"),
        ("decimals: 2", "decimals: two", 17, "integer"),
        ("decimals: 2", "decimals: 2\n    decimals: 3", 18, "given twice"),
        ("kind: number\n    ask: What is the d", "kind: numbr\n    ask: What is the d", 22, "Did you mean “number”"),
        ("    key: 1 + (n - 1) * icc\n", "", 21, "'key' is missing"),
        ("within-share:", "within-shar:", 20, "Did you mean “within-share”"),
        ("key: tau2 / (tau2 + sigma2)", "key: deff / 2", 21, "deff → icc → deff"),
        ("variance-ratio: tau2 / sigma2", "variance-ratio: deff", 16, "only earlier parts"),
        ("{from: 8, to: 30}", "{from: 30, to: 8}", 7, "less than"),
        ("{from: 8, to: 30}", "{form: 8, to: 30}", 7, "Did you mean “from”"),
        ("id: deff", "id: tau2", 21, "already used"),
        ("ask: What is the design effect?", "ask: {{ n }} patients?", 23, "single quotes"),
        ("ask: What is the design effect?", 'ask: "$\\beta$"', 23, "single quotes"),
        ("ask: What is the design effect?", "ask: !!python/name:os.system x", 23, "tags are not read"),
    ],
)
def test_an_error_gives_its_line_and_cause(old, new, line, words):
    assert old in OUTLINE
    problem = problem_in(OUTLINE.replace(old, new))
    assert words in problem.message
    assert problem.line == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)), "aliases"),
        ("a: &a " + "x" * 100_000 + "\nb: [*a, *a, *a]\n", "aliases"),
        ("a: " + "[" * 200, "nested"),
        ("a: &a [*a]\n", "No &a"),
        ("# " + "x" * 300_000, "256 KB"),
        ("a: 1\n---\nb: 2\n", "one YAML document"),
        ("a: \x00\n", "not valid YAML"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused_with_the_limit(text, words):
    assert words in problem_in(text).message


@pytest.mark.parametrize("text", ["", "words", "[1, 2]", "id: x\nparts: [1]\n", "id: x\ngiven: {a: null}\n"])
def test_a_file_that_is_no_item_is_refused(text):
    with pytest.raises(ItemError):
        load_item(text, Resources())


def test_an_item_keeps_only_the_mistakes_that_it_uses_and_loads_from_those_alone():
    item = load(OUTLINE)
    assert set(item.resources.mistakes) == {"variance-ratio", "within-share", "groups-for-size"}
    stored = Resources.model_validate_json(item.resources.model_dump_json())
    assert load_item(OUTLINE, stored).resources == item.resources


def test_a_banks_catalogue_wins_over_the_bundled_one_and_an_item_over_both():
    files = {"mistakes/own.yaml": "within-share: {title: Ours, feedback: Our words.}"}
    assert load(OUTLINE, files).resources.mistakes["within-share"].feedback == "Our words."
    mistake = load(OUTLINE + "mistakes: {within-share: Mine.}", files).resources.mistakes["within-share"]
    assert (mistake.title, mistake.feedback) == ("Ours", "Mine.")


def test_two_catalogue_files_may_not_describe_one_mistake():
    entry = "slip: {title: Slip, feedback: Oops.}"
    with pytest.raises(ItemError, match=r"mistakes/b\.yaml.*'slip'"):
        read_files({"mistakes/a.yaml": entry, "mistakes/b.yaml": entry})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_item_reads_the_same_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "item.yaml"
    path.write_bytes(OUTLINE.replace("clinics", "cafés").replace("\n", "\r\n").encode(encoding))
    ((_, text, resources),) = item_files(path)
    assert load_item(text, resources).text.source == load(OUTLINE.replace("clinics", "cafés")).text.source


@pytest.mark.parametrize("words", ["τ²", "pre–post", "pupils’"])
def test_a_few_symbols_in_a_long_item_are_not_garbled(tmp_path, words):
    text = (BUNDLED / "items/c/icc-and-design-effect.yaml").read_text().replace("pain score", words)
    (tmp_path / "item.yaml").write_text(text, encoding="utf-8")
    assert item_files(tmp_path / "item.yaml")[0][1] == text


def test_the_schema_describes_every_kind_of_part():
    definitions = item_schema()["$defs"].values()
    kinds = {each["properties"]["kind"].get("const") for each in definitions if "ask" in each.get("properties", {})}
    assert kinds == {"number", "formula", "model", "matrix", "choice", "ordering", "matching", "essay", "code"}


@pytest.mark.parametrize(
    "text", re.findall(r"```yaml\n(id: .*?)```", REFERENCE.read_text(), re.DOTALL), ids=lambda t: t.split()[1]
)
def test_each_example_of_the_reference_certifies(text):
    item = load(text)
    assert failed_checks(item) == []
    _, report = certify_many(item, "reference", 3)
    assert report.ok, report.lines()
