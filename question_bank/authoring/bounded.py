"""An item's costly work, done in a separate process under a hard bound.

A web process never validates or certifies an item, or draws its plots, itself. That process stays warm between calls;
the kernel ends it when a call uses too much processor time, and it is killed when a call takes too long.
"""

import atexit
import json
import math
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from threading import BoundedSemaphore
from typing import IO, TypeVar, cast, get_type_hints

from django.core.signals import request_finished, request_started
from django.dispatch import receiver
from pydantic import BaseModel

from ui.errors import Refusal, TooMany

Asked = TypeVar("Asked", bound=BaseModel)
Told = TypeVar("Told", bound=BaseModel)

CPU_SECONDS = 10
WAIT_PER_CPU_SECOND = 4
REQUEST_SECONDS = 20
PROCESSES_A_LANE = 2


@dataclass(frozen=True)
class Lane:
    """Authors' drafts and students' work take turns apart, so that a slow draft keeps no student waiting."""

    cpu_seconds: float
    turn_seconds: float
    turn: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(PROCESSES_A_LANE))


DRAFTS = Lane(CPU_SECONDS, turn_seconds=5)
# Longer than certification allows itself, so that an item that fails is told which check it failed.
SET_WORK = Lane(1.5 * CPU_SECONDS, turn_seconds=REQUEST_SECONDS)

_idle: list["subprocess.Popen[bytes]"] = []
_seconds_left: ContextVar[float] = ContextVar("seconds_left", default=math.inf)
os.register_at_fork(after_in_child=_idle.clear)


@receiver([request_started, request_finished])
def _allow_time(signal: object, **_: object) -> None:
    """A request may need many calls, as a late joiner's does. Only a worker may go on for as long as it takes."""
    _seconds_left.set(REQUEST_SECONDS if signal is request_started else math.inf)


def run_bounded(
    function: Callable[[Asked], Told], argument: Asked, lane: Lane = DRAFTS, *, seconds: float | None = None
) -> Told:
    """`function(argument)`, for one of the functions that question_bank.authoring.bounded_process offers."""
    seconds, began = seconds or lane.cpu_seconds, time.monotonic()
    if _seconds_left.get() <= 0 or not lane.turn.acquire(timeout=lane.turn_seconds):
        raise TooMany("The server is still preparing questions. Try again in a moment.")
    try:
        head = json.dumps({"function": function.__name__, "seconds": seconds})
        reply = _call(f"{head}\n{argument.model_dump_json()}\n".encode(), seconds)
    finally:
        lane.turn.release()
        _seconds_left.set(_seconds_left.get() - (time.monotonic() - began))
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
