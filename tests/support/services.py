"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_for(condition, seconds=60, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what} after {seconds} s."
        time.sleep(0.1)
    return found


def descendants_of(ancestor):
    """The id and command line of each process below this one."""
    listing = subprocess.run(["ps", "-ewwo", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    rows = [line.split(None, 2) for line in listing.splitlines()]
    found, parents = {}, {ancestor}
    while parents:
        children = {int(pid): line for pid, parent, line in rows if int(parent) in parents}
        found |= children
        parents = set(children)
    return found


def all_gone(pids):
    listing = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(map(str, pids))], capture_output=True, text=True)
    return all(state.startswith("Z") for state in listing.stdout.split())


def crash(process):
    """Kill a process that we started and all below it, with no chance to clear up."""
    process.send_signal(signal.SIGSTOP)
    for pid in descendants_of(process.pid):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    process.kill()
    process.wait()


def postgres_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Server:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="nestmark-server-"))
        self.port = free_port()
        self.process = None
        self.user = None

    def start(self):
        self.process = subprocess.Popen(
            self.command(), cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        wait_for(self.is_ready, what=type(self).__name__)

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait(30)

    def answers(self, *command):
        return subprocess.run(command, capture_output=True).returncode == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Server):
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__()
        self.programs = postgres_programs()
        self.url = f"postgres://nestmark@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        initdb = [self.programs / "initdb", "-D", "data", "-U", "nestmark", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]

    def is_ready(self):
        return self.answers(self.programs / "pg_isready", "-h", "127.0.0.1", "-p", str(self.port))

    def new_database(self):
        import psycopg

        name = f"site_{time.time_ns()}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Redis(Server):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def is_ready(self):
        return self.answers("redis-cli", "-p", str(self.port), "ping")
