"""Work on an item that nobody has certified yet, done in a separate process under a hard bound.

A web process never loads or draws such an item itself. That process stays warm between calls; the kernel ends it when a
call uses too much processor time, and it is killed when a call takes too long.
"""

import atexit
import json
import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore
from typing import IO, TypeVar, cast, get_type_hints

from pydantic import BaseModel

from ui.errors import Refusal, TooMany

Asked = TypeVar("Asked", bound=BaseModel)
Told = TypeVar("Told", bound=BaseModel)

CPU_SECONDS = 10
WAIT_PER_CPU_SECOND = 4
TURN_SECONDS = 5
MOST_PROCESSES = 2

_turn = BoundedSemaphore(MOST_PROCESSES)
_idle: list["subprocess.Popen[bytes]"] = []


def run_bounded(function: Callable[[Asked], Told], argument: Asked, *, seconds: float = CPU_SECONDS) -> Told:
    """`function(argument)`, for one of the functions that question_bank.authoring.bounded_process offers."""
    if not _turn.acquire(timeout=TURN_SECONDS):
        raise TooMany("The server is busy with other previews. Try again in a moment.")
    try:
        head = json.dumps({"function": function.__name__, "seconds": seconds})
        reply = _call(f"{head}\n{argument.model_dump_json()}\n".encode(), seconds)
    finally:
        _turn.release()
    told: type[Told] = get_type_hints(function)["return"]
    return told.model_validate_json(reply)


def _call(request: bytes, seconds: float) -> bytes:
    process = _take()
    requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    with suppress(BrokenPipeError):
        requests.write(request)
        requests.flush()
    watch = select.poll()
    watch.register(replies, select.POLLIN)
    in_time = watch.poll(seconds * WAIT_PER_CPU_SECOND * 1000)
    if in_time and (reply := replies.readline()).endswith(b"\n"):
        _idle.append(process)
        return reply
    _stop(process)
    if not in_time or process.returncode == -signal.SIGPROF:
        raise Refusal(
            f"This took more than {seconds:g} s to work out, and was stopped. Use smaller data or fewer fits."
        )
    raise Refusal("This could not be worked out: it needs too much memory, or met a fault that the server has logged.")


def _take() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _stop(process)
        return process
    return _start()


def _start() -> "subprocess.Popen[bytes]":
    """It gets none of the site's settings or secrets."""
    environment = {name: os.environ[name] for name in ("HOME", "MPLCONFIGDIR", "PATH", "TMPDIR") if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-m", "question_bank.authoring.bounded_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        env={**environment, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        start_new_session=True,
    )


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.communicate()


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())
