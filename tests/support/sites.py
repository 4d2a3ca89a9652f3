"""Real `nestmark` processes on loopback, and a client for their API."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.services import descendants_of, wait_for

NESTMARK = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def clean_environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("NESTMARK_", "DJANGO_"))}
    return inherited | {f"NESTMARK_{name}": str(value) for name, value in settings.items()}


class Process:
    """One `nestmark` command, with its output in a file. Keyword arguments are NESTMARK_* settings."""

    def __init__(self, log, *arguments, program=NESTMARK, **settings):
        self.log = Path(log)
        self.command = [*program, *map(str, arguments)]
        self.environment = clean_environment(**settings)

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.log.parent, env=self.environment, stdout=log, stderr=subprocess.STDOUT
            )
        return self

    def wait_to_print(self, pattern):
        def printed():
            found = re.search(pattern, self.log.read_text())
            assert found or self.process.poll() is None, self.log.read_text()
            return found

        return wait_for(printed, 120, f"{pattern!r} in {self.log}")

    def descendants(self):
        return descendants_of(self.process.pid)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


class Site(Process):
    """`nestmark serve` or `nestmark demo`, with its data in a folder below the one given."""

    def __init__(self, folder, command="demo", port=0, processes=1, **settings):
        self.data = Path(folder) / "data"
        options = ["--port", port, "--data-dir", self.data, "--processes", processes]
        super().__init__(Path(folder) / f"{command}.log", command, *options, **settings)

    def start(self):
        super().start()
        self.url = self.wait_to_print(r"ready at (\S+)(?s:.*)Ctrl-C")[1]
        return self

    @property
    def tokens(self):
        return json.loads((self.data / "demo.json").read_text())["tokens"]

    @property
    def password(self):
        return self.wait_to_print(r"Password +(\S+)")[1]


class Api:
    def __init__(self, site_url, token):
        self.root = f"{site_url}/api/v1/"
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method, path, expect, **options):
        reply = self.session.request(method, requests.compat.urljoin(self.root, path), timeout=60, **options)
        assert reply.status_code in expect, f"{method} {path}: {reply.status_code} {reply.text[:2000]}"
        return reply

    def get(self, path):
        return self.call("GET", path, [200]).json()

    def post(self, path, body=None, **options):
        return self.call("POST", path, [200, 201, 202], json=body, **options).json()

    def marked(self, submission_id, seconds=120):
        def finished():
            submission = self.get(f"submissions/{submission_id}/")
            return submission["status"] == "marked" and submission

        return wait_for(finished, seconds, f"the mark of submission {submission_id}")
