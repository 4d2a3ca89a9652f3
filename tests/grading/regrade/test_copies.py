import pytest

from courses.assignments import change_assignment, duplicate_assignment
from courses.course_setup import copy_course
from courses.models import Kind
from courses.publishing import publish_now
from grading.practice import practise
from tests.support.courses import add_student
from tests.support.grading import answer, given, open_question, score_of
from tests.support.regrades import MISKEYED

FIX = {"key": "2 * n"}


@pytest.mark.parametrize("whole_course", [False, True])
def test_a_copy_marks_by_the_corrected_key(group, set_work, regrade, whole_course):
    original = set_work(MISKEYED)
    regrade(original, total=FIX)
    if whole_course:
        copied = copy_course(group.course, group.instructor.user, code="NEXT", days=0).assignments.get()
    else:
        copied = duplicate_assignment(original.assignment)
    publish_now(copied)
    question = open_question(copied, add_student(copied.course))
    answer(question, total=2 * given(question), visits=6 * given(question))
    assert score_of(question).share == 1


def test_a_copy_takes_no_correction_that_was_undone_or_only_previewed(group, set_work, regrade, client):
    original = set_work(MISKEYED)
    in_force = regrade(original, total=FIX)
    regrade.undo(regrade(original, total={"key": "5 * n"}))
    regrade.preview(original, total={"key": "6 * n"})
    copied = duplicate_assignment(original.assignment)
    assert copied.items.get().version == in_force.version
    client.force_login(group.instructor.user)
    page = client.get(f"/assignments/{copied.pk}/").text
    assert ("Counting patients" in page, "Use the latest version" in page) == (True, False)


def test_a_copy_says_which_parts_had_been_voided(set_work, regrade):
    original = set_work(MISKEYED)
    assert duplicate_assignment(original.assignment).items.get().warning == ""
    regrade(original, total={"void": True})
    assert "voided “total”" in duplicate_assignment(original.assignment).items.get().warning


def test_practice_on_a_corrected_copy_never_shows_a_student_their_graded_variant(student, set_work, regrade):
    graded = set_work(MISKEYED.replace("to: 900", "to: 14"))
    regrade(graded, total=FIX)
    copied = duplicate_assignment(graded.assignment)
    change_assignment(copied, kind=Kind.PRACTICE, solutions_release="at_once")
    publish_now(copied)
    met = [open_question(copied, student), *(practise(student, item_id=copied.items.get().pk) for _ in range(6))]
    assert given(graded) not in {given(question) for question in met}
