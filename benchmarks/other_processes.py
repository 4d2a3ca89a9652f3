"""The cost of work that is handed to another process."""

import os
from pathlib import Path


def cpu_seconds_of(pid: int) -> float:
    """So far, with that of the children that it has waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
