"""The pages that a typical job touches, which a waiting job can fault in before its order comes.

A fork shares the server's memory until it writes, and taking those faults costs about as much as a fit.
"""

import ctypes
import mmap
import os
import re
from array import array
from collections.abc import Callable

from sandbox.inside.layout import Region, regions

# The top byte of an entry of /proc/self/pagemap has 0x80 for present, 0x20 for a file's page and 0x01 for unshared.
_WRITTEN, _READ = re.compile(rb"\x81"), re.compile(rb"[\xa0\xa1]")


class HotPages:
    def __init__(self, rehearse: Callable[[], object]) -> None:
        """Runs our own sample job in a fork, and notes what that touched. A settled server unmaps nothing."""
        mapped = [each for each in regions() if "r" in each.rights and not each.name.startswith("[v")]
        reading, writing = os.pipe()
        if not (rehearsal := os.fork()):
            try:
                rehearse()
                touched = _touched(mapped)
                with os.fdopen(writing, "wb") as report:
                    report.write(touched)
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading, "rb") as report:
            self._pages = array("q", report.read())
        os.waitpid(rehearsal, 0)
        first, last = mapped[0], mapped[-1]
        whole = ctypes.c_char * (last.start + last.size - first.start)
        self._memory = memoryview(whole.from_address(first.start)).cast("B")

    def fault_in(self) -> None:
        memory = self._memory
        for page in self._pages:
            if page & 1:
                byte = memory[page : page + 1]
                byte[:] = byte  # in one step, as the interpreter itself may be using it
            else:
                memory[page]


def _touched(mapped: list[Region]) -> "array[int]":
    """Offsets from the first region, odd for a page that was written to.

    All is read before any is searched, so that the searching is not counted among what a job touches.
    """
    page, pages = mmap.PAGESIZE, os.open("/proc/self/pagemap", os.O_RDONLY)
    flags = [os.pread(pages, 8 * each.size // page, 8 * each.start // page)[7::8] for each in mapped]
    return array(
        "q",
        (
            region.start - mapped[0].start + found.start() * page + is_written
            for region, each in zip(mapped, flags, strict=True)
            for is_written, pattern in ((0, _READ), (int("w" in region.rights), _WRITTEN))
            for found in pattern.finditer(each)
        ),
    )
