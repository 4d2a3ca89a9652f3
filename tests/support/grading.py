"""Builders for a student's work: their question, right and wrong answers to it, and submissions."""

from django.utils import timezone

from grading.models import Submission
from grading.questions import questions_for
from grading.submitting import take_answers
from grading.work import fresh_work
from question_bank.presenting import staff_view
from question_bank.store.loading import load_question

TWO_SUMS = """
id: two-sums
title: Counting patients
skills: [B1]
given:
  n: {from: 11, to: 900}
text: A trial has two arms of {{ n }} patients, each seen three times.
parts:
  - id: total
    kind: number
    ask: How many patients are there?
    key: 2 * n
    decimals: 0
    hints: [There are two arms., Double the arm's size.]
    mistakes:
      variance-ratio: n
  - id: visits
    kind: number
    ask: How many visits are there?
    key: 3 * total
    decimals: 0
    points: 3
solution: Twice {{ n }} is {{ total }} patients.
"""


def open_question(assignment, enrolment, n=0):
    return fresh_work(questions_for(assignment, enrolment)[n].pk).question


def keys_of(question):
    loaded = load_question(fresh_work(question.pk).question.revision_id)
    return {key.id: key for key in staff_view(loaded.item, loaded.variant, loaded.keys).parts}


def given(question, name="n"):
    loaded = load_question(question.revision_id)
    return int(staff_view(loaded.item, loaded.variant, loaded.keys).givens[name])


def right_answers(question):
    return {part: key.answer for part, key in keys_of(question).items()}


def wrong_answers(question):
    return {part: key.wrong for part, key in keys_of(question).items()}


def answer(question, at=None, language="python", **texts):
    """Submit as of a time, with no rate limit. Gives the Submission."""
    submission = Submission(
        question=fresh_work(question.pk).question, arrived_at=at or timezone.now(), language=language
    )
    return take_answers(submission, {part: str(text) for part, text in texts.items()}).submission


def score_of(question):
    return fresh_work(question.pk).score
