"""Every process imports this as it starts, so the item format is imported only when a job runs."""

from ui import jobs
from ui.models import Job

SURVEY, CODE = "question_bank.survey", "question_bank.code"


@jobs.step(SURVEY)
def survey(job: Job, unit: int) -> None:
    from question_bank.store.trials import run_survey

    run_survey(job)


@jobs.step(CODE)
def mark_code(job: Job, unit: int) -> None:
    from question_bank.store.trials import run_code

    run_code(job)
