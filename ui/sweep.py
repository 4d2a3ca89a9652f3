"""Chores that the sweep process repeats, such as sending again the work that a crash left behind."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.db import close_old_connections
from django.utils.module_loading import autodiscover_modules

log = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[[], object])


@dataclass
class Chore:
    do: Callable[[], object]
    seconds: float
    due: float = 0.0


_chores: list[Chore] = []


def every(seconds: float) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _chores.append(Chore(function, seconds))
        return function

    return register


def do_due_chores() -> None:
    autodiscover_modules("tasks")
    for chore in _chores:
        if chore.due <= time.monotonic():
            chore.due = time.monotonic() + chore.seconds
            close_old_connections()
            try:
                chore.do()
            except Exception:
                log.exception("The sweep's %s failed.", chore.do.__name__)
