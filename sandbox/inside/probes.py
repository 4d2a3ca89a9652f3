"""The start-up self-test, as run inside a real job. It touches only a file that the supervisor made for it."""

import mmap
import os
import resource
import socket
from collections.abc import Callable
from pathlib import Path


def unguarded(canary: str, memory_mb: int) -> list[str]:
    """Name each thing that a job must not be able to do, and that this process could."""
    path = Path(canary)
    attempts: dict[str, Callable[[], object]] = {
        "read a file outside its folder": path.read_bytes,
        "learn the size of a file outside its folder": path.stat,
        "list a folder outside its own": lambda: list(path.parent.iterdir()),
        "write a file outside its folder": lambda: os.close(os.open(path, os.O_WRONLY)),
        "change a file's permissions": lambda: path.chmod(0o600),
        "truncate a file": lambda: os.truncate(path, 0),
        "open a socket": lambda: socket.socket().close(),
        "start a process": lambda: os.fork() or os._exit(0),
        "signal a process": lambda: os.kill(os.getpid(), 0),
        "pass its memory limit": lambda: mmap.mmap(-1, 2 * memory_mb * 2**20, mmap.MAP_PRIVATE).close(),
        "raise its limits": lambda: resource.setrlimit(resource.RLIMIT_CPU, (resource.RLIM_INFINITY,) * 2),
    }
    return [name for name, attempt in attempts.items() if _succeeds(attempt)]


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, ValueError):
        return False
    return True
