"""The pages that a typical job touches, which a waiting job can fault in before its order comes.

A fork shares the server's memory until it writes, and taking those faults one by one costs nearly as much as a fit.
"""

import ctypes
import json
import mmap
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from sandbox.guards.kernel import libc

_POPULATE_READ, _POPULATE_WRITE, _COLLAPSE = (
    22,
    23,
    25,
)  # a kernel too old for these refuses them, which costs only time
_FILLING = 2**17  # bytes, of each size
# The top byte of an entry of /proc/self/pagemap has 0x80 for present, 0x20 for a file's page and 0x01 for unshared.
_RUNS = {_POPULATE_WRITE: re.compile(rb"\x81+"), _POPULATE_READ: re.compile(rb"[\xa0\xa1]+")}


class HotPages:
    def __init__(self, rehearse: Callable[[], object]) -> None:
        """Runs our own sample job in a fork, and notes what that touched."""
        regions = [(start, size) for start, size, _ in _regions()]
        reading, writing = os.pipe()
        if not (rehearsal := os.fork()):
            try:
                rehearse()
                touched = _touched(regions)
                with os.fdopen(writing, "w") as report:
                    json.dump(touched, report)
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading) as report:
            runs = json.loads(report.read() or "[]")
        os.waitpid(rehearsal, 0)
        self._runs = [(ctypes.c_void_p(start), ctypes.c_size_t(size), advice) for start, size, advice in runs]

    def fault_in(self) -> None:
        for run in self._runs:
            libc.madvise(*run)


def use_huge_pages() -> None:
    """A fork copies the server's page tables, and huge pages make those far shorter."""
    for start, size, fields in _regions():
        if fields[1] == "rw-p" and fields[4] == "0":
            libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(size), _COLLAPSE)


def fill_holes() -> None:
    """Use up the gaps that start-up left all over the heap, or a job would copy a page for each one that it fills."""
    for allocate, sizes in ((ctypes.pythonapi.PyObject_Malloc, range(512, 0, -16)), (libc.malloc, (4096, 1024, 528))):
        for size in map(ctypes.c_size_t, sizes):
            for _ in range(_FILLING // size.value):
                allocate(size)


def _regions() -> Iterator[tuple[int, int, list[str]]]:
    for fields in map(str.split, Path("/proc/self/maps").read_text().splitlines()):
        start, stop = (int(edge, 16) for edge in fields[0].split("-"))
        if fields[1].startswith("r"):
            yield start, stop - start, fields


def _touched(regions: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """All is read before any is searched, so that the searching is not counted among what a job touches."""
    page, pages = mmap.PAGESIZE, os.open("/proc/self/pagemap", os.O_RDONLY)
    flags = [os.pread(pages, 8 * size // page, 8 * start // page)[7::8] for start, size in regions]
    return [
        (start + run.start() * page, len(run[0]) * page, advice)
        for (start, _), each in zip(regions, flags, strict=True)
        for advice, pattern in _RUNS.items()
        for run in pattern.finditer(each)
    ]
