"""A production set-up on loopback, for the fault drill and the load benchmarks.

Entering it sets Django up in this process, on the stack's own database, so a process can have only one.
"""

import http.client
import json
import os
import secrets
import signal
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import django

from tests.support.services import Postgres, Redis, crash, free_port, wait_for
from tests.support.sites import Process, clean_environment


@dataclass
class Reply:
    status: int
    """0 if no reply came."""
    headers: dict
    body: bytes
    seconds: float

    def json(self):
        return json.loads(self.body)


class Stack:
    """PostgreSQL and Redis or, without `servers`, the SQLite default. Keyword arguments are NESTMARK_* settings."""

    def __init__(self, *, servers=True, **settings):
        self.has_servers = servers
        self.settings = {"SECRET_KEY": secrets.token_urlsafe(50), **settings}
        self.port = free_port()
        self.processes = {}

    def __enter__(self):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with ExitStack() as started:
            self.folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="nestmark-stack-")))
            if self.has_servers:
                self.postgres, self.redis = started.enter_context(Postgres()), started.enter_context(Redis())
                self.settings |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
            started.callback(self._stop)
            self._set_django_up()
            self._started = started.pop_all()
        return self

    def __exit__(self, *error):
        self._started.close()

    def _set_django_up(self):
        from django.core.management import call_command

        environment = clean_environment(DATA_DIR=self.folder, **self.settings)
        os.environ.clear()
        os.environ.update(environment, DJANGO_SETTINGS_MODULE="nestmark.settings", OPENBLAS_NUM_THREADS="1")
        django.setup()
        import nestmark.celery  # noqa: F401  (so that tasks go to the stack's broker)

        call_command("migrate", verbosity=0, skip_checks=True)

    def start(self, name, *arguments, **options):
        """With servers, each process has a data folder and a temporary folder of its own, as on a host of its own."""
        home = self.folder / name
        (home / "tmp").mkdir(parents=True, exist_ok=True)
        data = home / "data" if self.has_servers else self.folder
        log = home / f"{time.time_ns()}.log"
        process = self.processes[name] = Process(log, *arguments, DATA_DIR=data, **options, **self.settings)
        process.environment |= {"TMPDIR": str(home / "tmp"), "PYTHONPATH": str(Path(__file__).parents[2])}
        return process.start()

    def start_web(self, *arguments, **options):
        return self.start("web", "web", "--bind", f"127.0.0.1:{self.port}", *arguments, **options)

    def wait_until_ready(self):
        wait_for(lambda: self.call("GET", "/health/ready/").status == 200, 120, "the web server")

    def _stop(self):
        for each in self.processes.values():
            if each.process.poll() is None:
                crash(each.process)

    def logs(self):
        return {log.parent.name + "/" + log.name: log.read_text() for log in sorted(self.folder.glob("*/*.log"))}

    def call(self, method, path, headers=(), body=None):
        """One request on a connection of its own. This client is light, as it shares the cores that are measured."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/json", "Connection": "close", **dict(headers)}
        began = time.perf_counter()
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.headers), reply.read(), time.perf_counter() - began)
        except (OSError, http.client.HTTPException):
            return Reply(0, {}, b"", time.perf_counter() - began)
        finally:
            connection.close()


def token_headers(user):
    from accounts.tokens import issue_token

    return {"Authorization": f"Bearer {issue_token(user, 'load')}"}


def browser_headers(user):
    from django.test import Client

    client, csrf = Client(), secrets.token_hex(16)
    client.force_login(user)
    return {"Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={csrf}", "X-CSRFToken": csrf}
