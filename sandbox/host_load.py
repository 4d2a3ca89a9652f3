"""Whether this host has processor time to spare."""

import time
from pathlib import Path

_WINDOW = 0.25  # seconds
_SPARE = 25  # hundredths of a processor, which is how the kernel counts


class HostLoad:
    def __init__(self) -> None:
        self._looked, self._idle, self._has_spare = time.monotonic(), _idle_ticks(), True

    @property
    def has_spare(self) -> bool:
        now = time.monotonic()
        if now - self._looked >= _WINDOW:
            idle = _idle_ticks()
            self._has_spare = (idle - self._idle) / (now - self._looked) >= _SPARE
            self._looked, self._idle = now, idle
        return self._has_spare


def _idle_ticks() -> int:
    try:
        return int(Path("/proc/stat").read_text().split(maxsplit=5)[4])
    except OSError:  # systemd's ProcSubset=pid hides it
        return 0
