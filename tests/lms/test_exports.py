import html
import json
from fractions import Fraction
from pathlib import PurePosixPath
from string import ascii_uppercase

import pytest
from django.core.management import call_command

from lms.exports.formats import FORMATS
from lms.exports.values import Choice, Grid, Menus, Number
from question_bank.format.folder import bundled_bank, bundled_item
from question_bank.format.loading import load_item
from question_bank.judging import judge
from question_bank.presenting import staff_view
from question_bank.variants.certification import certify
from tests.support.bank import make_version
from tests.support.courses import doubling, make_user
from tests.support.question_files import read_canvas, read_moodle

AWKWARD = r"""
id: awkward
title: Ratios a/b & <more>
skills: [B1]
given:
  n: {from: 1, to: 1}
text: 'The set `{1:NUMERICAL:=5}` and `{#1}` and `]]>` are text, with {{ n }}.'
mistakes:
  tilde: {title: Tilde, feedback: 'Write `y ~ x # {a} \` where a < b & c.'}
parts:
  - id: eighth
    kind: number
    ask: What is one eighth?
    key: n / 8
    decimals: 2
    points: 0.5
    mistakes:
      tilde: {value: n / 3, credit: 0.5}
  - id: model
    kind: choice
    ask: Which?
    shuffle: false
    options:
      - {text: '=`y ~ x + (1 | g)` #1 }', right: true}
      - {text: '%50% `a < b` \\'}
  - id: p
    kind: number
    ask: How small?
    key: n / 30000
    figures: 2
"""


def export(item, format, drawn):
    sheets = [FORMATS[format].sheet(item, drawn.variant, drawn.keys, number=1, of=1, program="lme4")]
    return FORMATS[format].write(item.title, sheets), sheets[0], FORMATS[format].losses(sheets)


def test_moodle_keeps_tolerances_credit_and_awkward_text():
    item = load_item(AWKWARD, bundled_bank().resources)
    content, _, losses = export(item, "moodle", certify(item, "seed", 0))
    [question] = read_moodle(content)
    number, choice, small = question.gaps
    assert question.category == "$course$/top/Ratios a//b & <more>" and "{1:NUMERICAL:=5}" in html.unescape(
        question.text
    )
    assert [number.mark(typed)[0] for typed in ("0.12", "0.125", "0.13", "0.1301", "0.1", "0.33")] == [100] * 3 + [
        0,
        0,
        50,
    ]
    feedback = number.mark("0.33")[1]
    assert "a &lt; b &amp; c" in feedback and "<code>y ~ x # {a} \\</code>" in html.unescape(feedback)
    shown = [(percent, html.unescape(text)) for percent, text, _ in choice.answers]
    assert shown == [(100, "=<code>y ~ x + (1 | g)</code> #1 }"), (0, "%50% <code>a < b</code> \\")]
    assert small.mark("0.000033")[0] == 100 and small.mark("0.000034")[0] == 0
    assert [gap.weight for gap in question.gaps] == [1, 2, 2] and any("mark to 2.5" in loss for loss in losses)


def test_canvas_gives_no_marks_for_a_mistake_and_asks_for_no_number_that_it_would_round_away():
    item = load_item(AWKWARD, bundled_bank().resources)
    content, _, losses = export(item, "canvas", certify(item, "seed", 0))
    [[_, number, _, small]], _ = read_canvas(content)
    marks = [number.mark(response1=[typed])[0] for typed in ("0.12", "0.13", "0.1301", "0.33")]
    assert marks == [100, 100, 0, 0] and "y ~ x" in number.mark(response1=["0.33"])[1]
    assert small.kind == "essay_question"
    assert any("“p”" in loss and "too few decimal places" in loss for loss in losses)
    assert any("“eighth”" in loss and "no partial credit" in loss for loss in losses)


def letters_of(text):
    return [ascii_uppercase.index(sign) for sign in text if sign in ascii_uppercase]


def cells_of(text):
    return text.replace(";", ",").replace(" ", "").split(",")


