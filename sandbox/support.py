"""What this host offers the sandbox, and whether each language passes its self-test."""

import os
import platform
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sandbox import pool
from sandbox.guards import landlock, libseccomp
from sandbox.jobs import Job
from sandbox.languages import LABELS, Language, installed_r

_DOUBLING: dict[Language, str] = {"python": "def f(x): return 2 * x", "r": "f <- function(x) 2 * x"}


@dataclass(frozen=True)
class Finding:
    """`ok` is None where nothing is wrong, though something optional is absent."""

    name: str
    ok: bool | None
    detail: str


def examine_host(private: Sequence[Path]) -> list[Finding]:
    if sys.platform != "linux":
        return [Finding("system", False, f"{platform.system()}: code can be confined only on Linux")]
    account = "root" if os.geteuid() == 0 else "an ordinary user"
    abi = landlock.version()
    return [
        Finding("system", True, f"Linux {platform.release()} on {platform.machine()}, as {account}"),
        Finding("landlock", abi > 0, f"ABI {abi}" if abi else "absent: it needs Linux 5.13, with landlock as an LSM"),
        _seccomp(),
        *(_language(language, private) for language in LABELS),
    ]


def _seccomp() -> Finding:
    try:
        return Finding("seccomp", True, f"libseccomp {libseccomp.version()}")
    except OSError as error:
        return Finding("seccomp", False, str(error))


def _language(language: Language, private: Sequence[Path]) -> Finding:
    if language == "r" and installed_r().lack:
        return Finding(language, None, f"{installed_r().lack}, so students are not offered it")
    if problem := pool.confinement_problem(language, private):
        return Finding(language, False, f"{problem} Submissions wait until this is put right.")
    if problem := pool.run(Job(language, _DOUBLING[language], "f", [2])).problem:
        return Finding(language, False, f"a trial job failed: {problem}")
    return Finding(language, True, f"{pool.warm_server(language).version}; confinement passed its self-test")
