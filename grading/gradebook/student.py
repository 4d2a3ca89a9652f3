"""One student's grades, down to each part of each question."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from django.utils import timezone

from courses.models import Enrolment
from grading.gradebook.table import Cell, Row, gradebook
from grading.scoring.history import in_force
from grading.scoring.score import PartScore, costly_hints
from grading.work import Work, work_on_many


@dataclass(frozen=True)
class PartGrade:
    id: str
    score: PartScore
    out_of: Fraction | None
    """None if the part is void."""
    hints: int
    answer_id: int | None
    """The answer that counts, or else the latest."""
    by_person: bool

    @property
    def points(self) -> Fraction | None:
        return None if self.out_of is None or self.answer_id is None else self.score.credit * self.out_of


@dataclass(frozen=True)
class QuestionGrade:
    id: int
    title: str
    points: Fraction
    out_of: Fraction
    regraded: bool
    parts: list[PartGrade]


@dataclass(frozen=True)
class AssignmentGrade:
    cell: Cell
    questions: list[QuestionGrade]


@dataclass(frozen=True)
class StudentGrades:
    row: Row
    assignments: list[AssignmentGrade]


def student_grades(viewer: Enrolment, student: Enrolment) -> StudentGrades:
    book = gradebook(viewer, [student])
    row = book.rows[0]
    windows = {(cell.assignment.pk, student.pk): cell.score.window for cell in row.cells}
    opened = student.questions.filter(assignment__in=book.assignments).exclude(allocation=None)
    opened = opened.select_related("version").defer("version__source", "version__catalogue")
    questions = defaultdict(list)
    for work in work_on_many(opened, windows, timezone.now()):
        questions[work.question.assignment_id].append(_question_grade(work))
    return StudentGrades(row, [AssignmentGrade(cell, questions[cell.assignment.pk]) for cell in row.cells])


def _question_grade(work: Work) -> QuestionGrade:
    question, history = work.question, work.history
    worth, changes = Fraction(question.assignment_item.points), in_force(history.changes).values()
    latest = {attempt.part: attempt.id for attempt in history.attempts}
    by_people = {attempt.id for attempt, mark in history.standing() if mark and mark.by_person}
    hints = [hint.part for hint in costly_hints(history, changes)]
    parts = []
    for part in (each["id"] for each in question.version.parts):
        score = work.score.part(part)
        answer_id = score.answer_id or latest.get(part)
        out_of = history.weights[part] * worth if part in history.weights else None
        parts.append(PartGrade(part, score, out_of, hints.count(part), answer_id, answer_id in by_people))
    regraded = any(change.undoes is None for change in changes)
    return QuestionGrade(question.pk, question.version.title, work.score.share * worth, worth, regraded, parts)
