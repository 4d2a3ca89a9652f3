"""Every page, API call and command at 200 students and at 2,000, on PostgreSQL.

`python -m benchmarks.scale PATTERN` keeps to the names that match, such as `^courses`, `_api:` or `^command:`.
`--full` prints the time of each.
"""

import argparse
import gc
import re
from typing import Any

from benchmarks.figures import Figure, report
from tests.support.stack import Stack

FEW, MANY = 200, 2_000
IN_STEP = 13
NOTICEABLE = 0.02
LONG = 2
"""Seconds. Work that takes longer belongs on a worker."""


def _worst(name: str, values: dict[str, float], unit: str, **target: float) -> list[Figure]:
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    detail = "; ".join(f"{call} {value:,.1f}" for call, value in ranked[:5])
    return [Figure(name, ranked[0][1], unit, detail=detail, **target)] if ranked else []


def _measure_all(only: str) -> tuple[dict[int, Any], dict[str, float], dict[int, Any]]:
    with Stack() as stack:
        from django.test import override_settings

        from benchmarks.every_call import Call
        from benchmarks.every_command import command_costs
        from benchmarks.furnished_course import FurnishedCourse
        from tests.support.stand_in_worker import stand_in_worker
        from tests.support.url_table import ROWS
        from tests.support.working_requests import ROLES, connected, roles_for
        from tests.support.world import Visitor, World

        with override_settings(ALLOWED_HOSTS=["testserver"]), stand_in_worker() as run_tasks:
            world = World(run_tasks)
            course, timings, commands = FurnishedCourse(world), {}, {}
            with connected(world):
                visitors = {role: Visitor(world, role) for role in ROLES}
                rows = [row for row in ROWS if re.search(only, row.name)]
                calls = {
                    str(call): call for row in rows for role in roles_for(row) if (call := Call(row, visitors[role]))
                }
                for size in (FEW, MANY):
                    course.grow_to(size)
                    gc.freeze()  # As the web server does.
                    timings[size] = {name: call.timed() for name, call in calls.items()}
                    if size == MANY:
                        grown = [n for n in calls if timings[MANY][n].seconds > 3 * timings[FEW][n].seconds]
                        memory = {name: calls[name].peak_megabytes() for name in grown}
                    commands[size] = command_costs(stack, world, only)
    return timings, memory, commands


def _print_each(timings: dict[int, Any], commands: dict[int, Any]) -> None:
    for name, b in sorted(timings[MANY].items(), key=lambda pair: -pair[1].seconds):
        a = timings[FEW][name]
        print(f"{1000 * a.seconds:6.0f} {1000 * b.seconds:6.0f} ms {a.queries:4} {b.queries:4} queries  {name}")
    for name, b in commands[MANY].items():
        a = commands[FEW][name]
        print(f"{a.seconds:6.1f} {b.seconds:6.1f} s  {a.megabytes:4.0f} {b.megabytes:4.0f} MB       {name}")


def measure(full: bool = False, only: str = "") -> list[Figure]:
    timings, memory, commands = _measure_all(only)
    few, many = timings[FEW], timings[MANY]
    if full:
        _print_each(timings, commands)
    seconds = {name: timing.seconds for name, timing in many.items()}
    growth = {name: took / few[name].seconds for name, took in seconds.items() if took > NOTICEABLE}
    students = {name: 1000 * took for name, took in seconds.items() if name.endswith("(student)")}
    more_queries = {name: many[name].queries - few[name].queries for name in few if name.startswith("GET")}
    costs = [(name, commands[FEW][name], cost) for name, cost in commands[MANY].items()]
    return [
        Figure("Requests timed", len(few), "", detail=f"and {len(costs)} commands"),
        *_worst(f"Time at {MANY:,} students over {FEW}, the worst", growth, "×", at_most=IN_STEP),
        *_worst("A student's slowest request", students, "ms"),
        *_worst("Anyone's slowest request", seconds, "s", at_most=LONG),
        *_worst("Queries that a page gains, the most", more_queries, ""),
        *_worst("Peak memory of the requests that grow, the most", memory, "MB"),
        *_worst("A command's growth, the worst", {n: b.seconds / a.seconds for n, a, b in costs}, "×", at_most=IN_STEP),
        *_worst("The slowest command", {name: cost.seconds for name, _, cost in costs}, "s"),
        *_worst("A command's peak memory, the most", {name: cost.megabytes for name, _, cost in costs}, "MB"),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", metavar="PATTERN")
    parser.add_argument("--full", action="store_true")
    report(measure(**vars(parser.parse_args())))
