"""On whichever database the suite runs on."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from grading.models import RubricLine
from grading.review import marking, queue, rubrics
from grading.review.marking import Decision
from tests.support.courses import add_student
from tests.support.review import add_ta, answered
from ui.errors import Conflict

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*steps):
    ready = Barrier(len(steps))

    def run(step):
        ready.wait()
        try:
            return step()
        except Conflict:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as pool:
        return list(pool.map(run, steps))


@pytest.fixture
def tas(group):
    return [add_ta(group.course, f"TA {n}") for n in range(2, 6)]


@pytest.fixture
def essays(group, homework):
    return [answered(homework, add_student(group.course, f"Student {n}"), why="Clinics.") for n in range(3, 7)]


def test_of_tas_who_save_at_once_only_one_marks(essay, tas):
    seen = essay.marks.get().pk
    marks = at_once(
        *(partial(marking.mark_answer, ta.user, essay, Decision(Fraction(1)), seen_mark=seen) for ta in tas)
    )
    assert (marks.count(None), essay.marks.count()) == (3, 2)


def test_tas_who_start_at_once_get_different_answers(essays, tas):
    taken = at_once(*(partial(queue.claim_next, ta, queue.Filters("needs")) for ta in tas))
    assert sorted(taken) == [each.pk for each in essays]


def test_marks_saved_while_their_lines_are_edited_end_up_with_the_edits(group, essays, tas, rubric):
    marking.mark_answer(tas[0].user, essays[0], Decision(lines=rubric))
    edit = partial(rubrics.edit_line, group.instructor, text="Edited", credit=Fraction(1, 5), reason="Fairer")
    at_once(
        *(partial(edit, line) for line in RubricLine.objects.all()),
        *(partial(marking.mark_answer, tas[n].user, essays[n], Decision(lines=rubric)) for n in (1, 2, 3)),
    )
    assert [marking.standing_mark(each).credit for each in essays] == [Fraction(2, 5)] * 4
