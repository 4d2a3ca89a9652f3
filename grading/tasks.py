from threading import Thread
from typing import Any

from celery import shared_task
from celery.signals import worker_process_init

from grading import exams, marking, runs, tickets
from grading.gradebook import export_jobs  # noqa: F401
from grading.insight import reports as insight_jobs  # noqa: F401
from grading.regrade import jobs as regrade_jobs  # noqa: F401 (importing them registers them)
from grading.review import tasks as review_tasks  # noqa: F401
from sandbox.languages import available_languages
from ui import queue, sweep
from ui.batching import batched

HAND_IN_BATCH = 50


@shared_task
def mark_submission(submission_id: int) -> None:
    marking.mark_submission(submission_id)


@shared_task
def run_code(run_id: int) -> None:
    runs.do_run(run_id)


@shared_task
def hand_in(*question_ids: int) -> None:
    for question_id in question_ids:
        exams.hand_in(question_id)


@sweep.every(3)
def hand_in_ended_exams() -> None:
    ended = exams.questions_to_hand_in()
    if ended and queue.depth(queue.JOBS) == 0:
        for batch in batched(ended, HAND_IN_BATCH):
            queue.send(hand_in, *batch, queue=queue.JOBS)


sweep.every(2)(tickets.ring_forgotten)
sweep.every(3)(runs.tend_runs)


@worker_process_init.connect
def warm_the_sandbox(**_: Any) -> None:
    """Test confinement at start-up, beside the worker, so that the first submission does not wait for it."""

    def warm() -> None:
        for language in available_languages():
            marking.why_not_confined(language)

    Thread(target=warm, daemon=True).start()