def check_moodle(item, drawn, views):
    content, sheet, losses = export(item, "moodle", drawn)
    questions = read_moodle(content)
    gaps, weights = iter(questions[0].gaps), {}
    for task, view in zip(sheet.tasks, views, strict=True):
        own = []
        if isinstance(task.response, Number):
            own = [next(gaps)]
            for typed in (view.answer, view.wrong, *(mistake.answer for mistake in view.mistakes)):
                credit = judge(item, drawn.variant, drawn.keys, {task.id: typed})[task.id].credit
                assert own[0].mark(Fraction(typed))[0] == int(100 * credit), (task.id, typed)
            assert all(own[0].mark(Fraction(mistake.answer))[1] for mistake in view.mistakes)
        elif isinstance(task.response, Grid):
            own = [next(gaps) for _ in cells_of(view.answer)]
            assert all(gap.mark(Fraction(a))[0] == 100 for gap, a in zip(own, cells_of(view.answer), strict=True))
        elif isinstance(task.response, Menus):
            own = [next(gaps) for _ in letters_of(view.answer)]
            assert all(gap.answers[at][0] == 100 for gap, at in zip(own, letters_of(view.answer), strict=True))
        elif isinstance(task.response, Choice):
            own = [next(gaps)]
            right = [at for at, (percent, _, _) in enumerate(own[0].answers) if percent == 100]
            assert right == letters_of(view.answer) if view.kind == "choice" else len(right) == 1
        if view.kind in ("formula", "model", "code", "essay"):
            assert any(f"“{task.id}”" in loss for loss in losses)
        if own and task.points:
            weights[task.id] = sum(gap.weight for gap in own) / task.points
    assert next(gaps, None) is None and len(set(weights.values())) <= 1
    assert sum(each.kind == "essay" for each in questions) == sum(
        task.response.kind == "written" for task in sheet.tasks
    )
    return questions[0].files


def check_canvas(item, drawn, views):
    content, sheet, _ = export(item, "canvas", drawn)
    [quiz], files = read_canvas(content)
    assert sum(float(question.field("points_possible")) for question in quiz) == pytest.approx(float(item.points))
    questions = (question for question in quiz if question.kind != "text_only_question")
    for task, view in zip(sheet.tasks, views, strict=True):
        if isinstance(task.response, Grid):
            assert all(next(questions).mark(response1=[cell])[0] == 100 for cell in cells_of(view.answer))
            continue
        question = next(questions)
        if isinstance(task.response, Number):
            assert question.mark(response1=[view.answer])[0] == 100
            assert all(question.mark(response1=[m.answer])[0] == 0 for m in view.mistakes if "/" not in m.answer)
        elif isinstance(task.response, Menus):
            menus = {f"response_menu{n}": at for n, at in enumerate(letters_of(view.answer), 1)}
            assert question.mark(**{name: [list(question.options(name))[at]] for name, at in menus.items()})[0] == 100
        elif view.kind == "choice":
            for typed, score in [(view.answer, 100), (view.wrong, 0)]:
                assert question.mark(response1=[list(question.options())[at] for at in letters_of(typed)])[0] == score
    assert next(questions, None) is None
    return files


@pytest.mark.parametrize("name", sorted(PurePosixPath(path).stem for path in bundled_bank().items))
def test_every_bundled_item_reads_back_and_marks_as_it_does_here(name):
    item = bundled_item(name)
    drawn = certify(item, "export", 0)
    views = staff_view(item, drawn.variant, drawn.keys).parts
    data = sorted(drawn.variant.data[each].encode() for each in drawn.variant.downloads)
    for files in (check_moodle(item, drawn, views), check_canvas(item, drawn, views)):
        assert sorted(content for path, content in files.items() if path.endswith(".csv")) == data
        plots = [content for path, content in files.items() if path.endswith(".svg")]
        assert len(plots) == sum(block.kind == "plot" for block in drawn.variant.blocks)
        assert all(plot.startswith(b"<svg") for plot in plots)


def test_the_command_writes_different_variants_and_lists_losses(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call_command("export_item", "icc-and-design-effect", "--format=moodle", "--variants=6", "--json")
    told = json.loads(capsys.readouterr().out)
    assert len({question.text for question in read_moodle((tmp_path / told["file"]).read_bytes())}) == 6
    assert any("not followed through" in loss for loss in told["losses"])
    for arguments, words in [
        (["icc-and-design-effect"], "exists already"),
        (["nothing"], "neither a bundled item"),
        (["icc-and-design-effect", "--variants=501"], "from 1 to 500"),
    ]:
        with pytest.raises(SystemExit):
            call_command("export_item", *arguments, "--format=moodle")
        assert words in capsys.readouterr().err


def test_an_export_by_api_is_its_owners_alone_and_says_when_variants_repeat(api_as, run_tasks):
    version, teacher = make_version(doubling(most=13)), make_user("Instructor", can_teach=True)
    version.item.bank.editors.add(teacher)
    api = api_as(teacher)
    job = api.post(f"/api/v1/items/{version.item_id}/exports/", {"format": "canvas", "variants": 7}).json()
    url = f"/api/v1/question-exports/{job['id']}/"
    assert api.get(f"{url}file/").status_code == 409
    run_tasks()
    assert api.get(url).json()["losses"][0].startswith("Only 3 of the 7 variants differ")
    [group], _ = read_canvas(api.get(f"{url}file/").content)
    assert len(group) == 7
    stranger = api_as(make_user("Student"))
    assert stranger.get(f"{url}file/").status_code == 404
    assert stranger.post(f"/api/v1/items/{version.item_id}/exports/", {"format": "canvas"}).status_code == 404
