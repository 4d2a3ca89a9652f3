"""What a student may see of their own question. Every page and API reply for students asks here."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from courses.deadlines import Window
from courses.release import may_see_questions, released_to
from grading.work import Work


@dataclass(frozen=True, slots=True)
class Sight:
    question: bool = False
    """Its text and data, and the student's own answers, with whether each could be read."""
    marks: bool = False
    """Scores, outcomes and a marker's comments, and whatever is worked out from them, such as progress."""
    feedback: bool = False
    """Messages, named mistakes, follow-through, and the output of marked code."""
    solution: bool = False
    hints: bool = False
    may_give_up: bool = False


def sight_of(work: Work) -> Sight:
    if work.window is None:
        finished = _is_finished(work)
        return Sight(question=True, marks=True, feedback=True, solution=finished, hints=True, may_give_up=not finished)
    assignment = work.window.assignment
    if not may_see_questions(assignment, work.window, work.now):
        return Sight()
    released = released_to(assignment, work.window, work.now)
    solution = released.solutions or (released.solutions_when_finished and _is_finished(work))
    return Sight(
        question=True,
        marks=released.marks,
        feedback=released.feedback,
        solution=solution,
        # A hint may be worked from the keys.
        hints=not assignment.is_exam,
        may_give_up=released.solutions_when_finished and not assignment.is_graded and not solution,
    )


def require_sight(work: Work) -> Sight:
    sight = sight_of(work)
    if work.window and not sight.question:
        raise PermissionDenied(why_hidden(work.window))
    return sight


def why_hidden(window: Window) -> str:
    if window.started_at:
        return "Your exam has been handed in. You can see it again when the marks are released."
    return "You have not started this exam." if window.assignment.is_exam else "This assignment is not open yet."


def _is_finished(work: Work) -> bool:
    """Whether the solution can earn the student nothing more."""
    if work.question.gave_up_at and not work.is_graded:
        return True
    return not work.score.awaiting and all(
        work.score.part(part).is_right or work.attempts_left(part) == 0 for part in work.history.weights
    )
