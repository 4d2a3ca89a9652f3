"""Changes to many marks: a few are made at once, and more become a job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from accounts.models import User
from grading.models import Answer
from ui import jobs
from ui.batching import batched
from ui.errors import Refusal
from ui.models import Job

BATCH = 25
Change = Callable[[User, Answer, dict[str, Any]], None]


@dataclass(frozen=True)
class Started:
    answers: int
    job: Job | None = None
    notes: list[str] = field(default_factory=list)
    """Why some answers were left as they were. A job keeps its own notes."""


@dataclass(frozen=True)
class Batch:
    """`change` is given one answer inside a transaction. It may be given it twice, and refuses to leave it alone."""

    kind: str
    change: Change

    def start(self, user: User, ids: Sequence[int], payload: dict[str, Any], title: str, next_url: str) -> Started:
        if len(ids) <= BATCH:
            return Started(len(ids), notes=self._apply(user, ids, payload))
        units = batched(ids, BATCH)
        job = jobs.start(self.kind, title=title, units=units, owner=user, payload=payload, next_url=next_url)
        return Started(len(ids), job)

    def step(self, job: Job, ids: list[int]) -> str:
        if job.owner is None:
            raise Refusal("The person who started this has left.")
        return "\n".join(self._apply(job.owner, ids, job.payload))

    def _apply(self, user: User, ids: Sequence[int], payload: dict[str, Any]) -> list[str]:
        notes = []
        for answer in Answer.objects.filter(pk__in=ids).select_related("question").defer("text").order_by("id"):
            try:
                with transaction.atomic():
                    self.change(user, answer, payload)
            except Refusal as refusal:
                notes.append(f"Answer {answer.pk} was left as it was. {refusal}")
            except (Http404, PermissionDenied):
                notes.append(f"Answer {answer.pk} was left as it was. Its student is not one of yours any more.")
        return notes
