"""nbgrader, otter-grader and a cold Rscript, each set up to mark one function against known results.

The two graders get a virtual environment each, built once in the user's cache folder: nbgrader's dependencies would
slow every Jupyter process that otter-grader starts.
"""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

Cases = Sequence[tuple[Path, Mapping[str, float]]]
Grader = Callable[[], int]
"""Marks some submissions, insists that each earned full marks, and returns how many there were."""

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "nestmark-benchmarks"
_CLASS = 4  # nbgrader starts once for a whole class, so it is given several students
_CLOSE = 0.01


def environment_with(package: str) -> Path:
    """Returns its bin folder. It has our versions of the libraries that do the fitting."""
    pins = [f"{name}=={version(name)}" for name in ("numpy", "pandas", "scipy", "statsmodels")]
    home = CACHE / package
    stamp = home / "built-with"
    if not stamp.exists() or stamp.read_text().split() != pins:
        print(f"Installing {package} in {home}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        subprocess.run([home / "bin/pip", "install", "-qq", package, "ipykernel", *pins], check=True, stdout=sys.stderr)
        stamp.write_text(" ".join(pins))
    return home / "bin"


def nbgrader(folder: Path, source: str, cases: Cases) -> Grader:
    run = _runner(folder, environment_with("nbgrader"))
    roles = (
        {"grade_id": "answer", "solution": True, "grade": False, "locked": False},
        {"grade_id": "check", "solution": False, "grade": True, "locked": True, "points": 1},
    )
    tags = [{"nbgrader": {"schema_version": 3, "task": False, **role}} for role in roles]
    master = f"### BEGIN SOLUTION\n{source}\n### END SOLUTION"
    _write_notebook(folder / "source/trial/trial.ipynb", [master, _check(cases)], tags)
    run("nbgrader", "generate_assignment", "trial")
    for student in range(_CLASS):
        _write_notebook(folder / f"submitted/student{student}/trial/trial.ipynb", [source, _check(cases)], tags)

    def grade() -> int:
        run("nbgrader", "autograde", "trial", "--force")
        with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
            assert gradebook.execute("select sum(auto_score) from grade").fetchone() == (_CLASS,)
        return _CLASS

    return grade


def otter(folder: Path, source: str, cases: Cases) -> Grader:
    run = _runner(folder, environment_with("otter-grader"))
    body = _check(cases).replace("\n", "\n    ")
    test = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'trial'\n"
    (folder / "tests").mkdir()
    (folder / "tests/trial.py").write_text(f"{test}@test_case(points=1)\ndef test_trial(analyse):\n    {body}\n")
    (folder / "otter_config.json").write_text("{}")
    _write_notebook(folder / "answer.ipynb", [source], [{}])
    run("otter", "generate")

    def grade() -> int:
        results = folder / "results.json"
        results.unlink(missing_ok=True)
        run("otter", "run", "--autograder", "autograder.zip", "--no-logo", "answer.ipynb")
        assert sum(each.get("score", 0) for each in json.loads(results.read_text())["tests"]) == 1
        return 1

    return grade


def cold_r(folder: Path, source: str, cases: Cases) -> Grader:
    run = _runner(folder)
    checks = [
        f"stopifnot(abs(unlist(analyse(read.csv({json.dumps(str(path))}))) - c{tuple(right.values())}) < {_CLOSE})"
        for path, right in cases
    ]
    (folder / "mark.R").write_text("\n".join([source, *checks]))

    def grade() -> int:
        run("Rscript", "--vanilla", "mark.R")
        return 1

    return grade


def _check(cases: Cases) -> str:
    return (
        f"import pandas\nfor path, right in {[(str(path), dict(right)) for path, right in cases]}:\n"
        "    result = analyse(pandas.read_csv(path))\n"
        f"    assert all(abs(result[name] - right[name]) < {_CLOSE} for name in right)"
    )


def _runner(folder: Path, programs: Path | None = None) -> Callable[..., None]:
    folder.mkdir()
    environment = dict(os.environ)
    if programs:
        environment |= {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "HOME": str(folder)}

    def run(*command: str) -> None:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert not done.returncode, done.stdout[-2000:] + done.stderr[-2000:]

    return run


def _write_notebook(path: Path, sources: Sequence[str], tags: Sequence[object]) -> None:
    cells = [
        {"cell_type": "code", "id": f"c{n}", "source": source, "metadata": tag, "outputs": [], "execution_count": None}
        for n, (source, tag) in enumerate(zip(sources, tags, strict=True))
    ]
    about = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": about, "cells": cells}))
