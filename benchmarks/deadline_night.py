"""Students who submit code and poll for their marks. Import it inside a Stack."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from django.db.models import Max, Min

from benchmarks.bare_fits import BareFits
from benchmarks.large_class import STUDENTS, grow, large_class
from courses.publishing import catch_up
from grading.models import Mark, Question, Submission, Ticket
from nestmark.processes import default_processes
from question_bank.format.folder import bundled_item
from question_bank.store.loading import load_question
from tests.support.courses import make_assignment
from tests.support.grading import open_question
from tests.support.services import descendants_of, wait_for
from tests.support.stack import Reply, Stack, browser_headers, token_headers
from ui.models import Job

CORES = default_processes()
ARRIVING = 0.6  # of the bare rate
PAGE_EVERY = 0.25
LONGEST = 600


@dataclass
class Outcome:
    bare_a_minute: float
    marked_a_minute: float
    acknowledgements: list[Reply]
    polls: list[Reply]
    pages: list[Reply]
    right: int
    cpu_ms: dict[str, float]
    """For each submission, by kind of process."""

    @property
    def detail(self) -> str:
        spent = ", ".join(f"{name} {ms:.0f}" for name, ms in self.cpu_ms.items())
        return (
            f"{self.marked_a_minute:,.0f} a minute against {self.bare_a_minute:,.0f} on {CORES} cores; "
            f"{len(self.polls) / len(self.acknowledgements):.1f} polls each; CPU ms each: {spent}"
        )


def percentile_95(replies: list[Reply]) -> float:
    return 1000 * statistics.quantiles([reply.seconds for reply in replies], n=20)[-1]


class Night:
    """The large class, of whom some are about to submit, each to their own certified variant."""

    def __init__(self, stack: Stack, students: int, item: str = "code-cluster-trial") -> None:
        self.stack = stack
        [self.part] = [part for part in bundled_item(item).parts if part.runs_code]
        stack.start_web()
        stack.start("workers", "worker")
        stack.start("sweep", "sweep")
        room, _ = large_class(1)
        assignment = make_assignment(room.course, item, attempt_limit=100)
        assignment.items.get().allocations.all().delete()
        grow(room, STUDENTS)
        rushing = room.students[-students:]
        job = catch_up(room.course, room.instructor.user, [student.pk for student in rushing])
        self.headers = [token_headers(student.user) for student in rushing]
        self.browser = browser_headers(room.students[0].user)
        wait_for(Job.objects.filter(pk=job.pk, status=Job.Status.DONE).exists, LONGEST, "the variants")
        self.questions: list[Question] = [open_question(assignment, student) for student in rushing]
        self.page = f"/assignments/{room.course.assignments.earliest('pk').pk}/"
        self.polls: list[Reply] = []
        stack.wait_until_ready()
        with ThreadPoolExecutor(4 * CORES) as warming:
            list(warming.map(self._student, range(-4 * CORES, 0)))
            list(warming.map(lambda _: stack.call("GET", self.page, self.browser), range(8 * CORES)))
        wait_for(self._is_idle, LONGEST, "every worker's sandboxes to have started")

    def _is_idle(self) -> bool:
        before = sum(self._cpu_seconds().values())
        time.sleep(1)
        return sum(self._cpu_seconds().values()) - before < 0.2

    def _student(self, number: int, at: float = 0) -> tuple[Reply, bool]:
        """Submit, then ask as often as `Retry-After` allows."""
        who = number % len(self.questions)
        path, headers = f"/api/v1/questions/{self.questions[who].pk}/submissions/", self.headers[who]
        time.sleep(max(0, at - time.monotonic()))
        answers = {self.part.id: f"{self.part.solution.python}# {number}"}
        sent = reply = self.stack.call("POST", path, headers, {"answers": answers})
        give_up = time.monotonic() + LONGEST
        while reply.status in (200, 201) and reply.json()["status"] == "queued" and time.monotonic() < give_up:
            time.sleep(int(reply.headers["Retry-After"]))
            self.polls.append(reply := self.stack.call("GET", f"/api/v1/submissions/{sent.json()['id']}/", headers))
        return sent, reply.status == 200 and reply.json()["parts"][0]["score"] == 1

    def rush(self, submissions: int, *, at_once: bool) -> Outcome:
        """They arrive all at once, or somewhat faster than the target for marking them."""
        self.polls.clear()
        earlier = Submission.objects.latest("pk").pk
        with self._bare_fits() as bare, ThreadPoolExecutor(submissions + 100) as crowd:
            before, cpu_before = bare.a_minute(), self._cpu_seconds()
            start, gap = time.monotonic() + 1, 0 if at_once else 60 / (ARRIVING * before)
            students = [crowd.submit(self._student, n, start + n * gap) for n in range(submissions)]
            pages, tickets = [], Ticket.objects.all()
            time.sleep(max(0, start - time.monotonic()))
            for tick in range(int(LONGEST / PAGE_EVERY)):
                pages.append(crowd.submit(self.stack.call, "GET", self.page, self.browser))
                time.sleep(PAGE_EVERY)
                if tick % 4 == 3 and time.monotonic() > start + submissions * gap and not tickets.exists():
                    break
            cpu = {name: 1000 * (used - cpu_before[name]) / submissions for name, used in self._cpu_seconds().items()}
            results = [student.result() for student in students]
            rate = (before + bare.a_minute()) / 2
        marks = Mark.objects.filter(answer__submission__gt=earlier)
        first, last = marks.aggregate(first=Min("answer__arrived_at"), last=Max("created_at")).values()
        return Outcome(
            bare_a_minute=rate,
            marked_a_minute=60 * marks.count() / (last - first).total_seconds(),
            acknowledgements=[sent for sent, _ in results],
            polls=self.polls,
            pages=[page.result() for page in pages],
            right=sum(is_right for _, is_right in results),
            cpu_ms=cpu,
        )

    def _bare_fits(self) -> BareFits:
        return BareFits(self.part, [load_question(question.revision_id) for question in self.questions[:40]], CORES)

    def _cpu_seconds(self) -> dict[str, float]:
        roots = {name: each.process.pid for name, each in self.stack.processes.items()}
        if self.stack.has_servers:
            roots |= {"PostgreSQL": self.stack.postgres.process.pid, "Redis": self.stack.redis.process.pid}
        used = {"sandbox": 0.0, "students": time.process_time()}
        for name, root in roots.items():
            for pid, command in {root: "", **descendants_of(root)}.items():
                kind = "sandbox" if "sandbox.inside" in command else name
                used[kind] = used.get(kind, 0) + _cpu_of(pid)
        return used


def _cpu_of(pid: int) -> float:
    """With that of the children that it has waited for."""
    try:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15])) / 100
    except OSError:
        return 0
