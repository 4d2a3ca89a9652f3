"""Every benchmark, or those named, each in a process of its own: `scripts/benchmark [NAME…] [--full]`."""

import argparse
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).parent
USUAL = "from benchmarks.{0} import measure; from benchmarks.figures import report; report(measure())"


def hardware() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor[1] if processor else platform.machine()}, "
        f"{memory:.0f} GB, {platform.system()} {platform.release()}, Python {platform.python_version()}; "
        f"load average {os.getloadavg()[0]:.1f} at the start"
    )


def main() -> None:
    known = sorted(path.stem for path in FOLDER.glob("[a-z]*.py") if "\ndef measure(" in path.read_text())
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description="Measure each figure against its target.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(known)}")
    parser.add_argument("--full", action="store_true", help="longer runs, for the benchmarks that have them")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}")

    print(hardware(), flush=True)
    began, missed = time.monotonic(), []
    for name in options.names or known:
        print(f"\n{name}", flush=True)
        started = time.monotonic()
        arguments = ["-m", f"benchmarks.{name}", "--full"] if options.full else ["-c", USUAL.format(name)]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if subprocess.run([sys.executable, *arguments], cwd=FOLDER.parent, env=environment).returncode:
            missed.append(name)
        print(f"({time.monotonic() - started:.0f} s)", flush=True)
    verdict = f"A target was missed, or the run failed, in: {', '.join(missed)}." if missed else "Every target was met."
    print(f"\n{verdict} It took {(time.monotonic() - began) / 60:.1f} minutes.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
