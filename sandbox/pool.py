"""This process's warm servers, one a language: started when first needed, tested, and replaced when they die."""

import atexit
import os
import subprocess
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from sandbox.jobs import CannotConfine, Job, Report, SandboxFailure
from sandbox.languages import LABELS, Language
from sandbox.running import run_on
from sandbox.self_test import prove_confinement
from sandbox.server import WarmServer
from sandbox.uploads import UploadError, clean_source

_PROBE_AGAIN_AFTER = 30  # seconds


@dataclass
class _Slot:
    lock: threading.RLock = field(default_factory=threading.RLock)
    server: WarmServer | None = None
    problem: str = ""
    problem_until: float = 0.0


_slots = {language: _Slot() for language in LABELS}


def run(job: Job) -> Report:
    """Raises CannotConfine or SandboxFailure. Whatever the code itself does wrong is in the report."""
    try:
        job = replace(job, source=clean_source(job.source))
    except UploadError as error:
        return Report(problem=str(error), unreadable=True)
    with _slots[job.language].lock:
        try:
            return run_on(warm_server(job.language), job)
        except OSError:
            pass  # the server died under the job, which a fresh one now runs from the start
        try:
            return run_on(warm_server(job.language), job)
        except OSError as error:
            raise SandboxFailure(f"The sandbox failed twice: {error}") from error


def confinement_problem(language: Language, private: Iterable[Path | str] = ()) -> str | None:
    """Why code in this language must wait, for staff. `private` names folders that no job may be able to read."""
    try:
        server = warm_server(language)
    except CannotConfine as error:
        return str(error)
    for path in private:
        place = Path(path).resolve()
        if library := next(filter(server.readable.__contains__, (place, *place.parents)), None):
            return f"{path} lies inside {library}, which submitted code may read. Move it."
    return None


def warm_server(language: Language) -> WarmServer:
    slot = _slots[language]
    with slot.lock:
        if slot.server and slot.server.is_alive:
            return slot.server
        if slot.server:
            slot.server.stop()
            slot.server = None
        if time.monotonic() < slot.problem_until:
            raise CannotConfine(slot.problem)
        try:
            return _start(slot, language)
        except (CannotConfine, SandboxFailure, OSError, subprocess.SubprocessError) as error:
            explained = isinstance(error, CannotConfine)
            slot.problem = str(error) if explained else f"The {LABELS[language]} sandbox did not start: {error}"
            slot.problem_until = time.monotonic() + _PROBE_AGAIN_AFTER
            raise CannotConfine(slot.problem) from error


def _start(slot: _Slot, language: Language) -> WarmServer:
    """It is in its slot while it loads, so that it can be stopped. The slot's lock keeps jobs from it until proved."""
    server = slot.server = WarmServer(language)
    try:
        server.await_start(language)
        prove_confinement(server)
    except BaseException:
        slot.server = None
        server.stop()
        raise
    return server


@atexit.register
def stop_servers() -> None:
    for language, slot in _slots.items():
        if slot.server:
            slot.server.stop()
        _slots[language] = _Slot()


def _leave_to_parent() -> None:
    for language, slot in _slots.items():
        if slot.server:
            slot.server.disown()
        _slots[language] = _Slot()


os.register_at_fork(after_in_child=_leave_to_parent)
