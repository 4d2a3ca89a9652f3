"""Marking one submission to code-cluster-trial, against other graders and against the fits alone.

    python -m benchmarks.code_marking [--quick]

The first run installs nbgrader and otter-grader in a cache folder. In full it marks 5,000 more submissions to see that
memory stays flat, which takes a few minutes; `--quick`, and `measure()` by default, mark 200.
Times are by the wall clock, because the work is spread over processes, so use a quiet machine.
"""

import io
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.figures import Figure, cpu_seconds, report
from benchmarks.other_processes import cpu_seconds_of
from benchmarks.peers import graders
from question_bank.format.folder import bundled_item
from question_bank.judging import judge
from question_bank.variants.certification import certify, certify_many
from sandbox import pool
from sandbox.languages import available_languages

ITEM = bundled_item("code-cluster-trial")
SOLUTION: Mapping[str, str] = dict(ITEM.part("analyse").solution)
_ROUNDS, _REPEATS = 3, 10
_PAUSE = 0.1  # between submissions that arrive one by one


def measure(jobs: int = 200) -> list[Figure]:
    certified = certify(ITEM, "benchmark", 0)
    texts = [each["trial"] for each in (certified.variant.data, *certified.variant.hidden)]
    frames = [pd.read_csv(io.StringIO(text)) for text in texts]
    module: dict[str, Any] = {}
    exec(SOLUTION["python"], module)

    def marker(language: str) -> Callable[[], int]:
        def mark() -> int:
            answers = {"analyse": SOLUTION[language]}
            assert judge(ITEM, certified.variant, certified.keys, answers, language=language)["analyse"].credit == 1
            return 1

        return mark

    def fit_alone() -> int:
        for frame in frames:
            module["analyse"](frame)
        return 1

    ours = {language: marker(language) for language in available_languages()}
    with tempfile.TemporaryDirectory() as name:
        folder, cases = Path(name), []
        for number, (text, frame) in enumerate(zip(texts, frames, strict=True)):
            (folder / f"{number}.csv").write_text(text)
            cases.append((folder / f"{number}.csv", {k: float(v) for k, v in module["analyse"](frame).items()}))
        peers = {
            "nbgrader": graders.nbgrader(folder / "nbgrader", SOLUTION["python"], cases),
            "otter-grader": graders.otter(folder / "otter", SOLUTION["python"], cases),
        }
        if "r" in ours:
            peers["a cold Rscript"] = graders.cold_r(folder / "r", SOLUTION["r"], cases)
        seconds = _interleaved({"fits": fit_alone, **ours}, peers)

    def ratio(name: str, slow: str, fast: str, **target: float) -> Figure:
        detail = f"{1000 * seconds[slow]:,.0f} ms against {1000 * seconds[fast]:,.0f} ms"
        return Figure(name, seconds[slow] / seconds[fast], detail=detail, **target)

    figures = [
        ratio(f"Python marking against {peer}", peer, "python", at_least=25) for peer in ("nbgrader", "otter-grader")
    ]
    figures.append(ratio("Python marking over the fits alone, warm and unconfined", "python", "fits", at_most=1.4))
    figures.append(
        ratio("The same, with no pause between submissions", "python in a row", "fits in a row", at_most=1.4)
    )
    figures.append(_whole_cost(ours["python"], fit_alone))
    if "r" in ours:
        figures.append(ratio("R marking against a cold Rscript", "a cold Rscript", "r", at_least=10))
    return [*figures, _certification_cost(module["analyse"]), *_memory(ours, jobs)]


def _interleaved(quick: Mapping[str, Callable[[], int]], slow: Mapping[str, Callable[[], int]]) -> dict[str, float]:
    """The median seconds for one submission."""
    seen: dict[str, list[float]] = {}

    def timed(name: str, work: Callable[[], int]) -> None:
        began = time.perf_counter()
        count = work()
        seen.setdefault(name, []).append((time.perf_counter() - began) / count)

    for work in quick.values():
        work()
    for _ in range(_ROUNDS):
        for name, work in slow.items():
            timed(name, work)
        for _ in range(_REPEATS):
            for name, work in quick.items():
                time.sleep(_PAUSE)
                timed(name, work)
        for name, work in quick.items():
            timed(f"{name} in a row", lambda work=work: sum(work() for _ in range(_REPEATS)))
    return {name: statistics.median(times) for name, times in seen.items()}


def _whole_cost(mark: Callable[[], int], fit_alone: Callable[[], int]) -> Figure:
    """The worker, the server and its jobs together. A rush may cost twice the fits, web and database included."""
    server = pool.warm_server("python").pid
    marking, fitting = -cpu_seconds_of(server), 0.0
    for _ in range(_ROUNDS):
        marking += cpu_seconds(lambda: [mark() for _ in range(_REPEATS)])
        fitting += cpu_seconds(lambda: [fit_alone() for _ in range(_REPEATS)])
    marking += cpu_seconds_of(server)
    detail = f"{1000 * marking / _ROUNDS / _REPEATS:.0f} ms a submission"
    return Figure(
        "All the CPU time of Python marking, over the fits alone", marking / fitting, at_most=2, detail=detail
    )


def _certification_cost(analyse: Callable[[Any], object]) -> Figure:
    certifying = fitting = 0.0
    for seed in range(10):
        made = []
        certifying += cpu_seconds(lambda seed=seed, made=made: made.extend(certify_many(ITEM, str(seed), 4)[0]))
        sets = [each for certified in made for each in (certified.variant.data, *certified.variant.hidden)]
        frames = [pd.read_csv(io.StringIO(each["trial"])) for each in sets]
        fitting += cpu_seconds(lambda frames=frames: [analyse(frame) for frame in frames])
    name = "A certified code variant over one default statsmodels fit of each data set"
    return Figure(name, certifying / fitting, at_most=1.5, detail=f"{25 * certifying:.0f} ms a variant, by CPU time")


def _memory(markers: Mapping[str, Callable[[], int]], jobs: int) -> list[Figure]:
    """One job in ten is in R. The worker and both servers are counted."""
    processes = ["self", *(str(pool.warm_server(language).pid) for language in available_languages())]

    def used() -> tuple[float, int]:
        statuses = [Path(f"/proc/{process}/status").read_text() for process in processes]
        kilobytes = sum(int(status.partition("RssAnon:")[2].split()[0]) for status in statuses)
        return kilobytes / 1024, len(list(Path("/proc/self/fd").iterdir()))

    megabytes, descriptors = used()
    for job in range(jobs):
        markers["r" if "r" in markers and job % 10 == 0 else "python"]()
    now, open_now = used()
    return [
        Figure(
            f"Memory growth over {jobs:,} jobs", now - megabytes, "MB", at_most=5, detail=f"from {megabytes:.0f} MB"
        ),
        Figure(f"Descriptors left open by {jobs:,} jobs", open_now - descriptors, "", at_most=0),
    ]


if __name__ == "__main__":
    report(measure(200 if "--quick" in sys.argv else 5000))
