"""The record of students' work: a file for each subject."""

from grading.models.corrections import Correction, Regrade
from grading.models.gradebook import Export, Exported, GradeFile, KnownScores, PlatformColumn
from grading.models.insight import InsightReport
from grading.models.marks import Mark, Outcome
from grading.models.notices import Notice
from grading.models.proposals import CorrectionBank, Effect, Proposal
from grading.models.questions import Draft, HintUse, Question
from grading.models.review import (
    Action,
    Agreement,
    Claim,
    LookState,
    NamesHidden,
    Remark,
    RubricEdit,
    RubricLine,
    RubricMark,
    SecondLook,
)
from grading.models.runs import Run
from grading.models.submissions import Answer, Language, Submission, Ticket

__all__ = [
    "Action",
    "Agreement",
    "Answer",
    "Claim",
    "Correction",
    "CorrectionBank",
    "Draft",
    "Effect",
    "Export",
    "Exported",
    "GradeFile",
    "HintUse",
    "InsightReport",
    "KnownScores",
    "Language",
    "LookState",
    "Mark",
    "NamesHidden",
    "Notice",
    "Outcome",
    "PlatformColumn",
    "Proposal",
    "Question",
    "Regrade",
    "Remark",
    "RubricEdit",
    "RubricLine",
    "RubricMark",
    "Run",
    "SecondLook",
    "Submission",
    "Ticket",
]
