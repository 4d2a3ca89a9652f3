"""The site under drill: a web server, two worker hosts that share no files, the sweep, and a class."""

import os
import signal
from urllib.parse import urlencode

from grading.work import fresh_work
from question_bank.display.question import view_of
from question_bank.display.widgets import widget_for
from tests.drill.faults import leased, workers
from tests.drill.rush import ITEM, PATIENCE, SOLUTION, Rush
from tests.support.courses import make_assignment, make_class
from tests.support.services import wait_for
from tests.support.sites import NESTMARK
from tests.support.stack import browser_headers


class Site:
    def __init__(self, stack, quick):
        self.stack = stack
        self.hosts = ["host-1", "host-2"]
        # One student sends them all again when they are refused, and may submit only 60 times a minute.
        self.requests_an_outage = 8 if quick else 30
        stack.start_web("--processes", 2)
        stack.start("sweep", "sweep")
        for host in self.hosts:
            # With no R on their path, workers start again sooner.
            stack.start(host, "worker", "--processes", 1, program=["env", "PATH=", *NESTMARK])
        self.room = make_class(students=12 if quick else 60)
        assignment = make_assignment(self.room.course, ITEM, attempt_limit=1000)
        self.rush = Rush(stack, assignment, self.room.students)
        self._browser = browser_headers(self.room.students[0].user)
        [part] = view_of(fresh_work(self.rush.questions[0]).loaded).parts
        self._field = widget_for(part, "").name
        stack.wait_until_ready()

    def submit_on_the_page(self):
        form = urlencode({"do": "submit", self._field: SOLUTION})
        headers = self._browser | {"Content-Type": "application/x-www-form-urlencoded"}
        return self.stack.call("POST", f"/questions/{self.rush.questions[0]}/", headers, form)

    def share_the_queue(self):
        """Each host marks while the other is frozen."""
        wait_for(leased().exists, PATIENCE, "a worker to take a submission")
        pids = wait_for(lambda: len(found := workers(self, "marking")) == 2 and found, PATIENCE, "both workers")
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
            try:
                self.rush.wait_for_a_new_mark()
            finally:
                os.kill(pid, signal.SIGCONT)
        assert not list(self.stack.folder.glob("*/data"))
        return "each host marked alone, and no process made a data folder"

    def close_a_host(self):
        self.stack.processes[self.hosts.pop()].stop()
