"""Looking at a file by name, which Landlock does not govern: `stat` would tell the size and times of any file.

The filter lets no such call reach the kernel. It raises SIGSYS instead, and the handler here answers inside the job by
opening the file, which Landlock does govern, and looking at the descriptor. The handler has no more rights than the
job's own code, so a job that tampers with it gains nothing, and there is no check to race.
"""

import ctypes
import errno
import os
import platform
import signal
import stat
from typing import NamedTuple

from sandbox.guards.kernel import checked, libc
from sandbox.guards.libseccomp import number_of


class _Machine(NamedTuple):
    """Where a ucontext_t, counted in words, holds a call's arguments and result; and a struct stat, in bytes."""

    arguments: tuple[int, int, int, int]
    result: int
    stat_size: int
    stat_mode: int


_MACHINES = {"x86_64": _Machine((13, 14, 17, 7), 18, 144, 24), "aarch64": _Machine((23, 24, 25, 26), 23, 128, 16)}
_BY_NAME = ("stat", "lstat", "access", "readlink")
_FROM_A_FOLDER = ("newfstatat", "faccessat", "readlinkat")
CALLS = _BY_NAME + _FROM_A_FOLDER

_AT_FDCWD, _AT_EMPTY_PATH = -100, 0x1000
_SA_SIGINFO, _SA_NODEFER = 4, 0x40000000
_CALL_IN_SIGINFO = 6
_TO_LOOK = os.O_RDONLY | os.O_NONBLOCK
_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(ctypes.c_int), ctypes.POINTER(ctypes.c_long))


class _Action(ctypes.Structure):
    _fields_ = [
        ("handler", _Handler),
        ("mask", ctypes.c_char * 128),
        ("flags", ctypes.c_int),
        ("restorer", ctypes.c_void_p),
    ]


class Looking:
    """Made once in the server, whose jobs inherit the handler. To a job, a link is the file that it leads to."""

    def __init__(self) -> None:
        if platform.machine() not in _MACHINES:
            raise OSError(f"the sandbox does not know this processor ({platform.machine()})")
        self._machine = _MACHINES[platform.machine()]
        self._names = {number_of(call): call for call in CALLS}
        self._openat, self._fstat, self._close = map(number_of, ("openat", "fstat", "close"))
        # This keeps the interpreter's lock, for the caller may hold one of the C library's that other threads wait on.
        self._syscall = ctypes.PyDLL("", use_errno=True).syscall
        self._syscall.argtypes = [ctypes.c_long] * 4
        self._action = _Action(handler=_Handler(self._handle), flags=_SA_SIGINFO | _SA_NODEFER)
        checked(libc.sigaction(signal.SIGSYS, ctypes.byref(self._action), None))

    def _handle(self, _: int, info: "ctypes._Pointer[ctypes.c_int]", context: "ctypes._Pointer[ctypes.c_long]") -> None:
        call, machine = self._names[info[_CALL_IN_SIGINFO]], self._machine
        arguments = [context[register] for register in machine.arguments]
        folder, path, record, flags = (_AT_FDCWD, *arguments[:2], 0) if call in _BY_NAME else arguments
        if "stat" not in call:
            result = self._look(folder, path, 0) or (-errno.EINVAL if "readlink" in call else 0)
        elif flags & _AT_EMPTY_PATH and not (path and ctypes.c_char.from_address(path).value != b"\0"):
            result = self._call(self._fstat, folder, record)
        else:
            result = self._look(folder, path, record)
        context[machine.result] = result

    def _look(self, folder: int, path: int, record: int) -> int:
        """0 or minus an error number, as the kernel would answer. `record` is the address of a struct stat, or 0."""
        descriptor = self._call(self._openat, folder, path, _TO_LOOK)
        if descriptor >= 0:
            result = self._call(self._fstat, descriptor, record) if record else 0
            self._call(self._close, descriptor)
            return result
        if descriptor != -errno.EACCES or self._call(self._openat, folder, path, os.O_DIRECTORY) != -errno.EACCES:
            return descriptor
        # Libraries walk through closed folders on the way to open ones. They are told only that it is a folder.
        if record:
            ctypes.memset(record, 0, self._machine.stat_size)
            ctypes.c_uint.from_address(record + self._machine.stat_mode).value = stat.S_IFDIR | 0o555
        return 0

    def _call(self, number: int, first: int, second: int = 0, third: int = 0) -> int:
        result: int = self._syscall(number, first, second, third)
        return result if result >= 0 else -ctypes.get_errno()
