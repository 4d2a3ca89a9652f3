from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from courses.models import Assignment, Excusal
from grading.gradebook import known_scores, whole_class
from tests.support.courses import make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question

ESSAY = "  - {id: why, kind: essay, ask: Why?, answer: So., rubric: [{text: Says why, points: 4}]}\nsolution:"


@pytest.fixture
def term(db):
    """Homework out of 8, with a student in each state."""
    group = make_class(students=6)
    now = timezone.now()
    times = {"due_at": now + timedelta(hours=1), "closes_at": now + timedelta(days=1), "late_penalty_percent": 25}
    homework = make_assignment(group.course, TWO_SUMS.replace("solution:", ESSAY), **times)
    make_assignment(group.course, TWO_SUMS, kind="practice", title="Practice")
    marked, zero, late, awaiting = (open_question(homework, student) for student in group.students[:4])
    answer(marked, total=2 * given(marked), visits=6 * given(marked))
    answer(zero, total=1)
    answer(late, now + timedelta(hours=2), total=2 * given(late))
    answer(awaiting, total=2 * given(awaiting), why="It is so.")
    Excusal.objects.create(assignment=homework, enrolment=group.students[4])

    def close():
        Assignment.objects.filter(pk=homework.pk).update(due_at=timezone.now(), closes_at=None)

    url = f"/api/v1/courses/{group.course.pk}/gradebook/"
    return SimpleNamespace(**vars(group), homework=homework, zero=zero, close=close, url=url)


@pytest.fixture
def large(monkeypatch):
    """Makes the six students a large class."""
    monkeypatch.setattr(known_scores, "QUESTIONS_AT_ONCE", 3)
    monkeypatch.setattr(whole_class, "STUDENTS_A_UNIT", 4)
