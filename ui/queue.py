"""Ringing for a worker. The database is the record, so a ring that is lost only waits for the sweep."""

import logging
import time
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction

MARKING = "marking"
JOBS = "jobs"
RUNS = "runs"
QUIET_SECONDS = 3

log = logging.getLogger(__name__)
_quiet_until = 0.0


def send(task: Any, *ids: int | str, queue: str | None = None) -> None:
    """Queue a task once the transaction commits, without failing or waiting when the broker is down."""
    transaction.on_commit(partial(_publish, task, ids, queue))


def _publish(task: Any, ids: tuple[int | str, ...], queue: str | None) -> None:
    global _quiet_until
    if time.monotonic() < _quiet_until:
        return
    try:
        task.apply_async(ids, **({"queue": queue} if queue else {}))
    except Exception as error:
        # A frozen broker costs a time-out; one request pays it, and those just after do not try.
        _quiet_until = time.monotonic() + QUIET_SECONDS
        log.warning("The broker did not take %s (%s); the sweep will send it.", task.name, type(error).__name__)


def depth(name: str) -> int | None:
    """How many messages wait in a queue, or None when the broker is down."""
    try:
        with current_app.connection_for_write() as connection:
            return int(connection.default_channel.queue_declare(name).message_count)  # type: ignore[attr-defined]
    except Exception:
        return None
