"""A whole site from one data folder: the web server, its workers and the sweep."""

import errno
import fcntl
import http.client
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connections

from nestmark.processes import worker_children
from nestmark.supervisor import Child, supervise
from ui.errors import Refusal

# The processes of a site that has just crashed take a moment to let go of its port.
PORT_TRIES = 10


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """Take the data folder and the port, before any slow step."""
    with (settings.DATA_DIR / "site.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal(f"A site is already running from {settings.DATA_DIR}.") from None
        with _bind(host, port) as listener:
            yield listener


def _bind(host: str, port: int, tries: int = PORT_TRIES) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise Refusal(f"Cannot listen on {host}, port {port}: {error}") from error
        if not tries:
            raise Refusal(f"Port {port} is in use. Choose another with --port.") from error
    time.sleep(0.2)
    return _bind(host, port, tries - 1)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _answers(listener: socket.socket) -> bool:
    connection = http.client.HTTPConnection(address_of(listener), timeout=1)
    try:
        connection.request("GET", "/health/live/", headers={"Host": "localhost"})
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


def run_site(listener: socket.socket, processes: int, when_ready: Callable[[], None]) -> None:
    connections.close_all()
    web = Child(["web", "--bind", f"fd://{listener.fileno()}", "--processes", str(processes)], [listener.fileno()])
    announced = False

    def announce_once() -> None:
        nonlocal announced
        if not announced and _answers(listener):
            announced = True
            when_ready()

    supervise([web, *worker_children(processes), Child(["sweep"])], announce_once)
