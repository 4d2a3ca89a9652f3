"""The three kinds of process that make a site: web server, worker and sweep."""

import gc
import os
import signal
import sys
import time
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import heartbeat_sent, task_prerun
from django.conf import settings
from django.db import close_old_connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from answers import formula
from nestmark import heartbeat
from nestmark.celery import app
from nestmark.stopping import stop_between_tasks
from nestmark.supervisor import Child
from sandbox.languages import available_languages
from sandbox.priority import pass_niceness_to_session
from ui import queue
from ui.sweep import do_due_chores

# Marking has workers to itself. They yield the processor to the web server, and the others yield it to them.
WORKER_QUEUES = {"marking": [queue.MARKING], "background": [queue.JOBS, queue.RUNS]}
NICENESS = {"marking": 5, "background": 10}
WEB_THREADS = 4
MOST_BY_DEFAULT = 4


def default_processes() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_BY_DEFAULT)


def worker_children(processes: int) -> list[Child]:
    return [Child(["worker", "--only", kind]) for kind in WORKER_QUEUES for _ in range(processes)]


def run_worker(kind: str) -> None:
    """One Celery worker that runs tasks in its own process, beside its own warm sandbox."""
    os.nice(NICENESS[kind])
    pass_niceness_to_session(os.getpid())
    # Celery warns of root because of pickled messages. Ours are JSON, and students' code never runs in this process.
    warnings.simplefilter("ignore", SecurityWarning)
    heartbeat_sent.connect(heartbeat.beat)
    # Celery reuses a connection without checking it, even once the database has restarted.
    task_prerun.connect(close_old_connections)
    stop_between_tasks()
    options = ["--pool", "solo", "--without-gossip", "--without-mingle", "--hostname", f"{kind}-{os.getpid()}@%h"]
    if not settings.REDIS_URL:
        options.append("--without-heartbeat")  # Nobody would read them from a folder.
    app.start(["--quiet", "worker", "--queues", ",".join(WORKER_QUEUES[kind]), *options])


def run_sweep() -> None:
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: sys.exit(0))
    while True:
        do_due_chores()
        heartbeat.beat()
        time.sleep(0.5)


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str, processes: int) -> None:
        self.options = {
            "bind": bind,
            "workers": processes,
            "threads": WEB_THREADS,
            "preload_app": True,
            "loglevel": "warning",
            "logger_class": "nestmark.web_logs.GunicornLogger",
            "graceful_timeout": 5,
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Loaded once, before the fork, so that no student's first answer pays for an import."""
        from nestmark.wsgi import application

        get_resolver().check()
        formula.preload()
        available_languages()
        gc.freeze()
        return application
