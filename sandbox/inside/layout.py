"""Arranging the server's memory so that a fork costs little. None of this is a guard.

A job pays for each mapping and each page-table entry that it inherits, and again for each page that it writes to.
A kernel that refuses any step here costs only time.
"""

import atexit
import ctypes
import gc
import marshal
import mmap
import os
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from sandbox.guards.kernel import libc

_COLLAPSE = 25
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_FROM_THE_HEAP = 2**22  # bytes: above the size of one of Python's arenas
_RAW_DOMAIN = 0
_FILLING = 2**17  # bytes, of each size of Python's small objects
_malloc = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t)(("malloc", libc))


class Region(NamedTuple):
    start: int
    size: int
    rights: str
    name: str

    @property
    def is_library(self) -> bool:
        return ".so" in self.name.rpartition("/")[2]

    @property
    def span(self) -> tuple[ctypes.c_void_p, ctypes.c_size_t]:
        return ctypes.c_void_p(self.start), ctypes.c_size_t(self.size)


def regions() -> Iterator[Region]:
    for line in Path("/proc/self/maps").read_text().splitlines():
        edges, rights, _, _, _, *name = line.split(maxsplit=5)
        start, stop = (int(edge, 16) for edge in edges.split("-"))
        yield Region(start, stop - start, rights, "".join(name))


def keep_to_one_heap() -> None:
    """From now on Python's arenas come from `malloc`, whose heap is one mapping and never shrinks."""
    libc.mallopt(_MMAP_THRESHOLD, _FROM_THE_HEAP)
    libc.mallopt(_TRIM_THRESHOLD, -1)
    # No arena that came from `mmap` may empty and be handed to `free`. So each is pinned, and nothing is torn down.
    _fill_holes()
    atexit.register(os._exit, 0)
    raw = (ctypes.c_void_p * 5)()
    ctypes.pythonapi.PyMem_GetAllocator(_RAW_DOMAIN, raw)
    context, allocate, _, _, free = raw
    ctypes.pythonapi.PyObject_SetArenaAllocator((ctypes.c_void_p * 3)(context, allocate, free))


def gather_code(rehearse: Callable[[], object]) -> None:
    """Running a function writes to its code object, so those that a typical job runs are copied next to each other."""
    run = set()
    sys.setprofile(lambda frame, *_: run.add(id(frame.f_code)))
    rehearse()
    sys.setprofile(None)
    functions = [each for each in gc.get_objects() if type(each) is FunctionType and id(each.__code__) in run]
    scattered = {id(each.__code__): each.__code__ for each in functions}
    _fill_holes()
    gathered = marshal.loads(marshal.dumps(scattered))
    for function in functions:
        function.__code__ = gathered[id(function.__code__)]


def settle() -> None:
    """Call it once everything is loaded."""
    _fill_holes()
    _join_mappings()
    for region in regions():
        if region.rights == "rw-p" and not region.name.startswith("/"):
            libc.madvise(*region.span, _COLLAPSE)  # into huge pages, each of which is one entry


def _fill_holes() -> None:
    """Use up the gaps that start-up left all over the heap, or a job would copy a page for each one that it fills."""
    for size in range(512, 0, -16):
        for _ in range(_FILLING // size):
            ctypes.pythonapi.PyObject_Malloc(ctypes.c_size_t(size))
    beyond_the_gaps = _malloc(_FROM_THE_HEAP // 2)
    for size in (4096, 256, 24):
        for _ in range(_FROM_THE_HEAP // size):
            if _malloc(size) > beyond_the_gaps:
                break


def _join_mappings() -> None:
    """A library is five mappings, which become two when its read-only parts have their neighbours' rights.

    That hardening protects nothing here: the server reads no outside bytes, and a job may run any code it likes.
    """
    for region, following in pairwise(list(regions())):
        if region.is_library and region.rights == "r--p":
            libc.mprotect(
                *region.span, mmap.PROT_READ | (mmap.PROT_WRITE if "w" in following.rights else mmap.PROT_EXEC)
            )
