import json
import os
from io import StringIO
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command

FOLDERS = [Path(__file__).parent / "fits", *map(Path, filter(None, [os.environ.get("NESTMARK_EXTRA_FITS")]))]
CASES = {path.stem: path for folder in FOLDERS for path in sorted(folder.glob("*.json"))}


def run_fit(*arguments):
    out = StringIO()
    call_command("fit", *map(str, arguments), stdout=out)
    return out.getvalue()


def refusal(*arguments):
    out, err = StringIO(), StringIO()
    with pytest.raises(SystemExit) as stop:
        call_command("fit", *map(str, arguments), stdout=out, stderr=err)
    assert (stop.value.code, out.getvalue(), err.getvalue().count("\n")) == (1, "", 1)
    return err.getvalue()


def test_every_named_folder_holds_cases():
    assert all(any(folder.glob("*.json")) for folder in FOLDERS)


@pytest.mark.parametrize("name", CASES)
def test_the_fit_command_agrees_with_a_tightly_converged_lme4(name):
    case = json.loads(CASES[name].read_text())
    flags = ["--json", "--family", case["family"], *(["--ml"] if case["method"] == "ML" else [])]
    flags += [word for column in case["categorical"] for word in ("--factor", column)]
    found = json.loads(run_fit(CASES[name].with_name(case["data"]), case["formula"], *flags))

    for key in ("formula", "method", "family", "singular"):
        assert found[key] == case[key]
    assert sorted(found["categorical"]) == sorted(case["categorical"])
    assert found["loglik"] == pytest.approx(case["loglik"], abs=1e-6)
    assert list(found["fixed"]) == list(case["fixed"])
    for term, se in case["se"].items():
        assert found["fixed"][term] == pytest.approx(case["fixed"][term], abs=1e-4 * se)
    assert found["se"] == pytest.approx(case["se"], rel=1e-4)
    assert found.get("df", {}) == pytest.approx(case.get("df", {}), rel=1e-3)
    assert found["residual_variance"] == (
        case["residual_variance"] and pytest.approx(case["residual_variance"], 1e-4, 0)
    )
    floor = 1e-5 * case["singular"]
    for ours, theirs, our_blups, their_blups in zip(
        found["random"], case["random"], found["blups"], case["blups"], strict=True
    ):
        assert (ours["group"], ours["terms"]) == (theirs["group"], theirs["terms"])
        sds = np.sqrt(np.diag(theirs["cov"])) + 100 * floor
        assert np.abs((np.array(ours["cov"]) - theirs["cov"]) / np.outer(sds, sds)).max() < 1e-4
        assert our_blups["values"].keys() == their_blups["values"].keys()
        for level, values in their_blups["values"].items():
            assert np.abs((np.array(our_blups["values"][level]) - values) / sds).max() < 1e-4


# Three groups of two: MSB = 32 and MSW = 2, so τ² = (32 − 2) / 2 = 15 and the mean's variance is 32 / 6.
CLEAN = "g,y\na,0.5\na,2.5\nb,4.5\nb,6.5\nc,8.5\nc,10.5\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        (CLEAN + "c,NA\n,3\n\n").replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", ",notes 1\n").replace("a,", "1,").replace("b,", "2,").replace("c,", "10,").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_analysis_of_variance_estimates(tmp_path, content):
    (tmp_path / "data.csv").write_bytes(content)
    found = json.loads(run_fit(tmp_path / "data.csv", "y ~ 1 + (1 | g)", "--json"))
    assert (found["random"][0]["cov"][0][0], found["residual_variance"]) == pytest.approx((15, 2))
    assert (found["se"]["(Intercept)"] ** 2, found["df"]["(Intercept)"]) == pytest.approx((32 / 6, 2))


def test_the_text_report_gives_the_icc_and_says_how_many_rows_were_left_out(tmp_path):
    (tmp_path / "data.csv").write_text(CLEAN + "c,NA\n")
    text = run_fit(tmp_path / "data.csv", "y ~ 1 + (1 | g)")
    assert f"ICC {15 / 17:.4f}" in text
    assert "6 rows (1 left out for missing values), 3 groups of g" in text


def test_numeric_codes_named_as_a_factor_are_in_numeric_order(tmp_path):
    (tmp_path / "data.csv").write_text("dose,y\n10,3\n10,5\n5,1\n5,2\n20,7\n20,8\n")
    found = json.loads(run_fit(tmp_path / "data.csv", "y ~ dose", "--factor", "dose", "--json"))
    assert found["fixed"] == pytest.approx({"(Intercept)": 1.5, "dose10": 2.5, "dose20": 6})


@pytest.mark.parametrize(
    ("content", "arguments", "words"),
    [
        (CLEAN, ["y ~ age + (1 | g)"], "age"),
        (CLEAN.replace("6.5", "six"), ["y ~ (1 | g)"], "six"),
        (CLEAN.replace("b", "a").replace("c", "a"), ["y ~ (1 | g)"], "'g' has a single group"),
        (CLEAN, ["y ~ (1 | g"], "never closed"),
        (CLEAN, ["y ~ (1 | g)", "--family", "gamma"], "'gamma' is not one of"),
        (CLEAN, ["y ~ (1 | g)", "--factor", "arm"], "arm"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(tmp_path, content, arguments, words):
    (tmp_path / "data.csv").write_text(content)
    assert words in refusal(tmp_path / "data.csv", *arguments)
