"""A class's assignment scores, worked out again only where the work or its rules have changed."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from django.db.models import Count, Sum

from courses import deadlines
from courses.deadlines import Window, of_students, windows_for
from courses.models import Assignment, AssignmentItem, Enrolment
from grading import scoring
from grading.models import KnownScores, Question
from grading.models.fields import fraction_of
from grading.scoring.totals import AssignmentScore, assignment_scores

QUESTIONS_AT_ONCE = 8_000
"""Students times questions: about a second's work, when none of their scores is known yet."""


class NotKnownYet(Exception):
    """More scores would have to be worked out than a request should wait for."""


def is_long(assignment_ids: Collection[int], students: int) -> bool:
    return students * AssignmentItem.objects.filter(assignment__in=assignment_ids).count() > QUESTIONS_AT_ONCE


def class_scores(
    assignments: Sequence[Assignment], students: Sequence[Enrolment], *, if_quick: bool = False
) -> dict[tuple[int, int], AssignmentScore]:
    """The same as `assignment_scores`, and much quicker the second time.

    Stamps are read before the work, so a score that is kept is never older than its stamp.
    """
    windows = windows_for(assignments, students)
    whose = of_students([student.pk for student in students])
    stamps = _stamps(assignments, whose, windows)
    rows = KnownScores.objects.filter(enrolment__course__in={a.course_id for a in assignments}, **whose)
    known: dict[int, dict[str, list[Any]]] = dict(rows.values_list("enrolment", "scores"))

    scores, stale = {}, set()
    for key, window in windows.items():
        entry = known.get(key[1], {}).get(str(key[0]))
        if key not in stamps:
            scores[key] = AssignmentScore(window)
        elif entry and entry[0] == stamps[key]:
            scores[key] = AssignmentScore(window, fraction_of(entry[1]), *entry[2:])
        else:
            stale.add(key)
    if stale:
        assignment_ids, student_ids = ({key[side] for key in stale} for side in (0, 1))
        if if_quick and is_long(assignment_ids, len(student_ids)):
            raise NotKnownYet
        fresh = assignment_scores(
            [a for a in assignments if a.pk in assignment_ids], [s for s in students if s.pk in student_ids]
        )
        for key in stale:
            score = scores[key] = fresh[key]
            if score.window.due_at == windows[key].due_at:
                entry = [stamps[key], str(score.points), score.questions_started, score.awaiting, score.late]
                known.setdefault(key[1], {})[str(key[0])] = entry
        KnownScores.objects.bulk_create(
            [KnownScores(enrolment_id=pk, scores=known.get(pk, {})) for pk in sorted(student_ids)],
            update_conflicts=True,
            unique_fields=["enrolment"],
            update_fields=["scores"],
        )
    return scores


def _stamps(
    assignments: Sequence[Assignment], whose: Mapping[str, list[int]], windows: Mapping[tuple[int, int], Window]
) -> dict[tuple[int, int], str]:
    """A question's turn rises with every change to its record, so equal sums of turns mean unchanged work."""
    questions = Question.objects.filter(assignment__in=assignments, allocation__isnull=False, **whose)
    totals = questions.order_by().values_list("assignment", "enrolment").annotate(Count("pk"), Sum("turn"))
    settings = {assignment.pk: _settings(assignment) for assignment in assignments}
    return {
        (assignment, student): f"{count} {turns} {settings[assignment]} {window.due_at and window.due_at.timestamp()}"
        for assignment, student, count, turns in totals
        if (window := windows.get((assignment, student)))
    }


def _settings(assignment: Assignment) -> str:
    """All of them count, so that one added later cannot be forgotten here."""
    values = [getattr(assignment, field.attname) for field in Assignment._meta.concrete_fields]
    return blake2b(f"{_scoring_code()} {assignment.course.time_zone} {values}".encode(), digest_size=6).hexdigest()


@cache
def _scoring_code() -> str:
    """An upgrade that changes how scores are worked out must not leave old ones standing."""
    files = [*sorted(Path(scoring.__file__).parent.glob("*.py")), Path(deadlines.__file__)]
    return blake2b(b"".join(file.read_bytes() for file in files), digest_size=8).hexdigest()
