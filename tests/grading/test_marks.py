from fractions import Fraction

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from grading.corrections import apply_correction, judge_again
from grading.marks import override_mark, withdraw_override
from grading.models import Answer, Mark, Regrade
from grading.practice import practise
from grading.scoring.totals import Status, assignment_scores
from grading.work import fresh_work
from question_bank.store.variants import add_key_revision
from tests.support.bank import make_version
from tests.support.courses import add_student, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question, score_of
from ui.errors import Conflict, Refusal

MISKEYED = TWO_SUMS.replace("key: 2 * n", "key: 4 * n")


def regrade(question, source, **decision):
    version = make_version(source)
    decided = Regrade.objects.create(assignment_item=question.assignment_item, version=version, **decision)
    question = fresh_work(question.pk).question
    revision = add_key_revision(question.variant, version)
    apply_correction(question, decided, revision.pk, judge_again(question, revision.pk))
    return decided


def assert_database_agrees_on_what_stands(question):
    expected = {mark.id for _, mark in fresh_work(question.pk).history.standing()}
    assert set(Mark.objects.standing().values_list("id", flat=True)) == expected


def test_a_tas_mark_and_comment_reach_the_student(group, api, browse, set_work, send):
    question = set_work()
    submission = send(question, total=7).json()["id"]
    override_mark(group.ta.user, Answer.objects.get(), Fraction(1, 2), "Right *method* <script>", reason="Staff only")
    part = api.get(f"/api/v1/submissions/{submission}/").json()["parts"][0]
    assert (part["outcome"], part["score"], part["comment"]) == ("partial", 0.5, "Right *method* <script>")
    assert b"A marker has looked" in browse.get("/").content
    page = browse.get(question.get_absolute_url()).content
    assert b"Right <em>method</em> &lt;script&gt;" in page
    assert b"Staff only" not in page
    assert api.get("/api/v1/notices/").json()["results"] == []


def test_only_the_students_own_staff_can_override(group, student, set_work):
    stored = answer(set_work(), total=7).answers.get()
    with pytest.raises(PermissionDenied):
        override_mark(student.user, stored, Fraction(1))
    with pytest.raises(Http404):
        override_mark(make_class(0).ta.user, stored, Fraction(1))
    with pytest.raises(Refusal, match="between"):
        override_mark(group.ta.user, stored, Fraction(3, 2))


def test_two_people_never_mark_one_answer_unawares(group, set_work):
    stored = answer(set_work(), total=7).answers.get()
    seen = Mark.objects.get().pk
    override_mark(group.ta.user, stored, Fraction(1), seen_mark_id=seen)
    with pytest.raises(Conflict, match="TA has marked"):
        override_mark(group.instructor.user, stored, Fraction(0), seen_mark_id=seen)


def test_marks_are_only_ever_added(group, set_work):
    question = set_work()
    stored = answer(question, total=7).answers.get()
    override_mark(group.ta.user, stored, Fraction(1))
    assert_database_agrees_on_what_stands(question)
    withdraw_override(group.ta.user, stored)
    assert_database_agrees_on_what_stands(question)
    assert (score_of(question).share, Mark.objects.count()) == (0, 3)
    with pytest.raises(TypeError):
        Mark.objects.first().save()


def test_a_regrade_marks_stored_answers_again_and_can_be_undone(set_work):
    question = set_work(MISKEYED)
    answer(question, total=2 * given(question))
    corrected = regrade(question, TWO_SUMS)
    assert score_of(question).share == Fraction(1, 4)
    assert_database_agrees_on_what_stands(question)
    regrade(question, MISKEYED, undoes=corrected, no_score_falls=False)
    assert score_of(question).share == 0
    assert_database_agrees_on_what_stands(question)


def test_a_question_first_opened_after_a_regrade_has_the_corrected_keys(group, set_work):
    first = set_work(MISKEYED)
    regrade(first, TWO_SUMS, voided=["visits"])
    later = open_question(first.assignment, group.students[1])
    answer(later, total=2 * given(later))
    assert score_of(later).share == 1


def test_practice_after_a_regrade_has_the_corrected_keys(student, set_work):
    regrade(set_work(MISKEYED, kind="practice"), TWO_SUMS)
    extra = practise(student)
    answer(extra, total=2 * given(extra))
    assert score_of(extra).part("total").is_right


def test_class_scores_tell_a_zero_from_work_not_started(group, set_work, django_assert_max_num_queries):
    question = set_work()
    answer(question, total=2 * given(question))
    zero = add_student(group.course)
    answer(open_question(question.assignment, zero), total=1)
    people = [*group.students, zero]
    with django_assert_max_num_queries(6):
        scores = assignment_scores([question.assignment], people)
    assert [(score.points, score.status) for score in scores.values()] == [
        (1, Status.MARKED),
        (0, Status.NOT_STARTED),
        (0, Status.MARKED),
    ]
