"""Assignment scores for one student or a whole class. These are the true scores, released or not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from courses.deadlines import FEW_STUDENTS, Window, windows_for
from courses.models import Assignment, Enrolment
from grading.models import Question
from grading.models.fields import fraction_of
from grading.scoring.loading import load_histories, rules_of
from grading.scoring.score import NONE, score_question
from ui.batching import batched


class Status(StrEnum):
    NOT_STARTED = "not_started"
    AWAITING = "awaiting"
    MARKED = "marked"
    EXCUSED = "excused"


@dataclass(slots=True)
class AssignmentScore:
    window: Window
    points: Fraction = NONE
    questions_started: int = 0
    awaiting: bool = False
    """Some answer is queued, or needs a person: `points` is what has been earned so far."""
    late: bool = False
    """Some answer that counts was late."""

    @property
    def out_of(self) -> Fraction:
        return fraction_of(self.window.assignment.total_points)

    @property
    def status(self) -> Status:
        if self.window.excused:
            return Status.EXCUSED
        if not self.questions_started:
            return Status.NOT_STARTED
        return Status.AWAITING if self.awaiting else Status.MARKED


def assignment_scores(
    assignments: Iterable[Assignment], enrolments: Iterable[Enrolment]
) -> dict[tuple[int, int], AssignmentScore]:
    """The score of each (assignment id, enrolment id). Load the assignments with their course."""
    assignments, enrolments = list(assignments), list(enrolments)
    scores = {key: AssignmentScore(window) for key, window in windows_for(assignments, enrolments).items()}
    # Memory stays at one batch's answers, however large the class.
    for students in batched([enrolment.pk for enrolment in enrolments], FEW_STUDENTS):
        questions = Question.objects.filter(assignment__in=assignments, enrolment__in=students).exclude(allocation=None)
        owners = defaultdict(list)
        for pk, assignment, enrolment, points in questions.values_list(
            "id", "assignment_id", "enrolment_id", "assignment_item__points"
        ):
            owners[assignment, enrolment].append((pk, points))
        histories = load_histories(questions)
        for key, own in owners.items():
            total = scores[key]
            rules = rules_of(total.window)
            for pk, points in own:
                score = score_question(histories[pk], rules)
                total.points += score.share * fraction_of(points)
                total.questions_started += score.started
                total.awaiting |= score.awaiting
                total.late |= score.late
    return scores
