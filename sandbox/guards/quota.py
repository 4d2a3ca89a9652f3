"""Hard bounds on a job's files and threads, for which the kernel has no limit that binds root.

Every call that could make one stops until the supervisor has counted it. Only the number of calls matters, never what
they point at, so there is nothing to race. Files deleted while open count like any other.
"""

import errno
import fcntl
import os
import struct
from contextlib import suppress

from sandbox.guards.libseccomp import ALLOW, NOTIFY, Bits, Filter, number_of
from sandbox.guards.system_calls import CLONE_THREAD, OPENING

FILES, FILE_MB, THREADS = 32, 2, 64

_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1


def start_counting() -> int:
    """Called once in the server, whose jobs inherit the filter. Returns the descriptor for the supervisor."""
    calls = Filter(ALLOW)
    calls.add(NOTIFY, "clone", Bits(0, CLONE_THREAD, CLONE_THREAD))
    calls.add(NOTIFY, "mkdir")
    calls.add(NOTIFY, "mkdirat")
    for call, flags in OPENING.items():
        for making in (os.O_CREAT, os.O_TMPFILE):
            calls.add(NOTIFY, call, Bits(flags, making, making))
    return calls.listen()


class Quota:
    """What one job has left."""

    def __init__(self, listener: int) -> None:
        self._listener = listener
        self._left = {errno.EDQUOT: FILES, errno.EAGAIN: THREADS}

    @property
    def is_untouched(self) -> bool:
        return self._left == {errno.EDQUOT: FILES, errno.EAGAIN: THREADS}

    def answer(self) -> None:
        request = bytearray(80)
        with suppress(FileNotFoundError, InterruptedError):  # the caller was interrupted, or has died
            fcntl.ioctl(self._listener, _RECEIVE, request)
            identity, _, _, call = struct.unpack_from("QIIi", request)
            refusal = errno.EAGAIN if call == number_of("clone") else errno.EDQUOT
            self._left[refusal] -= 1
            verdict = (0, _CONTINUE) if self._left[refusal] >= 0 else (-refusal, 0)
            fcntl.ioctl(self._listener, _SEND, bytearray(struct.pack("QqiI", identity, 0, *verdict)))
