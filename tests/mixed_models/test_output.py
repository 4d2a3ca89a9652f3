import json
import subprocess
from functools import cache
from pathlib import Path

import pytest

from mixed_models.data_files import read_data
from mixed_models.errors import ModelError
from mixed_models.fitting import fit, ols
from mixed_models.output import Printout, print_fit, programs_for
from mixed_models.output.stata import general

FITS = Path(__file__).parent / "fits"


@cache
def case(name):
    known = json.loads((FITS / f"{name}.json").read_text())
    data = read_data((FITS / known["data"]).read_bytes(), factors=known["categorical"])
    return known, fit(known["formula"], data, method=known["method"], family=known["family"])


def lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


@pytest.mark.needs("r")
def test_lme4_output_is_what_r_prints():
    script = f"""suppressMessages(library(lmerTest))
    dat <- read.csv("{FITS}/growth_dropout_ml.csv")
    print(summary(lmer(y ~ x + arm + x:arm + (1 + x | g), dat, REML = FALSE, control = lmerControl("bobyqa"))),
          correlation = FALSE)
    cat("@"); print(summary(lm(formula = y ~ x + arm + x:arm, data = dat)))"""
    printed = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True, check=True).stdout
    fitted = case("growth_dropout_ml")[1]
    for text, ours in zip(printed.split("@"), (fitted, ols(fitted)), strict=True):
        theirs = [line for line in lines(text) if not line.startswith(("Control", "Signif"))]
        assert [line for line in lines(print_fit(ours, "lme4").text) if not line.startswith("Signif")] == theirs


@pytest.mark.filterwarnings("ignore")
def test_statsmodels_output_is_what_statsmodels_prints():
    import pandas as pd
    import statsmodels.formula.api as smf

    model = smf.mixedlm("y ~ x * arm", pd.read_csv(FITS / "growth_dropout_ml.csv"), groups="g", re_formula="~x")
    theirs = model.fit(reml=False, method="powell", ftol=1e-13, xtol=1e-10).summary()
    assert lines(print_fit(case("growth_dropout_ml")[1], "statsmodels").text) == lines(str(theirs))


@pytest.mark.parametrize("name", ["cluster_trial", "dropout_slope", "schools_rooms", "subjects_items", "binary_trial"])
def test_every_program_shows_the_reference_values_rounded(name):
    known, fitted = case(name)
    for program in programs_for(fitted):
        printout = print_fit(fitted, program)
        shown = printout.values
        assert Printout.model_validate_json(printout.model_dump_json()) == printout
        assert shown.fixed == pytest.approx(known["fixed"], abs=6e-4)
        for effects in known["random"]:
            variance = shown.variance[effects["group"]]["(Intercept)"]
            assert variance == pytest.approx(effects["cov"][0][0], rel=1e-3, abs=6e-4)
            assert f"{variance:.10g}".lstrip("0") in printout.text


def test_statsmodels_has_no_table_for_a_logistic_mixed_model():
    with pytest.raises(ModelError, match="Use: lme4, stata"):
        print_fit(case("binary_trial")[1], "statsmodels")


def test_stata_gives_eight_characters_and_no_leading_zero():
    values = [83.900671, -0.02238123, 0.5, 1200, 0, 1.234e-8]
    assert list(map(general, values)) == ["83.90067", "-.0223812", ".5", "1200", "0", "1.23e-08"]
