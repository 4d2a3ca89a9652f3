"""Finding a request that works for each entry of the URL table, and timing it. Nothing that it writes is kept."""

import itertools
import json
import re
import time
import tracemalloc
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

PARAMETER = re.compile(r"([\w-]+)/<\w+:(\w+)>")
SLOW = 0.5


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    methods: tuple[str, ...]

    def paths(self, samples: Mapping[str, list[Any]]) -> Iterator[str]:
        """`samples` are by the segment that a parameter follows or, where that does not tell, by its name."""
        fixed = re.split(r"<\w+:\w+>", self.pattern)
        names = re.findall(r"<\w+:(\w+)>", self.pattern)
        after = {name: segment for segment, name in PARAMETER.findall(self.pattern)}
        for values in itertools.product(*(samples.get(name) or samples.get(after.get(name, ""), []) for name in names)):
            yield "/" + "".join(f"{text}{value}" for text, value in zip(fixed, [*values, ""], strict=True))


def routes(patterns: Any = None, prefix: str = "", namespace: str = "") -> Iterator[Route]:
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, pattern, entry.namespace or namespace)
            continue
        view = getattr(entry.callback, "cls", None)
        methods = [name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]
        yield Route(f"{namespace}:{entry.name}".lstrip(":"), pattern, tuple(methods or ("GET", "POST")))


@dataclass(frozen=True)
class Call:
    route: Route
    method: str
    role: str
    headers: Mapping[str, str]
    path: str
    body: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.method} {self.route.name} ({self.role})"

    def send(self, client: Client) -> Any:
        with transaction.atomic():
            client.cookies.clear()
            if self.method == "GET":
                reply = client.get(self.path, headers=self.headers)
            elif self.path.startswith("/api/"):
                reply = client.generic(
                    self.method, self.path, json.dumps(self.body), "application/json", headers=self.headers
                )
            else:
                form = {name: value for name, value in self.body.items() if not isinstance(value, dict)}
                reply = client.post(self.path, form, headers=self.headers)
            reply.body = reply.getvalue()
            transaction.set_rollback(True)
        return reply

    def _worked(self, reply: Any) -> bool:
        if "/sign-in/" in reply.get("Location", ""):
            return False
        is_shown_again = self.method == "POST" and b"<html" in reply.body
        return reply.status_code < 400 and not is_shown_again

    def timed(self, client: Client) -> "Timing | None":
        """The best of three, or one try if it is slow. None if the request is refused."""
        tries: list[Timing] = []
        while len(tries) < 3 and not (tries and min(tries).seconds > SLOW):
            made: list[None] = []
            with connection.execute_wrapper(lambda execute, *query, made=made: made.append(None) or execute(*query)):
                began = time.perf_counter()
                reply = self.send(client)
            if not self._worked(reply):
                assert reply.status_code < 500, f"{self}: {reply.status_code}"
                return None
            tries.append(Timing(time.perf_counter() - began, len(made), self))
        return min(tries)

    def peak_megabytes(self, client: Client) -> float:
        tracemalloc.start()
        self.send(client)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 2**20


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    queries: int
    call: Call = field(compare=False)
