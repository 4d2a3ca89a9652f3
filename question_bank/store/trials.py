"""Trying an item before it is set. Quick work is done under a hard bound; code and surveys go to a worker."""

from django.conf import settings

from accounts.models import User
from question_bank.authoring import preview
from question_bank.authoring.bounded import run_bounded
from question_bank.authoring.preview import Draft, Survey, Tried, Try
from question_bank.models import Bank
from question_bank.store.banks import support_for
from question_bank.tasks import CODE, SURVEY
from ui import jobs
from ui.errors import Refusal
from ui.models import Job

KINDS = SURVEY, CODE
SURVEY_SECONDS = 50
MOST_SURVEYED = 200


def draft_in(bank: Bank, source: str) -> Draft:
    return Draft(source=source, support=support_for(bank, source))


def show_variant(asked: Try) -> Tried:
    return run_bounded(preview.preview_item, asked)


def try_answers(user: User, asked: Try) -> tuple[Tried, Job | None]:
    """The verdicts on typed answers, and the job that marks any code among the answers."""
    tried = run_bounded(preview.judge_typed, asked)
    if not tried.readings.keys() - tried.verdicts.keys():
        return tried, None
    return tried, _start(CODE, "Marking your code", user, asked)


def start_survey(user: User, draft: Draft, count: int) -> Job:
    return _start(SURVEY, f"Certifying {count} variants", user, Survey(draft=draft, count=count))


def result_of(job: Job) -> Tried | None:
    return Tried.model_validate_json(job.result) if job.result else None


def run_survey(job: Job) -> None:
    _keep(job, run_bounded(preview.survey_item, Survey.model_validate_json(job.payload), seconds=SURVEY_SECONDS))


def run_code(job: Job) -> None:
    from sandbox.pool import confinement_problem

    asked = Try.model_validate_json(job.payload)
    if problem := confinement_problem(asked.language, private=[settings.DATA_DIR]):
        raise Refusal(problem)
    _keep(job, Tried(verdicts=preview.judge_code(asked).verdicts))


def _start(kind: str, title: str, user: User, asked: Try | Survey) -> Job:
    return jobs.start(kind, title=title, units=[0], owner=user, payload=asked.model_dump_json())


def _keep(job: Job, tried: Tried) -> None:
    Job.objects.filter(pk=job.pk).update(result=tried.model_dump_json())
