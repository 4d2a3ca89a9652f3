"""The fork server. It is started by exec with no secrets, and handles only descriptors, never a job's bytes.

Whatever passed through its memory would be inherited by every later job.
"""

import fcntl
import gc
import json
import os
import select
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.guards import quota
from sandbox.guards.confinement import Confinement
from sandbox.inside import layout
from sandbox.inside.hot_pages import HotPages
from sandbox.inside.job import run_job
from sandbox.inside.runtime import Json, Runtime, system_files

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # so that a short job needs none


def serve(language: str, descriptor: int) -> None:
    """The working directory is the jobs' folder, and its parent is the server's own."""
    supervisor, folder = socket.socket(fileno=descriptor), Path.cwd()
    try:
        try:
            layout.keep_to_one_heap()
            with _dying_with(supervisor):
                runtime = _start(language)
            readable = [*runtime.readable, *system_files()]
            confinement = Confinement(readable, folder)
            gc.collect()
            gc.freeze()
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            layout.settle()
            hot = HotPages(runtime.rehearse)
            listener = quota.start_counting()
        except OSError as error:
            supervisor.send(json.dumps({"problem": str(error)}).encode())
            return
        folders = [str(path) for path in readable if path.is_dir()]
        ready = {"version": runtime.version, "homes": runtime.homes, "folders": folders}
        socket.send_fds(supervisor, [json.dumps(ready).encode()], [listener])
        os.close(listener)
        _obey(supervisor, runtime, confinement, hot)
    except ConnectionError:
        pass
    finally:
        sys.stderr.flush()
        shutil.rmtree(folder.parent, ignore_errors=True)


@contextmanager
def _dying_with(supervisor: socket.socket) -> Iterator[None]:
    """Loading takes seconds, in which nothing reads the socket. Meanwhile its closing raises SIGIO, which is fatal."""
    flags = fcntl.fcntl(supervisor, fcntl.F_GETFL)
    fcntl.fcntl(supervisor, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(supervisor, fcntl.F_SETFL, flags | os.O_ASYNC)
    try:
        if select.select([supervisor], [], [], 0)[0]:
            raise ConnectionResetError
        yield
    finally:
        fcntl.fcntl(supervisor, fcntl.F_SETFL, flags)


def _start(language: str) -> Runtime:
    if language == "r":
        from sandbox.inside.r_runtime import RRuntime

        return RRuntime()
    from sandbox.inside.python_runtime import PythonRuntime

    return PythonRuntime()


def _obey(supervisor: socket.socket, runtime: Runtime, confinement: Confinement, hot: HotPages) -> None:
    """Given a job's pipes, fork and answer with its id. Given an id, wait for that job and tell how it ended.

    When the supervisor goes the server does too, and the kernel then kills its jobs.
    """
    while True:
        message, pipes, _, _ = socket.recv_fds(supervisor, 16, 3)
        if not message:
            return
        if pipes:
            if not (job := os.fork()):
                run_job(runtime, confinement, hot if message == b"ahead" else None, *pipes)
            for pipe in pipes:
                os.close(pipe)
            answer: Json = {"forked": job}
        else:
            job, status, usage = os.wait4(int(message), 0)
            code = os.waitstatus_to_exitcode(status)
            answer = {"ended": job, "code": code, "cpu_seconds": usage.ru_utime + usage.ru_stime}
        supervisor.send(json.dumps(answer).encode())
