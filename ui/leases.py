"""A worker's hold on a row of work, through the row's `leased_until`."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=settings.LEASE_SECONDS)

_held_since: dict[QuerySet[Any], float] = {}
_renewing = threading.Lock()


@contextmanager
def kept(lease: QuerySet[Any]) -> Iterator[None]:
    """Renew a lease while this process lives. So it can be short, and a dead worker's job is soon taken up again."""
    _start_renewing()
    _held_since[lease] = time.monotonic()
    try:
        yield
    finally:
        with _renewing:
            del _held_since[lease]


@cache
def _start_renewing() -> None:
    threading.Thread(target=_renew, daemon=True).start()


def _renew() -> None:
    while True:
        pause = LEASE.total_seconds() / 4
        time.sleep(pause)
        with _renewing:
            for lease, since in _held_since.copy().items():
                if time.monotonic() - since >= pause:
                    with suppress(Error):
                        lease.update(leased_until=timezone.now() + LEASE)
        connection.close()
