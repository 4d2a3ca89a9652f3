import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

CASES = Path(__file__).parent / "cases"
ICC = {"kind": "number", "key": "49/65", "decimals": 2, "typed": "0.75"}


def check(path, *options):
    out = StringIO()
    call_command("check_answers", str(path), *options, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("name", ["symbolic", "more_symbolic", "number", "more_number", "model", "more_model"])
def test_every_labelled_answer_gets_its_verdict(name):
    path = CASES / f"{name}.jsonl"
    cases = [json.loads(line) for line in path.read_bytes().splitlines()]
    results = [json.loads(line) for line in check(path, "--json").splitlines()]
    surprises = [
        (case["typed"], result)
        for case, result in zip(cases, results, strict=True)
        if result["verdict"] not in (case["verdict"] if isinstance(case["verdict"], list) else [case["verdict"]])
    ]
    assert surprises == []
    assert all(set(result) == {"id", "verdict", "message", "ms"} for result in results)
    assert all(result["message"] for result in results if result["verdict"] != "correct")


def test_report_for_people_points_out_a_surprise_in_a_file_saved_on_windows(tmp_path):
    lines = [json.dumps(ICC | {"verdict": "correct"}), "", json.dumps(ICC | {"verdict": "wrong"})]
    (tmp_path / "cases.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert check(tmp_path / "cases.jsonl").splitlines() == [
        "1: correct",
        "3: correct (expected wrong)",
        "1 of 2 verdicts are as expected.",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "not one JSON object"),
        ("[]", "needs “kind” and “typed”"),
        (json.dumps(ICC | {"kind": "poem"}), "no kind “poem”"),
        (json.dumps(ICC | {"key": "1/0"}), "“1/0” is not a number"),
        (json.dumps(ICC | {"key": "1e999999999"}), "is not a number"),
        (json.dumps(ICC | {"figures": 2}), "not both"),
        (json.dumps({"kind": "symbolic", "key": "x+", "symbols": {"x": "real"}, "typed": "x"}), "cannot be read"),
    ],
)
def test_a_bad_case_is_refused_with_its_line_and_cause(tmp_path, capsys, line, cause):
    (tmp_path / "cases.jsonl").write_text(f"{json.dumps(ICC)}\n{line}\n")
    with pytest.raises(SystemExit):
        check(tmp_path / "cases.jsonl")
    (refusal,) = capsys.readouterr().err.splitlines()
    assert "line 2" in refusal
    assert cause in refusal
