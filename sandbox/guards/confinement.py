"""All the guards, in the order in which a freshly forked job takes them on."""

import fcntl
import os
import resource
import signal
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path

from sandbox.guards import kernel, landlock, quota, system_calls
from sandbox.guards.looking import Looking

_CAPABILITIES_V3 = 0x20080522
_OPEN_FILES = 64


class Confinement:
    """Everything slow is done here, once, in the server."""

    def __init__(self, readable: Iterable[Path], folder: Path) -> None:
        self._rules = landlock.build_rules(readable, folder)
        self._looking = Looking()
        self._filter = system_calls.compile_filter()
        # A job adds a few to those that the server has open.
        self._descriptors_below = max(int(each.name) for each in Path("/proc/self/fd").iterdir()) + _OPEN_FILES
        self._server = os.getpid()
        self._inherited_bytes = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()

    def enter(self, descriptors: Sequence[int]) -> None:
        """Keep `descriptors` as 0, 1, 2 and so on, and give up everything else. There is no way back."""
        os.setpgid(0, 0)  # It stays in the server's session, which has no terminal, to keep that session's priority.
        kernel.checked(kernel.libc.capset(struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24)))
        kernel.prctl(kernel.SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        if os.getppid() != self._server:
            raise OSError("the server has gone")
        kernel.prctl(kernel.SET_DUMPABLE, 0)
        kernel.prctl(kernel.SET_NO_NEW_PRIVILEGES, 1)
        landlock.enter(self._rules)
        # Copied out of the way first, so that placing one overwrites no other.
        copies = [fcntl.fcntl(each, fcntl.F_DUPFD, len(descriptors)) for each in descriptors]
        for number, descriptor in enumerate(copies):
            os.dup2(descriptor, number)
        os.closerange(len(descriptors), self._descriptors_below)
        _cap(resource.RLIMIT_CORE, 0)
        _cap(resource.RLIMIT_NOFILE, _OPEN_FILES)
        _cap(resource.RLIMIT_FSIZE, quota.FILE_MB * 2**20)
        system_calls.enter(self._filter)

    def limit(self, cpu_seconds: int, memory_mb: int) -> None:
        """Memory is counted on top of the libraries that the job inherits.

        The supervisor keeps the CPU limit, and this is its backstop: the kernel samples this one by ticks, and on a
        busy host that overcounts. SIGKILL follows an ignored SIGXCPU.
        """
        resource.setrlimit(resource.RLIMIT_CPU, (2 * cpu_seconds, 2 * cpu_seconds + 1))
        _cap(resource.RLIMIT_AS, self._inherited_bytes + memory_mb * 2**20)


def _cap(limit: int, value: int) -> None:
    resource.setrlimit(limit, (value, value))
