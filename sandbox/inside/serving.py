"""The fork server. It is started by exec with no secrets, and handles only descriptors, never a job's bytes.

Whatever passed through its memory would be inherited by every later job.
"""

import gc
import json
import os
import shutil
import signal
import socket
import sys
from pathlib import Path

from sandbox.guards import quota
from sandbox.guards.confinement import Confinement
from sandbox.inside.job import run_job
from sandbox.inside.runtime import Runtime, system_files


def serve(language: str, descriptor: int) -> None:
    """The working directory is the jobs' folder, and its parent is the server's own."""
    supervisor, folder = socket.socket(fileno=descriptor), Path.cwd()
    try:
        try:
            runtime = _start(language)
            readable = [*runtime.readable, *system_files()]
            confinement = Confinement(readable, folder)
            listener = quota.start_counting()
        except OSError as error:
            supervisor.send(json.dumps({"problem": str(error)}).encode())
            return
        folders = [str(path) for path in readable if path.is_dir()]
        ready = {"version": runtime.version, "homes": runtime.homes, "folders": folders}
        socket.send_fds(supervisor, [json.dumps(ready).encode()], [listener])
        os.close(listener)
        gc.collect()
        gc.freeze()
        while _fork_a_job(supervisor, runtime, confinement):
            pass
    except ConnectionError:
        pass
    finally:
        sys.stderr.flush()
        shutil.rmtree(folder.parent, ignore_errors=True)


def _start(language: str) -> Runtime:
    if language == "r":
        from sandbox.inside.r_runtime import RRuntime

        return RRuntime()
    from sandbox.inside.python_runtime import PythonRuntime

    return PythonRuntime()


def _fork_a_job(supervisor: socket.socket, runtime: Runtime, confinement: Confinement) -> bool:
    """Fork when given a job's pipes, and kill it when told to or when the supervisor goes."""
    _, pipes, _, _ = socket.recv_fds(supervisor, 1, 3)
    if not pipes:
        return False
    job = os.fork()
    if not job:
        run_job(runtime, confinement, *pipes)
    try:
        for pipe in pipes:
            os.close(pipe)
        supervisor.send(json.dumps({"pid": job}).encode())
        supervisor.recv(1)
    finally:
        os.kill(job, signal.SIGKILL)
        _, status, usage = os.wait4(job, 0)
    ending = {"code": os.waitstatus_to_exitcode(status), "cpu_seconds": usage.ru_utime + usage.ru_stime}
    supervisor.send(json.dumps(ending).encode())
    return True
