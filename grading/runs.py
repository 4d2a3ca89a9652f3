"""Run: trying code on the student's own data. It has its own workers, and a student has one run at a time."""

from datetime import timedelta

from celery import current_app
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from grading import tickets
from grading.marking import why_not_confined
from grading.marks import storable
from grading.models import Question, Run
from grading.submitting import check_language, check_texts
from grading.visibility import require_sight
from grading.work import Work
from question_bank.store.loading import load_question
from ui import leases, queue, throttle
from ui.errors import Refusal, TooMany

A_MINUTE = 30
LONGEST_WAIT = timedelta(minutes=5)
KEPT_FOR = timedelta(days=1)
NOT_RUN = "Your code could not be run just now, through no fault of yours. Try again, or submit it."


def start_run(work: Work, part: str, code: str, language: str) -> Run:
    require_sight(work)
    work.require_parts([part])
    check_texts({part: code})
    check_language(language)
    if not work.loaded.item.part(part).runs_code:
        raise Refusal("Only code can be run.")
    if not code.strip():
        raise Refusal("Write some code first.")
    question = work.question
    if not throttle.allow(f"run:{question.enrolment.user_id}", A_MINUTE, 60):
        raise TooMany(f"You can run code at most {A_MINUTE} times a minute.")
    try:
        with transaction.atomic():
            run = Run.objects.create(
                question=question, enrolment_id=question.enrolment_id, part=part, code=code, language=language
            )
            _send(run.pk)
    except IntegrityError:
        raise TooMany("Your last run has not finished yet. Wait for it, then run again.") from None
    return run


def latest_runs(question: Question) -> dict[str, Run]:
    newest = dict(question.runs.order_by("id").values_list("part", "id"))
    return {run.part: run for run in Run.objects.filter(pk__in=newest.values()).defer("code")}


def do_run(run_id: int) -> None:
    from question_bank.code.trying import try_code
    from sandbox.jobs import CannotConfine, SandboxFailure

    mine = _unfinished().filter(pk=run_id)
    if not mine.filter(leased_until=None).update(leased_until=timezone.now() + leases.LEASE):
        return
    run = Run.objects.select_related("question").get(pk=run_id)
    loaded = load_question(run.question.revision_id)
    with leases.kept(mine):
        try:
            if problem := why_not_confined(run.language):
                raise CannotConfine(problem)
            trial = try_code(loaded.item, loaded.variant, run.part, run.code, "r" if run.language == "r" else "python")
        except (CannotConfine, SandboxFailure):
            mine.update(finished_at=timezone.now(), message=NOT_RUN)
            return
    mine.update(
        finished_at=timezone.now(),
        message=storable(trial.message),
        output=storable(trial.output),
        result=storable(trial.result),
        plots=list(trial.plots),
    )


def tend_runs() -> None:
    """End the runs whose worker died or never came, ring again for those the broker lost, and forget old ones."""
    now = timezone.now()
    lost = Q(leased_until__lt=now) | Q(leased_until=None, created_at__lt=now - LONGEST_WAIT)
    if ids := list(_unfinished().filter(lost).values_list("id", flat=True)):
        _unfinished().filter(pk__in=ids).update(finished_at=now, message=NOT_RUN)
    unheard = _unfinished().filter(leased_until=None, rung_at__lte=now - tickets.RING_AGAIN_AFTER)
    if (ids := list(unheard.order_by("id").values_list("id", flat=True))) and queue.depth(queue.RUNS) == 0:
        Run.objects.filter(pk__in=ids).update(rung_at=now)
        for run_id in ids:
            _send(run_id)
    if (old := Run.objects.filter(created_at__lt=now - KEPT_FOR)).exists():
        old.delete()


def _unfinished() -> QuerySet[Run]:
    return Run.objects.filter(finished_at=None)


def _send(run_id: int) -> None:
    queue.send(current_app.tasks["grading.tasks.run_code"], run_id, queue=queue.RUNS)
