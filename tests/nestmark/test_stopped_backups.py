"""A backup or a restore that is stopped midway, as a process of its own, loses nothing and says how things stand."""

import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from nestmark.backups.unfinished import RestoreNote, require_no_unfinished_restore
from tests.support.make_samples import SAMPLES
from tests.support.sites import clean_environment
from ui.errors import Refusal

SAMPLE = max(SAMPLES.iterdir()) / "backup.zip"
# The real command, which sends itself a signal as it enters the named function.
STOPPING = """
import os, pkgutil, sys
from nestmark import cli
place, number = sys.argv.pop(1), int(sys.argv.pop(1))
run = cli._run
def stopping(*arguments):
    import django; django.setup()
    owner, _, name = place.rpartition(".")
    if place:
        setattr(pkgutil.resolve_name(f"nestmark.backups.{owner}"), name, lambda *_: os.kill(os.getpid(), number))
    run(*arguments)
cli._run = stopping
cli.main()
"""


@pytest.fixture
def nestmark(tmp_path):
    def run(*arguments, stop_in="", by=signal.SIGKILL):
        command = [sys.executable, "-c", STOPPING, stop_in, str(int(by)), *arguments]
        return subprocess.run(
            command, env=clean_environment(DATA_DIR=tmp_path / "site"), capture_output=True, text=True
        )

    return run


def test_a_killed_restore_leaves_the_old_site_or_one_that_will_not_start_and_a_killed_backup_no_trace(
    nestmark, tmp_path
):
    site, saved = tmp_path / "site", tmp_path / "saved"
    site.mkdir()
    saved.mkdir()
    (site / "secret.key").write_text("the old key")
    with closing(sqlite3.connect(site / "nestmark.sqlite3")) as database:
        database.executescript("CREATE TABLE grading_old (mark); INSERT INTO grading_old VALUES (7)")

    # Every table is loaded, and nothing is committed.
    assert nestmark("restore", SAMPLE, stop_in="unfinished.RestoreNote.about_to_commit").returncode == -signal.SIGKILL
    with closing(sqlite3.connect(site / "nestmark.sqlite3")) as database:
        assert database.execute("SELECT name, mark FROM sqlite_master, grading_old").fetchall() == [("grading_old", 7)]
    assert (site / "secret.key").read_text() == "the old key"

    # It is committed, and the key is still the old one.
    assert nestmark("restore", SAMPLE, stop_in="restoring.write_private").returncode == -signal.SIGKILL
    refused = nestmark("prepare")
    assert refused.returncode == 1 and "Run it again, with --replace" in refused.stderr

    assert nestmark("restore", SAMPLE, "--replace").returncode == 0
    assert (site / "secret.key").read_bytes() == zipfile.ZipFile(SAMPLE).read("secret.key")

    last = saved / "last.zip"
    last.write_bytes(SAMPLE.read_bytes())
    assert nestmark("backup", last, "--replace", stop_in="saving.write_rows").returncode == -signal.SIGKILL
    assert len(list(saved.iterdir())) == 2
    stopped = nestmark("backup", last, "--replace", stop_in="saving.write_rows", by=signal.SIGTERM)
    assert (stopped.returncode, stopped.stderr) == (1, "The backup was stopped, and left no partial file.\n")
    assert list(saved.iterdir()) == [last] and last.read_bytes() == SAMPLE.read_bytes()


def test_a_site_says_once_that_a_restore_changed_nothing_and_waits_for_one_that_runs(db, settings, tmp_path, capsys):
    settings.DATA_DIR = tmp_path
    with RestoreNote().held(), pytest.raises(Refusal, match="under way"):
        require_no_unfinished_restore()
    require_no_unfinished_restore()
    require_no_unfinished_restore()
    assert capsys.readouterr().err.count("before it had changed anything") == 1
