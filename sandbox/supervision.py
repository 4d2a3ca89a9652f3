"""Talking to one running job while holding it to the limits that the kernel does not keep for us."""

import json
import os
import select
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from sandbox.guards.quota import Quota
from sandbox.jobs import Limits, SandboxFailure
from sandbox.replies import REPLY_LIMIT
from sandbox.server import Child

Stop = Literal["ended", "output", "reply", "idle", "cpu"]

_TICK = 0.25
_STARVED = 12  # times the CPU limit, after which a job that still waits for a processor is our failure
_CHUNK = 2**16


class Stopped(Exception):
    def __init__(self, why: Stop) -> None:
        self.why = why


class Conversation:
    def __init__(self, child: Child, listener: int, limits: Limits) -> None:
        self.output = bytearray()
        self._child, self._listener, self._limits = child, listener, limits
        self._quota = Quota(listener)
        self._received = bytearray()
        self._poll = select.poll()
        for descriptor in (child.replies, child.output, listener):
            self._poll.register(descriptor, select.POLLIN)
        self._began = self._looked = time.monotonic()
        self._idle = 0.0
        try:
            self._exchange(b"")
        except Stopped:
            said = self.output.decode(errors="replace").strip()
            raise ChildProcessError(f"a job could not confine itself ({said or 'it was killed'})") from None

    def ask(self, request: object) -> bytes:
        """Send one request and return its reply. Nothing that the job prints after its first reply is read."""
        self._child.can_be_left = False
        try:
            reply = self._exchange(json.dumps(request).encode() + b"\n")
        finally:
            self._close_output()
        self._child.can_be_left = self._quota.is_untouched
        return reply

    def _exchange(self, request: bytes) -> bytes:
        unsent = self._send(memoryview(request))
        end = self._received.find(b"\n")
        while end < 0:
            for descriptor, events in self._poll.poll(_TICK * 1000):
                if descriptor == self._child.requests:
                    unsent = self._send(unsent)
                elif descriptor == self._child.output:
                    self._read_output()
                elif descriptor == self._child.replies:
                    end = self._read_reply()
                elif events & select.POLLIN:
                    self._quota.answer()
            self._watch_the_clock()
        reply = bytes(self._received[:end])
        del self._received[: end + 1]
        return reply

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            unsent = unsent[os.write(self._child.requests, unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            unsent = unsent[:0]
        if unsent:
            self._poll.register(self._child.requests, select.POLLOUT)
        else:
            self._forget(self._child.requests)
        return unsent

    def _read_reply(self) -> int:
        if not (chunk := os.read(self._child.replies, _CHUNK)):
            raise Stopped("ended")
        before = len(self._received)
        self._received += chunk
        if len(self._received) > REPLY_LIMIT:
            raise Stopped("reply")
        return self._received.find(b"\n", before)

    def _read_output(self) -> None:
        with suppress(BlockingIOError):
            while chunk := os.read(self._child.output, _CHUNK):
                self.output += chunk
                if len(self.output) > self._limits.output_mb * 2**20:
                    raise Stopped("output")
            self._forget(self._child.output)

    def _close_output(self) -> None:
        if self._child.output >= 0:
            try:
                self._read_output()
            finally:
                self._forget(self._child.output)
                os.close(self._child.output)
                self._child.output = -1

    def _forget(self, descriptor: int) -> None:
        with suppress(KeyError):
            self._poll.unregister(descriptor)

    def _watch_the_clock(self) -> None:
        """Computing and sleeping count. Waiting for a processor on a busy host is never held against a job."""
        now = time.monotonic()
        if now - self._looked < _TICK:
            return
        self._looked = now
        if _cpu_seconds(self._child.pid) >= self._limits.cpu_seconds:
            raise Stopped("cpu")
        self._idle += _TICK * _is_asleep(self._child.pid)
        if self._idle > self._limits.cpu_seconds:
            raise Stopped("idle")
        if now - self._began > _STARVED * self._limits.cpu_seconds:
            raise SandboxFailure("The host was too busy to give the job its time.")


def _cpu_seconds(pid: int) -> float:
    """By the scheduler's own count, over all the job's threads. The clock's id is that of clock_getcpuclockid(3)."""
    with suppress(OSError):
        return time.clock_gettime(~pid << 3 | 2)
    return 0.0


def _is_asleep(pid: int) -> bool:
    with suppress(OSError):
        states = [task.read_bytes().rpartition(b") ")[2][:1] for task in Path(f"/proc/{pid}/task").glob("*/stat")]
        return b"R" not in states and b"D" not in states
    return False
