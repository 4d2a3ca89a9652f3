"""Timing each `nestmark` command on the furnished course, in a process of its own. Import it inside a Stack."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.core.management import get_commands

from question_bank.store.loading import load_item
from tests.support.services import crash
from tests.support.sites import NESTMARK
from tests.support.stack import Stack
from tests.support.working_requests import roster_of
from tests.support.world import World

TESTS = Path(__file__).parents[1] / "tests"
OURS = {"accounts", "courses", "grading", "lms", "nestmark", "question_bank", "ui"}
WRITER_FOR = {"import_bank": "export_bank", "restore": "backup"}
APART = {"demo"}
"""It makes a site of its own, whatever the size of this one, and is otherwise `serve`."""


@dataclass(frozen=True)
class Run:
    arguments: list[str]
    settings: dict[str, str] | None = None
    is_ready: Callable[[], object] | None = None
    """For a command that does not end: whether it has begun to serve."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def _runs(stack: Stack, world: World) -> Iterator[Run]:
    folder, leaver = stack.folder, world.course.enrolments.students().order_by("pk").last().user.username
    (folder / "roster.csv").write_text(roster_of(world).rpartition("Student 0")[0])
    (folder / "solution.py").write_text(dict(load_item(world.code.version_id).part("analyse").solution)["python"])
    yield Run(["prepare"])
    yield Run(["add_administrator", "administrator2"])
    yield Run(["import_roster", "roster.csv", "--course", world.course.code])
    yield Run(["export_bank", str(world.bank.pk), "bank.zip", "--replace"])
    yield Run(["import_bank", str(world.bank.pk), "bank.zip", "--replace"])
    yield Run(["export_student", leaver])
    yield Run(["backup", "site.zip", "--replace"])
    elsewhere = {"NESTMARK_DATA_DIR": str(folder / "restored"), "NESTMARK_DATABASE_URL": stack.postgres.new_database()}
    yield Run(["restore", "site.zip"], elsewhere)
    yield Run(["erase_student", leaver, "--yes"])

    yield Run(["doctor"])
    yield Run(["fit", str(TESTS / "mixed_models/fits/cluster_trial.csv"), "y ~ arm + (1 | g)"])
    yield Run(["check_answers", str(TESTS / "answers/cases/number.jsonl")])
    yield Run(["check_bank", "--item", "icc-and-design-effect"])
    yield Run(["grade_code", "code-cluster-trial", "solution.py"])
    yield Run(["export_item", "icc-and-design-effect", "--format", "moodle", "-o", f"{time.time_ns()}.xml"])

    def answers() -> bool:
        return bool(stack.call("GET", "/health/ready/").status == 200)

    yield Run(["web", "--bind", f"127.0.0.1:{stack.port}", "--processes", "1"], is_ready=answers)
    for arguments in (["sweep"], ["worker", "--only", "marking"]):
        beat = folder / f"{time.time_ns()}.beat"
        yield Run(arguments, {"NESTMARK_HEARTBEAT_FILE": str(beat)}, beat.exists)
    yield Run(["serve", "--port", str(stack.port), "--processes", "1"], is_ready=answers)


def _cost(run: Run, folder: Path) -> Cost:
    """The peak is the kernel's own record. Of a command that starts others, it is the first process's."""
    began, environment, peak = time.perf_counter(), os.environ | (run.settings or {}), 0
    process = subprocess.Popen([*NESTMARK, *run.arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None and not (run.is_ready and run.is_ready()):
            if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1])
            time.sleep(0.02)
        assert process.poll() == (None if run.is_ready else 0), run.arguments
        return Cost(time.perf_counter() - began, peak / 1024)
    finally:
        if process.poll() is None:
            crash(process)


def command_costs(stack: Stack, world: World, only: str) -> dict[str, Cost]:
    runs = {run.arguments[0]: run for run in _runs(stack, world)}
    untimed = {name for name, app in get_commands().items() if app in OURS} - APART - runs.keys()
    assert not untimed, f"Give these commands a run in {__file__}: {untimed}"
    chosen = {name for name in runs if re.search(only, f"command:{name}")}
    chosen |= {WRITER_FOR[name] for name in chosen & WRITER_FOR.keys()}
    return {name: _cost(run, stack.folder) for name, run in runs.items() if name in chosen}
