"""The life of one forked job: confine itself, then answer the supervisor a line at a time."""

import base64
import json
import os
import sys
from contextlib import suppress
from typing import NoReturn

from sandbox.guards.confinement import Confinement
from sandbox.inside.hot_pages import HotPages
from sandbox.inside.probes import unguarded
from sandbox.inside.runtime import Json, Runtime

_OUTPUT, _ERRORS, _REQUESTS, _REPLIES = 1, 2, 3, 4


def run_job(
    runtime: Runtime, confinement: Confinement, hot: HotPages | None, requests: int, replies: int, output: int
) -> NoReturn:
    try:
        nothing = os.open(os.devnull, os.O_RDWR)
        confinement.enter([nothing, output, output, requests, replies])
        if hot:
            hot.fault_in()
        _converse(runtime, confinement)
    except BaseException as error:
        with suppress(OSError):
            os.write(_ERRORS, f"{type(error).__name__}: {error}\n".encode())
    finally:
        os._exit(1)


def _converse(runtime: Runtime, confinement: Confinement) -> None:
    requests, replies = os.fdopen(_REQUESTS, "rb"), os.fdopen(_REPLIES, "wb")
    nothing = os.open(os.devnull, os.O_WRONLY)
    streams = sys.stdout, sys.stderr

    def reply(message: Json) -> None:
        for stream in streams:
            with suppress(OSError, ValueError):
                stream.flush()
        os.dup2(nothing, _OUTPUT)
        os.dup2(nothing, _ERRORS)
        replies.write(json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()

    # Sent before any submitted code can run, so that dying earlier is known to be our fault.
    os.write(_REPLIES, b"\n")
    order = json.loads(requests.readline())
    confinement.limit(order["cpu_seconds"], order["memory_mb"])
    if "probe" in order:
        reply({"unguarded": unguarded(order["probe"], order["memory_mb"])})
        return
    first = runtime.load(order["source"], order["function"], order["plots"])
    if "fault" not in first:
        first |= runtime.call(order["arguments"])
    if order["plots"]:
        first["plots"] = [base64.b64encode(plot).decode() for plot in runtime.take_plots()]
    reply(first)
    for line in requests:
        reply(runtime.call(json.loads(line)))
