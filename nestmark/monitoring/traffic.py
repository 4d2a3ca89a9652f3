"""Counting and timing requests. Each process adds its counts to the database's totals every few seconds."""

import logging
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse

SAVE_SECONDS = 5.0
BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))
ADD = """
    INSERT INTO nestmark_tally (series, total) VALUES (%s, %s)
    ON CONFLICT (series) DO UPDATE SET total = nestmark_tally.total + excluded.total
"""

log = logging.getLogger(__name__)


class TrafficMiddleware:
    """A series is "MEASURE VIEW DETAIL". Views are named by their URL names, as paths may hold secrets."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not (settings.METRICS_TOKEN or log.isEnabledFor(logging.INFO)):
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.unsaved: Counter[str] = Counter()
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = self.get_response(request)
        seconds, status = time.perf_counter() - started, response.status_code
        log.info("Answered in %d ms.", seconds * 1000, extra={"request": request, "status_code": status})
        if settings.METRICS_TOKEN:
            view = request.resolver_match.view_name if request.resolver_match else "none"
            bound = BOUNDS[bisect_left(BOUNDS, seconds)]
            self.add({f"status {view} {status}": 1, f"within {view} {bound}": 1, f"time {view} µs": int(seconds * 1e6)})
        return response

    def add(self, counts: dict[str, int]) -> None:
        with self.lock:
            if not self.unsaved:
                timer = threading.Timer(SAVE_SECONDS, self.save)
                timer.daemon = True
                timer.start()
            self.unsaved.update(counts)

    def save(self) -> None:
        with self.lock:
            counts, self.unsaved = self.unsaved, Counter()
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.executemany(ADD, sorted(counts.items()))  # In one order, so that processes cannot deadlock.
        except Error:
            self.add(counts)
        finally:
            connection.close()
