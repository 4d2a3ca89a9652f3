"""A worker's hold on a row of work, through the row's `leased_until`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=settings.LEASE_SECONDS)


@contextmanager
def kept(lease: QuerySet[Any]) -> Iterator[None]:
    """Renew a lease while this process lives. So it can be short, and a dead worker's job is soon taken up again."""
    over = threading.Event()

    def renew() -> None:
        while not over.wait(LEASE.total_seconds() / 3):
            with suppress(Error):
                lease.update(leased_until=timezone.now() + LEASE)
            connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
