"""What goes wrong during the rush. Each fault ends once marking has resumed, and says what it saw."""

import os
import signal
import time
from contextlib import contextmanager, suppress

from django.db import connection
from django.utils import timezone

from grading.models import Ticket
from tests.drill.rush import PATIENCE
from tests.support.services import crash, descendants_of, wait_for

# A frozen broker costs a request its half-second time-out. The rest is room for a busy machine.
AT_ONCE = 3


def workers(site, kind):
    return [
        pid
        for host in site.hosts
        for pid, command in site.stack.processes[host].descendants().items()
        if command.endswith(f"--only {kind}")
    ]


def leased():
    return Ticket.objects.filter(leased_until__gt=timezone.now())


def kill_the_workers(site):
    """Frozen first, to be sure that one of them holds a submission."""

    def caught_one():
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        time.sleep(0.1)
        held = leased().count()
        for pid in pids:
            os.kill(pid, signal.SIGKILL if held else signal.SIGCONT)
        return held

    pids = workers(site, "marking")
    held = wait_for(caught_one, PATIENCE, "a worker to take a submission")
    return f"{held} in the workers' hands"


def kill_the_sandbox_servers(site):
    def servers():
        below = [descendants_of(worker) for worker in workers(site, "marking")]
        return [pid for found in below for pid, command in found.items() if "sandbox.inside" in command]

    wait_for(leased().exists, PATIENCE, "a worker to take a submission")
    pids = servers()
    assert pids
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    return f"{len(pids)} servers and jobs"


def kill_the_web_server(site):
    crash(site.stack.processes["web"].process)
    assert site.rush.next_replies(1)[0].status == 0
    site.stack.start_web("--processes", 2)
    return "unanswered requests were sent again"


def kill_and_empty_redis(site):
    crash(site.stack.redis.process)
    try:
        return _acknowledged_at_once(site)
    finally:
        site.stack.redis.start()


def freeze_redis(site):
    site.stack.redis.process.send_signal(signal.SIGSTOP)
    try:
        return _acknowledged_at_once(site)
    finally:
        site.stack.redis.process.send_signal(signal.SIGCONT)


def _acknowledged_at_once(site):
    replies = site.rush.next_replies(site.requests_an_outage)
    slowest = max(reply.seconds for reply in replies)
    assert {reply.status for reply in replies} == {201}
    assert slowest < AT_ONCE, f"An acknowledgement took {slowest:.1f} s."
    return f"{len(replies)} acknowledged meanwhile, the slowest in {slowest:.2f} s"


def kill_postgresql(site):
    crash(site.stack.postgres.process)
    connection.close()
    try:
        return _refused_clearly(site, 503, "database is not available")
    finally:
        site.stack.postgres.start()


def fill_the_disk(site):
    with _no_room_in("grading_submission", "grading_mark"):
        return _refused_clearly(site, 507, "disk is full")


@contextmanager
def _no_room_in(*tables):
    """PostgreSQL raises the error of a full disk for each row added. Really filling one would take root."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$"
        )
        for table in tables:
            cursor.execute(f"CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()")
        yield
        for table in tables:
            cursor.execute(f"DROP TRIGGER no_room ON {table}")
        cursor.execute("DROP FUNCTION no_room")


def _refused_clearly(site, status, words):
    for reply in site.rush.next_replies(site.requests_an_outage):
        assert reply.status == status, reply
        assert words in reply.json()["detail"], reply
    page = site.submit_on_the_page()
    assert (page.status, page.headers["Content-Type"][:9]) == (status, "text/html"), page
    assert words in page.body.decode()
    return f"{status} from the API and the page, and nothing acknowledged"


DURING_THE_RUSH = [
    kill_the_workers,
    kill_the_sandbox_servers,
    kill_the_web_server,
    kill_and_empty_redis,
    freeze_redis,
    kill_postgresql,
    fill_the_disk,
]
