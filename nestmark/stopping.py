"""Stopping a worker promptly. Left to itself it waits out a poll, and then takes seconds to unload its libraries."""

import os
import signal
from typing import Any, NoReturn

from celery.signals import task_postrun, worker_ready
from celery.worker import state

from sandbox.pool import stop_servers

_is_asked = False


def stop_between_tasks() -> None:
    worker_ready.connect(_take_over_from_celery)
    task_postrun.connect(_leave_if_asked)


def _take_over_from_celery(**_: Any) -> None:
    signal.signal(signal.SIGTERM, _ask)


def _ask(*_: Any) -> None:
    global _is_asked
    _is_asked = True
    if not state.active_requests:
        _leave()


def _leave_if_asked(**_: Any) -> None:
    if _is_asked:
        _leave()


def _leave() -> NoReturn:
    """A message that was taken and not begun is lost, and the sweep sends it again."""
    stop_servers()
    os._exit(0)
