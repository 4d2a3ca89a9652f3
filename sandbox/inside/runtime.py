"""What a language must offer to the fork server, and the system files that every language reads."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

from sandbox.inside.layout import regions

Json = dict[str, Any]
MOST_PLOTS, MOST_SKIPPED = 6, 3

_SYSTEM = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/usr/lib/locale", "/dev/urandom")


class Runtime(Protocol):
    """Made once in the server, where it loads and exercises its libraries. `load` and `call` run only in jobs."""

    version: str
    readable: list[Path]
    homes: list[str]  # folders whose names are cut out of anything that a student sees

    def rehearse(self) -> None:
        """Do what a typical job does."""

    def load(self, source: str, function: str, plots: bool) -> Json:
        """Run the top level. Returns `skipped`, and `fault` if the function cannot be called."""

    def call(self, arguments: list[Json]) -> Json:
        """Returns `value` or `fault`."""

    def take_plots(self) -> list[bytes]: ...


SAMPLE_DATA = "y,arm,g\n" + "".join(
    f"{math.sin(row) + 2 * math.cos(row // 12):.2f},{'ab'[row // 48]},g{row // 12}\n" for row in range(96)
)


def existing(paths: Iterable[str | Path]) -> list[Path]:
    return sorted({Path(path).resolve() for path in paths if Path(path).exists()})


def system_files() -> list[Path]:
    """Shared libraries one by one, never their folders, which may also hold site-packages or an application."""
    mapped = {region.name for region in regions()}
    homes = {Path(path).parent for path in mapped if Path(path).name.startswith(("libc.", "libpython", "libz."))}
    libraries = [path for home in homes for path in home.glob("lib*.so*") if path.is_file()]
    return existing([*_SYSTEM, *libraries, *(home / "gconv" for home in homes)])
