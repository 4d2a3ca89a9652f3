"""Long jobs with a progress bar. Each unit is leased from the database, so a job outlives any worker."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ui import queue, sweep
from ui.errors import Refusal
from ui.leases import LEASE, kept
from ui.models import Job, JobUnit
from ui.outages import outage_behind

RETRY_AFTER = timedelta(seconds=5)
MAX_TRIES = 4
MAX_WORKERS_A_JOB = 8
OUR_FAULT = "A step of this job failed each time that it was tried. The server's log has the cause."

log = logging.getLogger(__name__)
Step = Callable[[Job, Any], str | None]
Finish = Callable[[Job], None]
_steps: dict[str, Step] = {}
_finishes: dict[str, Finish] = {}


def step(kind: str) -> Callable[[Step], Step]:
    """Register what does one unit of such a job. It may run twice, and may return a note for the job's owner."""

    def register(function: Step) -> Step:
        _steps[kind] = function
        return function

    return register


def finish(kind: str) -> Callable[[Finish], Finish]:
    """Register what runs once, in a transaction, after the last unit. What it sets on the job is saved."""

    def register(function: Finish) -> Finish:
        _finishes[kind] = function
        return function

    return register


@transaction.atomic
def start(kind: str, *, title: str, units: Iterable[Any], owner: Any, payload: Any = None, next_url: str = "") -> Job:
    work = list(units)
    job = Job.objects.create(
        kind=kind, title=title, owner=owner, payload=payload or {}, next_url=next_url, total=len(work)
    )
    JobUnit.objects.bulk_create(JobUnit(job=job, work=unit) for unit in work)
    _ring(job)
    return job


def _ring(job: Job) -> None:
    for _ in range(max(1, min(job.total - job.done, MAX_WORKERS_A_JOB))):
        queue.send(advance_job, str(job.pk))


@shared_task
def advance_job(job_id: str) -> None:
    """Do one unit and go to the back of the queue, so that a large job never holds up a small one."""
    job = Job.objects.filter(pk=job_id, status=Job.Status.RUNNING).first()
    if job is None:
        return
    if unit := _claim_unit(job):
        _do_unit(job, unit)
        queue.send(advance_job, job_id)
    else:
        _finish_if_complete(job)


def _claim_unit(job: Job) -> JobUnit | None:
    free = job.units.filter(is_done=False, leased_until__lte=timezone.now()).order_by("pk")
    while unit := free.first():
        if free.filter(pk=unit.pk).update(leased_until=timezone.now() + LEASE, tries=F("tries") + 1):
            return unit
    return None


def _do_unit(job: Job, unit: JobUnit) -> None:
    if unit.tries >= MAX_TRIES:
        _fail(job, OUR_FAULT)
        return
    this_unit = JobUnit.objects.filter(pk=unit.pk, is_done=False)
    try:
        with kept(this_unit):
            note = _steps[job.kind](job, unit.work)
    except Refusal as refusal:
        _fail(job, str(refusal))
    except Exception as error:
        log.exception("A unit of job %s (%s) failed.", job.pk, job.kind)
        forgiven = 1 if outage_behind(error) else 0
        this_unit.update(leased_until=timezone.now() + RETRY_AFTER, tries=F("tries") - forgiven)
    else:
        with transaction.atomic():
            if this_unit.update(is_done=True, note=note or ""):
                Job.objects.filter(pk=job.pk).update(done=F("done") + 1)


def _finish_if_complete(job: Job) -> None:
    complete = Job.objects.select_for_update().filter(pk=job.pk, status=Job.Status.RUNNING, done=F("total"))
    try:
        with transaction.atomic():
            if locked := complete.first():
                locked.status = Job.Status.DONE
                if job.kind in _finishes:
                    _finishes[job.kind](locked)
                locked.save()
    except Refusal as refusal:
        _fail(job, str(refusal))
    except Exception as error:
        if not outage_behind(error):
            _fail(job, OUR_FAULT)
        raise


def _fail(job: Job, message: str) -> None:
    Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING).update(status=Job.Status.FAILED, message=message)


@sweep.every(3)
def resume_jobs() -> None:
    running = list(Job.objects.filter(status=Job.Status.RUNNING).defer("payload", "result"))
    if running and queue.depth(queue.JOBS) == 0:
        for job in running:
            _ring(job)
