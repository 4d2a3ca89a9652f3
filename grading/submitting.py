"""Taking a student's answers. Typed ones are marked at once; code gets a ticket for a worker."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import IntegrityError, transaction

from grading import tickets
from grading.marks import machine_mark
from grading.models import Answer, Language, Mark, Outcome, Question, Submission
from grading.scoring.history import NOT_JUDGED, Judgement
from grading.work import Work, fresh_work, take_turn, work_on
from sandbox.languages import available_languages
from ui import throttle
from ui.compiled import insert
from ui.errors import Conflict, Refusal, TooLarge, TooMany

A_MINUTE = 60
LARGEST_ANSWER = 200 * 1024
LONGEST_KEY = 200


@dataclass(frozen=True)
class Submitted:
    submission: Submission
    work: Work


def submit(
    question: Question,
    answers: Mapping[str, str],
    arrived_at: datetime,
    *,
    language: str = Language.PYTHON.value,
    idempotency_key: str = "",
) -> Submitted:
    """Store and mark a student's request. A retry with the same key gets the first submission, even once closed."""
    if len(idempotency_key) > LONGEST_KEY:
        raise Refusal(f"An Idempotency-Key can have at most {LONGEST_KEY} characters.")
    submission = Submission(question=question, arrived_at=arrived_at, language=language)
    if idempotency_key:
        submission.idempotency_key = idempotency_key
        submission.digest = _digest(json.dumps([answers, language], sort_keys=True))
    try:
        if not throttle.allow(f"submit:{question.enrolment.user_id}", A_MINUTE, 60):
            raise TooMany(f"You can submit at most {A_MINUTE} times a minute. Wait a little, then send it again.")
        return take_answers(submission, answers)
    except (Refusal, IntegrityError):
        first = question.submissions.filter(idempotency_key=idempotency_key).first() if idempotency_key else None
        if first is None:
            raise
    if first.digest != submission.digest:
        raise Conflict("This Idempotency-Key has been used for other answers. Send a new key with new answers.")
    return Submitted(first, fresh_work(question.pk))


def take_answers(submission: Submission, answers: Mapping[str, str]) -> Submitted:
    """Store an unsaved submission with these answers, as of its time of arrival. It is not rate-limited."""
    check_texts(answers)
    given = {part: text for part, text in answers.items() if text.strip()}
    work = work_on(submission.question, submission.arrived_at)
    work.require_open()
    work.require_parts(answers)
    if not given:
        raise Refusal("There is no answer to submit: every part is empty.")
    if any(work.drawn.part(part).runs_code for part in given):
        check_language(submission.language)
    while not store(work, submission, plan_for(work, submission, given)):
        work = fresh_work(work.question.pk, submission.arrived_at)
    return Submitted(submission, work)


def check_language(language: str) -> None:
    if language not in available_languages():
        raise Refusal(f"This site cannot run {Language(language).label} code. Write it in Python.")


def check_texts(answers: Mapping[str, str]) -> None:
    for part, text in answers.items():
        if len(text) > LARGEST_ANSWER or len(text.encode(errors="replace")) > LARGEST_ANSWER:
            raise TooLarge(f"The answer to “{part[:50]}” is over the limit of {LARGEST_ANSWER // 1024} KB.")
        if "\0" in text:
            raise Refusal(f"The answer to “{part[:50]}” holds a NUL character, so it is not text.")


@dataclass
class Plan:
    """What a submission will add to the record, worked out before the question is locked."""

    new: list[tuple[Answer, Mark | None]] = field(default_factory=list)
    unchanged: list[int] = field(default_factory=list)

    @property
    def needs_worker(self) -> bool:
        return any(mark is None or mark.outcome == Outcome.ERROR for _, mark in self.new)


def plan_for(work: Work, submission: Submission, given: Mapping[str, str]) -> Plan:
    latest = {a.part: (a.id, mark) for a, mark in work.history.standing() if not mark or mark.outcome not in NOT_JUDGED}
    answers: dict[str, Answer] = {}
    same: dict[str, tuple[int, Judgement | None]] = {}
    for part in work.drawn.parts:
        if part.id not in given:
            continue
        text = given[part.id]
        if part.runs_code:
            digest = _digest(f"{submission.language}\n{text.rstrip()}")
        else:
            digest = _digest(
                work.loaded.item.part(part.id).one_spelling(text, work.loaded.variant.part(part.id).widget)
            )
        answers[part.id] = Answer(
            question_id=work.question.pk, part=part.id, arrived_at=submission.arrived_at, text=text, digest=digest
        )
        if part.id in latest and work.sent[latest[part.id][0]].digest == digest:
            same[part.id] = latest[part.id]
        elif work.attempts_left(part.id) == 0:
            raise Refusal(f"You have used all {work.attempt_limit} attempts at “{part.id}”, so nothing was submitted.")

    # An unchanged answer is judged again only if a change to another part could earn it more by follow-through.
    could_gain = {part for part, (_, mark) in same.items() if len(same) < len(answers) and _could_gain(mark)}
    typed = {
        part: answer.text
        for part, answer in answers.items()
        if not work.drawn.part(part).runs_code and (part not in same or part in could_gain)
    }
    verdicts = work.judge(typed, work.readable_up_to()) if typed else {}

    plan, revision_id = Plan(), work.question.revision_id
    for part_id, answer in answers.items():
        verdict = verdicts.get(part_id)
        if part_id in same:
            answer_id, before = same[part_id]
            if not (verdict and before and verdict.credit > before.credit):
                plan.unchanged.append(answer_id)
                continue
            answer.is_repeat = True
        mark = machine_mark(answer, verdict, revision_id, hand_in=submission.from_drafts) if verdict else None
        plan.new.append((answer, mark))
    return plan


def _could_gain(mark: Judgement | None) -> bool:
    return mark is not None and not mark.by_person and not mark.needs_person and mark.credit < 1


def store(work: Work, submission: Submission, plan: Plan) -> bool:
    """False, with nothing stored, if the question's record has changed since `work` was read."""
    with transaction.atomic():
        if not take_turn(work.question, to_hand_in=work.is_exam and not submission.from_drafts):
            return False
        submission.question, submission.unchanged = work.question, plan.unchanged
        insert(submission)
        for answer, mark in plan.new:
            answer.submission = submission
            insert(answer)
            if mark:
                mark.answer = answer
                insert(mark)
        if plan.needs_worker:
            tickets.issue(submission)
    for answer, mark in plan.new:
        work.note(answer, mark)
    return True


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
