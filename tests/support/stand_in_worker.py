"""Running tasks in the process that sends them."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection
from django.utils.module_loading import autodiscover_modules


@contextmanager
def stand_in_worker():
    """Gives a function that runs every task sent so far, and those that they send."""
    autodiscover_modules("tasks")
    sent = deque()

    def run():
        while connection.run_on_commit or sent:
            if connection.run_on_commit:
                connection.run_on_commit.pop(0)[1]()
            else:
                task, ids = sent.popleft()
                task(*ids)

    with patch("ui.queue._publish", lambda task, ids, name: sent.append((task, ids))):
        yield run
