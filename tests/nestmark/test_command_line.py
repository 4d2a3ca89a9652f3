import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nestmark.cli import OVERVIEW
from tests.support.services import free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture
def nestmark(tmp_path):
    def run(*arguments, **settings):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NESTMARK_")}
        environment |= {"NESTMARK_DATA_DIR": str(tmp_path), **settings}
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "data.csv", "y ~ x", "--reml"], "unrecognized arguments: --reml"),
        (["--data-dir"], "--data-dir: expected one argument"),
        (["serve", "--url", "nestmark.example.edu"], "such as https://nestmark.example.edu"),
        (["serv"], "Did you mean serve?"),
        (["add_administrator", "someone"], "holds no site"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause_and_leaves_no_files(nestmark, tmp_path, arguments, cause):
    done = nestmark(*arguments)
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert done.returncode != 0
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "nestmark:hunter2@db/nestmark", "postgres://USER:PASSWORD@HOST/NAME"),
        ("URL", "https://example.edu/nestmark", "no path"),
        ("LOG_LEVEL", "loud", "INFO, WARNING or ERROR"),
        ("EMAIL_URL", "smtp+tls://me@example.edu:se#cret@mail.example.edu:587", "percent-encoded"),
        ("DATABASE_URL", "postgres://nestmark:12/secret@localhost/nestmark", "percent-encoded"),
        ("OIDC_URL", "https://login.example.edu", "NESTMARK_OIDC_CLIENT_ID"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(nestmark, name, value, cause):
    (line,) = nestmark("prepare", **{f"NESTMARK_{name}": value}).stderr.splitlines()
    assert line.startswith(f"NESTMARK_{name}")
    assert cause in line
    assert value not in line


def test_a_database_that_is_down_is_one_line_too(nestmark):
    url = f"postgres://nestmark@127.0.0.1:{free_port()}/nestmark"
    done = nestmark("export_bank", "1", "out", NESTMARK_DATABASE_URL=url, NESTMARK_SECRET_KEY="key")
    (line,) = done.stderr.splitlines()
    assert line.startswith("The database cannot be used")


def test_the_help_and_the_manual_list_every_command(nestmark):
    commands = {path.stem for path in ROOT.glob("*/management/commands/[a-z]*.py")}
    assert nestmark().stdout.strip() == OVERVIEW
    assert "serve" in commands
    assert commands <= set(re.findall(r"\w+", OVERVIEW))
    assert commands <= set(re.findall(r"`(\w+)", (ROOT / "docs/commands.md").read_text()))
