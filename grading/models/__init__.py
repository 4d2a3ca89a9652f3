"""The record of students' work: a file for each subject."""

from grading.models.corrections import Correction, Regrade
from grading.models.marks import Mark, Outcome
from grading.models.notices import Notice
from grading.models.questions import Draft, HintUse, Question
from grading.models.runs import Run
from grading.models.submissions import Answer, Language, Submission, Ticket

__all__ = [
    "Answer",
    "Correction",
    "Draft",
    "HintUse",
    "Language",
    "Mark",
    "Notice",
    "Outcome",
    "Question",
    "Regrade",
    "Run",
    "Submission",
    "Ticket",
]
