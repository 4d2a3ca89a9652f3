"""The cost of work that is handed to another process."""

import os
from collections.abc import Callable
from pathlib import Path

from benchmarks.figures import cpu_seconds
from question_bank.authoring import bounded
from question_bank.authoring.checking import Check, check_files


def cpu_seconds_of(pid: int) -> float:
    """So far, with that of the children that it has waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def cpu_seconds_with_bounded(work: Callable[[], object]) -> float:
    """Of this process and of the bounded one that certifies for it, which is started beforehand."""
    bounded.run_bounded(check_files, Check(items={}, support={}))
    process = bounded._idle[-1].pid
    return -cpu_seconds_of(process) + cpu_seconds(work) + cpu_seconds_of(process)
