"""Keeps a set of `nestmark` processes running, and stops them together."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SUPERVISED = "NESTMARK_SUPERVISED"
# Work that is cut short is taken up again, so there is no need to wait long for it.
GRACE_SECONDS = 2
RESTART_SECONDS = 2


@dataclass
class Child:
    arguments: Sequence[str]
    shared_files: Sequence[int] = ()
    process: subprocess.Popen[bytes] | None = None
    started: float = float("-inf")

    def keep_running(self) -> None:
        if self.process and self.process.poll() is None:
            return
        if time.monotonic() - self.started < RESTART_SECONDS:
            return
        if self.process:
            print(f"`nestmark {self.arguments[0]}` stopped, and is being started again.", file=sys.stderr)
            self.kill()
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "nestmark", *self.arguments],
            stdin=subprocess.PIPE,
            pass_fds=self.shared_files,
            cwd=Path(__file__).parent.parent,
            env={**os.environ, SUPERVISED: "1"},
            start_new_session=True,
        )

    def kill(self) -> None:
        if self.process and self.process.stdin:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.stdin.close()
            self.process.wait()


def supervise(children: Sequence[Child], meanwhile: Callable[[], None] = lambda: None) -> None:
    """Run until Ctrl-C or SIGTERM."""
    stopping = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stopping.set())
    try:
        while not stopping.is_set():
            for child in children:
                child.keep_running()
            meanwhile()
            time.sleep(0.2)
    finally:
        _stop(children)
        gc.freeze()  # Python would otherwise collect every loaded library on its way out.


def _stop(children: Sequence[Child]) -> None:
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in running:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
    for child in children:
        child.kill()


def die_with_supervisor() -> None:
    """However the supervisor ends, its end of our standard input closes. Unfinished work is taken up again later."""

    def watch() -> None:
        os.read(0, 1)
        os.killpg(0, signal.SIGKILL)

    if os.environ.pop(SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()
