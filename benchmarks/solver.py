"""The solver against warm lme4, on the same 1,000 data sets of a design, from data columns to estimates."""

import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure, cpu_seconds, report
from mixed_models.data import MAX_ROWS, Data
from mixed_models.design import Design
from mixed_models.fitting import fit, fit_many
from mixed_models.simulation import simulate
from tables.writing import write_csv

SETS = 1_000
DESIGNS = {
    "intercept": {
        "formula": "y ~ arm + (1 | centre)",
        "groups": {"centre": 8},
        "rows": 12,
        "columns": {"arm": {"levels": ["control", "treated"], "per": "centre"}},
        "fixed": [50, 2],
        "random": {"centre": 4},
        "residual_variance": 6,
    },
    "slope": {
        "formula": "y ~ time + (1 + time | id)",
        "groups": {"id": 30},
        "columns": {"time": {"values": [0, 1, 2, 3, 4]}},
        "fixed": [70, 2],
        "random": {"id": [[4, 0.3], [0.3, 0.25]]},
        "residual_variance": 1,
        "dropout": 0.05,
    },
}
CROSSED = ((500, 100, "1"), (2_000, 300, "1"), (5_000, 400, "x"))

# Reading the file, loading lme4 and its first fits are outside the timing, as is its optional convergence check.
LME4 = """
suppressMessages(library(lme4))
arguments <- commandArgs(TRUE)
rows <- read.csv(arguments[1], stringsAsFactors = TRUE)
sets <- split(rows, rows$set)
model <- as.formula(arguments[2])
control <- lmerControl(calc.derivs = FALSE, check.conv.singular = "ignore")
one <- function(data) -REMLcrit(lmer(model, data, control = control)) / 2
invisible(lapply(head(sets, 10), one))
time <- system.time(logliks <- vapply(sets, one, 0))
found <- list(seconds = time[[1]] + time[[2]], logliks = I(unname(logliks)))
cat(jsonlite::toJSON(found, auto_unbox = TRUE, digits = NA))
"""


def time_lme4(formula: str, datasets: list[Data]) -> tuple[float, list[float]]:
    rows = [
        [number, *row]
        for number, data in enumerate(datasets)
        for row in zip(*(column.tolist() for column in data.values()), strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        table, script = Path(folder, "sets.csv"), Path(folder, "fits.R")
        table.write_bytes(write_csv([["set", *datasets[0]], *rows]))
        script.write_text(LME4)
        found = json.loads(subprocess.run(["Rscript", script, table, formula], capture_output=True, check=True).stdout)
    return found["seconds"], found["logliks"]


def compare(name: str, design: Design) -> list[Figure]:
    rng = np.random.default_rng(1)
    datasets: list[Data] = [simulate(design, rng) for _ in range(SETS)]
    fits = fit_many(design.formula, datasets)
    together = cpu_seconds(partial(fit_many, design.formula, datasets))
    theirs, logliks = time_lme4(design.formula, datasets)
    alone = cpu_seconds(lambda: [fit(design.formula, data) for data in datasets])
    worse = sum(ours.loglik < loglik - 1e-6 for ours, loglik in zip(fits, logliks, strict=True))

    def speed(how: str, seconds: float, at_least: float) -> Figure:
        detail = f"{1000 * seconds / SETS:.2f} ms a fit, against {1000 * theirs / SETS:.1f} ms"
        return Figure(
            f"Solver against warm lme4, {name} models, {how}", theirs / seconds, at_least=at_least, detail=detail
        )

    return [
        speed(f"{SETS:,} data sets together", together, 5),
        speed("one at a time", alone, 2),
        Figure(f"Fits of {name} models with a lower likelihood than lme4's", worse, f"of {SETS:,}", at_most=0),
    ]


def compare_crossed(subjects: int, items: int, slope: str) -> Figure:
    rng, formula = np.random.default_rng(1), f"y ~ x + ({slope} | subject) + (1 | item)"
    subject, item, x = rng.integers(0, subjects, MAX_ROWS), rng.integers(0, items, MAX_ROWS), rng.normal(size=MAX_ROWS)
    lines = rng.normal(size=subjects)[subject] + x * rng.normal(1, 0.3, subjects)[subject]
    y = lines + rng.normal(0, 0.5, items)[item] + rng.normal(size=MAX_ROWS)
    data: Data = {"y": y.round(3), "x": x.round(3), "subject": subject, "item": item}
    loglik = fit(formula, data).loglik
    ours, (theirs, (their_loglik,)) = cpu_seconds(partial(fit, formula, data)), time_lme4(formula, [data])
    assert loglik > their_loglik - 1e-5
    name = (
        f"Solver against warm lme4, {subjects:,} subjects {'with slopes ' * (slope != '1')}crossed with {items} items"
    )
    return Figure(name, theirs / ours, at_least=2, detail=f"{ours:.2f} s against {theirs:.2f} s, {MAX_ROWS:,} rows")


def measure() -> list[Figure]:
    small = [figure for name, design in DESIGNS.items() for figure in compare(name, Design.model_validate(design))]
    return small + [compare_crossed(*each) for each in CROSSED]


if __name__ == "__main__":
    report(measure())
