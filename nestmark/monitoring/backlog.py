"""What is waiting for a worker, across the whole site. The database is the record, so every host reads the same."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from grading.models import Run, Ticket
from lms.models import Delivery
from ui import queue
from ui.models import Job, JobUnit


@dataclass(frozen=True)
class Waiting:
    depth: int
    oldest_seconds: int

    @property
    def wait(self) -> str:
        minutes, seconds = divmod(self.oldest_seconds, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours} h {minutes} min" if hours else f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


@dataclass(frozen=True)
class Line(Waiting):
    name: str
    label: str


@dataclass(frozen=True)
class InCourse(Waiting):
    course_id: int
    code: str
    problem: str


@dataclass(frozen=True)
class Backlog:
    broker: bool
    queues: list[Line]
    courses: list[InCourse]
    """Unmarked submissions, counted by course and by the reason that holds them up, if any."""


def _age(since: datetime | None) -> int:
    return max(0, int((timezone.now() - since).total_seconds())) if since else 0


def _line(name: str, label: str, rows: QuerySet[Any], since: str) -> Line:
    found = rows.aggregate(depth=Count("pk"), oldest=Min(since))
    return Line(found["depth"], _age(found["oldest"]), name, label)


def queue_lines() -> list[Line]:
    arrived, waiting = "submission__arrived_at", Ticket.objects.filter(set_aside_at=None)
    units = JobUnit.objects.filter(job__status=Job.Status.RUNNING, is_done=False)
    return [
        _line("marking", "Submissions to mark", waiting.filter(problem=""), arrived),
        _line("held_up", "Submissions held up", waiting.exclude(problem=""), arrived),
        _line("set_aside", "Submissions set aside", Ticket.objects.exclude(set_aside_at=None), arrived),
        _line("runs", "Trial runs", Run.objects.filter(finished_at=None), "created_at"),
        _line("jobs", "Steps of long jobs", units, "job__started_at"),
        _line("scores", "Scores to send to platforms", Delivery.objects.due(), "due_at"),
    ]


def broker_answers() -> bool:
    return queue.depth(queue.MARKING) is not None


def read_backlog() -> Backlog:
    groups = Ticket.objects.values_list("enrolment__course", "enrolment__course__code", "problem")
    counted = groups.annotate(depth=Count("pk"), oldest=Min("submission__arrived_at")).order_by("oldest")[:100]
    courses = [InCourse(depth, _age(oldest), pk, code, problem) for pk, code, problem, depth, oldest in counted]
    return Backlog(broker_answers(), queue_lines(), courses)
