"""Marking a question's stored answers again under other keys, and recording the result."""

from collections.abc import Collection, Mapping
from itertools import groupby

from django.db import transaction
from django.utils import timezone

from grading.marks import machine_mark
from grading.models import Answer, Correction, Mark, Outcome, Question, Regrade
from grading.work import take_turn
from question_bank.judging import judge
from question_bank.store.loading import load_question
from ui.compiled import Compiled
from ui.errors import Conflict

_ANSWERS = Compiled(lambda: Answer.objects.filter(question=1).select_related("submission").order_by("id"))
_ARRIVALS = Compiled(lambda: Answer.objects.filter(question=1).values_list("arrived_at"))


def judge_again(question: Question, revision_id: int, parts: Collection[str] | None = None) -> dict[int, Mark]:
    """Unsaved marks, by answer id, for the answers to these parts (by default, all), in the order they came.

    Answers that are still queued are left to their worker. Code runs in the sandbox, so call this from a worker.
    """
    loaded = load_question(revision_id)
    last = Mark.objects.not_undone().filter(answer__question=question, by_person=False).order_by("id")
    marked = {row[0]: row[1:] for row in last.values_list("answer", "outcome", "needs_person")}
    answers = [answer for answer in _ANSWERS.all(question.pk) if answer.pk in marked]
    earlier: dict[str, str] = {}
    marks = {}
    for submission, group in groupby(answers, key=lambda answer: answer.submission):
        sent = list(group)
        chosen = {answer.part: answer.text for answer in sent if parts is None or answer.part in parts}
        earlier |= {a.part: a.text for a in sent if a.part not in chosen and marked[a.pk][0] != Outcome.INVALID}
        verdicts = judge(loaded.item, loaded.variant, loaded.keys, chosen, earlier, submission.language)
        for answer in sent:
            if verdict := verdicts.get(answer.part):
                hand_in = submission.from_drafts or marked[answer.pk][1]
                marks[answer.pk] = machine_mark(answer, verdict, revision_id, hand_in=hand_in)
                if verdict.outcome != Outcome.INVALID:
                    earlier[answer.part] = answer.text
    return marks


@transaction.atomic
def apply_correction(
    question: Question,
    regrade: Regrade,
    revision_id: int,
    marks: Mapping[int, Mark],
    attempts_back: Collection[int] = (),
    hints_back: Collection[int] = (),
) -> Correction | None:
    """Move a question to a regrade's keys, with its new marks. None if that has been done already."""
    if question.corrections.filter(regrade=regrade).exists():
        return None
    if not take_turn(question, revision_id=revision_id, has_corrections=True):
        raise Conflict("The student's work changed while it was being marked again.")
    # Scores tell the answers before a correction by their times, which came from another machine's clock.
    created_at = max([timezone.now(), *(at for (at,) in _ARRIVALS.all(question.pk))])
    correction = Correction.objects.create(
        created_at=created_at,
        regrade=regrade,
        question=question,
        revision_id=revision_id,
        undoes=question.corrections.filter(regrade=regrade.undoes_id).first() if regrade.undoes_id else None,
        attempts_back=sorted(attempts_back),
        hints_back=sorted(hints_back),
    )
    for mark in marks.values():
        mark.correction, mark.author_id = correction, regrade.author_id
    Mark.objects.bulk_create(marks.values())
    return correction
