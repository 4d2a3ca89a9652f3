"""A worker's part: marking a submission's code, or an answer that we failed to mark when it came."""

import logging
from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from grading import tickets
from grading.marks import machine_mark, storable
from grading.models import Answer, Mark, Outcome, Question, Submission, Ticket
from grading.work import Work, fresh_work, lock
from question_bank.parts.verdict import PartVerdict
from ui import leases
from ui.compiled import Compiled, insert
from ui.outages import outage_behind

UNCONFINED_WAIT = timedelta(seconds=30)
_ANSWERS = Compiled(lambda: Answer.objects.filter(submission=1))

log = logging.getLogger(__name__)


def why_not_confined(language: str) -> str | None:
    """Why this worker must not run code in a language. The first call starts its sandbox."""
    from sandbox.pool import confinement_problem

    return confinement_problem("r" if language == "r" else "python", private=[settings.DATA_DIR])


def mark_submission(submission_id: int) -> None:
    """Safe to call any number of times, from any number of workers: the marks are stored once."""
    ticket = tickets.claim(submission_id)
    if ticket is None:
        return
    submission = ticket.submission
    if ticket.tries > tickets.MOST_TRIES:
        _give_up(ticket, submission, ticket.problem or "Its worker stopped every time that it tried to mark it.")
        return
    try:
        with leases.kept(Ticket.objects.filter(pk=submission_id)):
            problem, is_our_try = _try_to_mark(submission)
    except Exception as error:
        if outage := outage_behind(error):
            tickets.put_off(ticket, f"{outage.title}.", leases.LEASE, counts=False)
        raise
    if problem is None:
        tickets.ring_next(ticket.enrolment_id)
    elif not is_our_try:
        tickets.put_off(ticket, problem, UNCONFINED_WAIT, counts=False)
    elif ticket.tries < tickets.MOST_TRIES:
        tickets.put_off(ticket, problem, timedelta(seconds=2**ticket.tries))
    else:
        _give_up(ticket, submission, problem)


def _try_to_mark(submission: Submission) -> tuple[str | None, bool]:
    """What went wrong, if anything, and whether that counts as a try."""
    while True:
        work = fresh_work(submission.question_id)
        answers = _unmarked(work, submission)
        has_code = any(work.drawn.part(answer.part).runs_code for answer in answers)
        if has_code and (problem := why_not_confined(submission.language)):
            return problem, False
        earlier = work.readable_up_to(submission.pk, besides={answer.pk for answer in answers})
        texts = {answer.part: answer.text for answer in answers}
        verdicts = work.judge(texts, earlier, submission.language)
        if _record(work, submission, answers, verdicts):
            faults = [
                verdict.reason or "Marking failed." for verdict in verdicts.values() if verdict.outcome == "error"
            ]
            return storable(" ".join(faults)) or None, True


def _unmarked(work: Work, submission: Submission) -> list[Answer]:
    waiting = [a.id for a, mark in work.history.standing() if mark is None or mark.outcome == Outcome.ERROR]
    return [answer for answer in _ANSWERS.all(submission.pk) if answer.pk in waiting]


@transaction.atomic
def _record(work: Work, submission: Submission, answers: Sequence[Answer], verdicts: Mapping[str, PartVerdict]) -> bool:
    """False if a regrade has changed the keys meanwhile, so that the answers must be judged again."""
    question = work.question
    if not lock(question.pk, revision_id=question.revision_id):
        return False
    judged = [answer for answer in answers if verdicts[answer.part].outcome != Outcome.ERROR]
    if len(judged) < len(answers):
        # The ticket stays, so it cannot show whether another worker has stored these marks.
        done = Mark.objects.filter(answer__in=judged, by_person=False).exclude(outcome=Outcome.ERROR).exists()
    else:
        done = not tickets.finish(submission.pk)
    if not done:
        # Once an exam has ended its student cannot mend an answer.
        is_over = work.window is not None and not work.window.accepts(timezone.now())
        hand_in = work.is_exam and (submission.from_drafts or is_over)
        for answer in judged:
            insert(machine_mark(answer, verdicts[answer.part], question.revision_id, hand_in=hand_in))
    return True


@transaction.atomic
def _give_up(ticket: Ticket, submission: Submission, problem: str) -> None:
    """Set it aside for staff. The `error` marks hand the student's attempts back."""
    log.error("Submission %s is set aside after %s tries.", submission.pk, tickets.MOST_TRIES)
    lock(submission.question_id)
    revision_id = Question.objects.values_list("revision", flat=True).get(pk=submission.question_id)
    failure = PartVerdict(Outcome.ERROR.value, reason=problem)
    Mark.objects.bulk_create(machine_mark(a, failure, revision_id) for a in submission.answers.filter(marks=None))
    tickets.set_aside(ticket, problem)
