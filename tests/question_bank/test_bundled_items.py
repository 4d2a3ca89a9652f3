import json
from pathlib import PurePosixPath

import pytest
from django.core.management import call_command

from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.judging import judge
from question_bank.presenting import staff_view
from question_bank.variants.certification import certify
from question_bank.variants.known_values import failed_checks
from question_bank.variants.rekey import rekey
from tests.support.items import OUTLINE

IDS = [PurePosixPath(path).stem for path in bundled_bank().items]


@pytest.mark.parametrize("item_id", IDS)
def test_a_bundled_item_gives_its_known_values_and_marks_its_own_samples(item_id):
    item = bundled_item(item_id)
    assert item.id == item_id
    assert failed_checks(item) == []
    certified = certify(item, "tests", 0)
    variant, keys = certified.variant, certified.keys
    assert rekey(item, variant).parts.keys() == keys.parts.keys()
    view = staff_view(item, variant, keys)
    assert "{{ " not in view.student.text + view.solution_html
    for part in view.parts:
        if item.part(part.id).runs_code or item.part(part.id).marked_by_person:
            continue
        assert judge(item, variant, keys, {part.id: part.answer})[part.id].outcome == "correct"
        assert judge(item, variant, keys, {part.id: part.unreadable})[part.id].outcome == "invalid"
        for mistake in part.mistakes:
            verdict = judge(item, variant, keys, {part.id: mistake.answer})[part.id]
            assert verdict.credit < 1
            assert verdict.outcome == "invalid" or (mistake.name in verdict.mistakes and verdict.message)


def test_check_bank_prints_a_line_for_each_item(capsys):
    call_command("check_bank", "--item", "icc-and-design-effect", "--variants", "5", "--json")
    line = json.loads(capsys.readouterr().out)
    assert (line["id"], line["certified"], line["kinds"]) == ("icc-and-design-effect", 5, ["number", "formula"])


def test_check_bank_fails_with_one_line_and_still_checks_the_other_items(tmp_path, capsys):
    (tmp_path / "broken.yaml").write_text(OUTLINE.replace("* icc\n    dec", "* ic\n    dec"))
    (tmp_path / "sound.yaml").write_text(OUTLINE)
    with pytest.raises(SystemExit):
        call_command("check_bank", tmp_path, "--json")
    printed = capsys.readouterr()
    assert [json.loads(line)["certified"] for line in printed.out.splitlines()] == [0, 20]
    (refusal,) = printed.err.splitlines()
    assert "broken.yaml: line 24" in refusal


def test_check_bank_suggests_the_nearest_item(capsys):
    with pytest.raises(SystemExit):
        call_command("check_bank", "--item", "centering-variance")
    assert "centring-variance" in capsys.readouterr().err


def test_check_bank_checks_each_item_that_it_is_given(capsys):
    named = ["--item", "icc-and-design-effect", "--item", "mean-offset-noise"]
    call_command("check_bank", *named, "--variants", "1", "--json")
    assert {json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()} == set(named[1::2])
