"""Every page, API call and command at 200 students and at 2,000, on PostgreSQL. `--full` prints the time of each."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure, report
from tests.support.sites import NESTMARK
from tests.support.stack import Stack

FEW, MANY = 200, 2_000
IN_STEP = 13
NOTICEABLE = 0.02


def _timings(course: Any, client: Any) -> Iterator[Any]:
    from benchmarks.every_call import Call, routes

    for route in routes():
        kind = "api" if route.pattern.startswith("api/") else "page"
        for method in route.methods:
            for role, headers in course.roles.items():
                body = {} if method == "GET" else course.body(route.name)
                paths = (path + course.query(route.name) for path in route.paths(course.samples))
                calls = (Call(route, method, role, headers[kind], path, body) for path in paths)
                if timing := next(filter(None, (call.timed(client) for call in calls)), None):
                    yield timing


def _commands(course: Any) -> dict[str, tuple[float, float]]:
    """The seconds and peak megabytes of each command that reads a class. The others are in their own benchmarks."""
    folder, login = course.stack.folder, course.room.students[-1].username
    (folder / "roster.csv").write_text(course.roster)
    measured = {}
    for command in [
        ["import_roster", "roster.csv", "--course", course.room.course.code],
        ["export_student", login],
        ["backup", "site.backup", "--replace"],
        ["erase_student", login, "--yes"],
    ]:
        began = time.perf_counter()
        process = subprocess.Popen([*NESTMARK, *command], cwd=folder, stdout=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1])
            time.sleep(0.02)
        assert process.returncode == 0, command
        measured[command[0]] = time.perf_counter() - began, peak / 1024
    course.room.students.pop()
    return measured


def _worst(name: str, values: dict[str, float], unit: str, **target: float) -> Figure:
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    detail = "; ".join(f"{call} {value:,.1f}" for call, value in ranked[:5])
    return Figure(name, max(values.values(), default=0), unit, detail=detail, **target)


def measure(full: bool = False) -> list[Figure]:
    longest = 60 if full else 1  # seconds: tracing memory makes a request several times slower
    with Stack() as stack:
        from django.test import Client

        from benchmarks.every_call import routes
        from benchmarks.furnished_course import FurnishedCourse

        course, client = FurnishedCourse(stack), Client(SERVER_NAME="localhost", raise_request_exception=False)
        seconds, queries, commands, calls = {}, {}, {}, {}
        for size in (FEW, MANY):
            course.grow_to(size)
            timings = {str(timing.call): timing for timing in _timings(course, client)}
            calls = {name: timing.call for name, timing in timings.items()}
            seconds[size] = {name: timing.seconds for name, timing in timings.items()}
            queries[size] = {name: timing.queries for name, timing in timings.items()}
            if size == MANY:
                growing = [name for name, took in seconds[FEW].items() if 3 * took < seconds[MANY][name] < longest]
                memory = {name: calls[name].peak_megabytes(client) for name in growing}
            commands[size] = _commands(course)
        missed = sorted({route.name for route in routes()} - {call.route.name for call in calls.values()})

    few, many = seconds[FEW], seconds[MANY]
    for name in sorted(few, key=lambda name: -many[name]) if full else ():
        print(
            f"{1000 * few[name]:6.0f} {1000 * many[name]:6.0f} ms {queries[FEW][name]:4} {queries[MANY][name]:4} {name}"
        )
    growth = {name: many[name] / few[name] for name in few if many[name] > NOTICEABLE}
    students = {name: 1000 * took for name, took in many.items() if calls[name].role == "student"}
    more_queries = {name: queries[MANY][name] - count for name, count in queries[FEW].items() if name.startswith("GET")}
    return [
        Figure("Requests timed", len(few), "", detail=f"{len(missed)} addresses had no sample: {' '.join(missed)}"),
        _worst(f"Time at {MANY:,} students over {FEW}, the worst", growth, "×", at_most=IN_STEP),
        _worst("A student's slowest request", students, "ms"),
        _worst("Anyone's slowest request", many, "s"),
        _worst("Queries that a page gains, the most", more_queries, ""),
        _worst("Peak memory of the requests that grow, the most", memory, "MB"),
        *(
            Figure(f"`{name}` at {MANY:,} students, over {FEW}", took / commands[FEW][name][0], at_most=IN_STEP,
                   detail=f"{took:.1f} s; {peak:.0f} MB against {commands[FEW][name][1]:.0f} MB")
            for name, (took, peak) in commands[MANY].items()
        ),
    ]  # fmt: skip


if __name__ == "__main__":
    report(measure("--full" in sys.argv))
