"""The supervisor's handle on one warm server: starting it, asking it for a job, and clearing up after each."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sandbox.host_load import HostLoad
from sandbox.jobs import CannotConfine
from sandbox.languages import LABELS, Language, installed_r
from sandbox.priority import pass_niceness_to_session

_PATIENCE = 180  # seconds, for a server to start or answer on a loaded host
_QUEUEING = 0.03  # seconds: a job that follows another this closely was waiting for it
_BOOT = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from sandbox.inside.serving import serve; serve(sys.argv[2], int(sys.argv[3]))"
)


@dataclass
class Child:
    """A forked and confined job that waits for its order. The numbers are the supervisor's ends of its pipes."""

    requests: int
    replies: int
    output: int
    pid: int = 0
    can_be_left: bool = False  # it has answered, and has never asked to make a file or a thread
    exit_code: int = 0
    cpu_seconds: float = 0.0

    def close(self) -> None:
        for pipe in (self.requests, self.replies, self.output):
            if pipe >= 0:
                os.close(pipe)
        self.requests = self.replies = self.output = -1


class WarmServer:
    """Runs one job at a time, so one folder, emptied in between, serves them all."""

    def __init__(self, language: Language) -> None:
        if sys.platform != "linux":
            raise CannotConfine("Code can be confined only on Linux.")
        if language == "r" and installed_r().lack:
            raise CannotConfine(f"{installed_r().lack} on this worker.")
        self.root = Path(tempfile.mkdtemp(prefix="nestmark-sandbox-")).resolve()
        self.folder = self.root / "job"
        self.folder.mkdir()
        self.listener = -1
        self._next: Child | None = None
        self._free_since = time.monotonic()
        self._load = HostLoad()
        self._forked: list[int] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(_PATIENCE)
        try:
            with theirs:
                self._start(language, theirs.fileno())
        except BaseException:
            self.stop()
            raise

    @property
    def pid(self) -> int:
        return self._process.pid if self._process else 0

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.poll() is None and self.folder.is_dir()

    @contextmanager
    def job(self) -> Iterator[Child]:
        """On leaving, the job has been killed and its files are gone.

        The next job is forked ahead of its turn: during this one when work is queueing, and otherwise just after it,
        so that the two do not compete for a processor. That costs more processor time in all, as its memory goes cold,
        so a host with none to spare forks each job at its turn.
        """
        child, self._next = self._next or self._fork(ahead=False), None
        try:
            while not self._forked:
                self._receive()
            child.pid = self._forked.pop()
            if time.monotonic() - self._free_since < _QUEUEING:
                self._fork_ahead()
            yield child
            self._end(child)
            self._fork_ahead()
            self._free_since = time.monotonic()
        except BaseException:
            self.stop()
            raise
        finally:
            child.close()

    def _end(self, child: Child) -> None:
        """Freeing a job's memory takes a while. We wait for that only to learn how it ended, or to delete its files."""
        if not self.is_alive:
            raise ConnectionResetError("its server stopped")
        os.kill(child.pid, signal.SIGKILL)  # the id stays the job's until the server is told to wait for it
        self._socket.send(str(child.pid).encode())
        while not child.can_be_left:
            if (answer := self._receive()).get("ended") == child.pid:
                child.exit_code, child.cpu_seconds = answer["code"], answer["cpu_seconds"]
                break
        _empty(self.folder)

    def disown(self) -> None:
        """Close this process's descriptors. A server ends, and kills its job, once nobody holds its socket."""
        self._socket.close()
        if self._next:
            self._next.close()
        if self.listener >= 0:
            os.close(self.listener)
            self.listener = -1

    def stop(self) -> None:
        self.disown()
        if self._process:
            self._process.kill()
            self._process.wait()
            self._log.close()
        with suppress(OSError):
            _empty(self.root)
            self.root.rmdir()

    def _start(self, language: Language, descriptor: int) -> None:
        environment = {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder),
            "MPLBACKEND": "agg",
            "MPLCONFIGDIR": str(self.root / "matplotlib"),
            "MPL_IGNORE_SYSTEM_FONTS": "1",
            "MALLOC_ARENA_MAX": "1",
            **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        }
        paths = [*(str(Path(entry).absolute()) for entry in sys.path if entry), str(Path(__file__).parent.parent)]
        command = [sys.executable, "-I", "-c", _BOOT, json.dumps(paths), language, str(descriptor)]
        if language == "r":
            environment["R_LIBS"] = installed_r().libraries  # which a bare environment would not find
            command = [str(shutil.which("R")), "CMD", *command]  # which sets R's own variables, then execs
        with (self.root / "log").open("wb") as log:
            self._process = subprocess.Popen(
                command,
                env=environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[descriptor],
                start_new_session=True,
            )
            self._log = (self.root / "log").open("rb")
        pass_niceness_to_session(self._process.pid)

    def await_start(self, language: Language) -> None:
        with self._log:
            message, descriptors, _, _ = socket.recv_fds(self._socket, 2**18, 1)
            if not message:
                assert self._process
                self._process.wait(_PATIENCE)
                last = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise CannotConfine(f"The {LABELS[language]} sandbox did not start: {last or 'it was killed'}")
        ready = json.loads(message)
        if "problem" in ready:
            raise CannotConfine(f"{LABELS[language]} code cannot be run safely here: {ready['problem']}.")
        self.listener = descriptors[0]
        os.set_inheritable(self.listener, False)
        self.version: str = ready["version"]
        self.readable = {Path(folder) for folder in ready["folders"]}
        self.homes = sorted({*ready["homes"], str(self.folder), str(self.root)} - {"/"}, key=len, reverse=True)
        _empty(self.folder)

    def _fork_ahead(self) -> None:
        if not self._next and self._load.has_spare:
            self._next = self._fork(ahead=True)

    def _fork(self, *, ahead: bool) -> Child:
        (their_requests, requests), (replies, their_replies), (output, their_output) = os.pipe(), os.pipe(), os.pipe()
        child, theirs = Child(requests, replies, output), [their_requests, their_replies, their_output]
        try:
            socket.send_fds(self._socket, [b"ahead" if ahead else b"now"], theirs)
        except OSError:
            child.close()
            raise
        finally:
            for pipe in theirs:
                os.close(pipe)
        for pipe in (requests, replies, output):
            os.set_blocking(pipe, False)
        return child

    def _receive(self) -> dict[str, Any]:
        if not (message := self._socket.recv(1024)):
            raise ConnectionResetError("its server stopped")
        answer = dict(json.loads(message))
        if "forked" in answer:
            self._forked.append(answer["forked"])
        return answer


def _empty(folder: Path) -> None:
    """A job can make a folder that its owner may not list. It can make no links."""
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            entry.chmod(0o700)
            _empty(entry)
            entry.rmdir()
        else:
            entry.unlink()
