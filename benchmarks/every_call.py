"""Timing the working request of each row of the URL table. Nothing that it writes is kept."""

import time
import tracemalloc
from dataclasses import dataclass
from typing import Any

from tests.support.url_table import Row
from tests.support.working_requests import problem_with, working_request
from tests.support.world import Visitor

SLOW = 1


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    queries: int


@dataclass(frozen=True)
class Call:
    row: Row
    visitor: Visitor

    def __str__(self) -> str:
        return " ".join([self.row.method, self.row.name, *self.row.about, f"({self.visitor.role})"])

    def timed(self) -> Timing:
        """The best of three, or one try if it is slow."""
        tries: list[Timing] = []
        while len(tries) < 3 and not (tries and min(tries).seconds > SLOW):
            with self.visitor.visit():
                request = working_request(self.row, self.visitor)
                began = time.perf_counter()
                reply = self._send(request)
                tries.append(Timing(time.perf_counter() - began, len(reply.queries)))
        return min(tries)

    def peak_megabytes(self) -> float:
        with self.visitor.visit():
            request = working_request(self.row, self.visitor)
            tracemalloc.start()
            self._send(request)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return peak / 2**20

    def _send(self, request: Any) -> Any:
        reply = self.visitor.send(self.row.method, *request)
        problem = problem_with(self.row, reply)
        assert not problem, f"{self}: {problem}"
        return reply
