"""A small binding of libseccomp, which knows each architecture's system calls."""

import ctypes
import os
from functools import cache
from typing import NamedTuple

ALLOW, NOTIFY, TRAP = 0x7FFF0000, 0x7FC00000, 0x00030000
_MASKED_EQUAL = 7


class Bits(NamedTuple):
    """Holds when argument number `argument`, under `mask`, equals `value`."""

    argument: int
    mask: int
    value: int


class _Comparison(ctypes.Structure):
    _fields_ = [("arg", ctypes.c_uint), ("op", ctypes.c_int), ("a", ctypes.c_uint64), ("b", ctypes.c_uint64)]


@cache
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise OSError("libseccomp is not installed (the package is libseccomp2 on Debian and Ubuntu)") from None
    library.seccomp_init.restype = ctypes.c_void_p
    library.seccomp_version.restype = ctypes.POINTER(ctypes.c_uint * 3)
    return library


def version() -> str:
    return ".".join(map(str, _library().seccomp_version().contents))


def number_of(call: str) -> int:
    """Negative where this architecture has no such call."""
    return int(_library().seccomp_syscall_resolve_name(call.encode()))


def failing_with(error: int) -> int:
    return 0x00050000 | error


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(f"seccomp refused the filter ({os.strerror(-result)})")
    return result


class Filter:
    """Calls made under another architecture's numbering kill the caller, which is libseccomp's default."""

    def __init__(self, default: int) -> None:
        self._context = ctypes.c_void_p(_library().seccomp_init(ctypes.c_uint32(default)))

    def add(self, action: int, call: str, *conditions: Bits) -> None:
        if (number := number_of(call)) < 0:
            return
        comparisons = (_Comparison * len(conditions))(
            *(_Comparison(each.argument, _MASKED_EQUAL, each.mask, each.value) for each in conditions)
        )
        add = _library().seccomp_rule_add_array
        _checked(add(self._context, ctypes.c_uint32(action), number, len(conditions), comparisons))

    def compiled(self) -> bytes:
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as program:
            try:
                _checked(_library().seccomp_export_bpf(self._context, writing))
            finally:
                os.close(writing)
            return program.read()

    def listen(self) -> int:
        """Put this process under the filter, and return the descriptor on which its NOTIFY calls arrive."""
        _checked(_library().seccomp_load(self._context))
        return _checked(_library().seccomp_notify_fd(self._context))
