"""Whose work a caller may reach. Someone else's does not exist (404)."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from courses import permissions as courses
from courses.models import AssignmentItem, Enrolment, State
from courses.permissions import Caller
from courses.preview import preview_enrolment
from grading.gradebook.export_jobs import exports_by
from grading.models import Answer, Notice, Proposal, Question, Run, Submission
from grading.visibility import require_sight
from grading.work import QUESTION_WITH_TERMS, TERMS, Work, with_terms, work_on
from ui.compiled import Compiled
from ui.models import Job

_SUBMISSION = Compiled(lambda: Submission.objects.filter(pk=1).select_related(*(f"question__{each}" for each in TERMS)))


def own_question(user: Caller, question_id: int) -> Question:
    """A student's own question, or a staff member's preview. `visibility` says what they may see of it."""
    question = QUESTION_WITH_TERMS.first(question_id)
    if question is None:
        raise Http404
    return _owned(user, question)


def _owned(user: Caller, question: Question) -> Question:
    enrolment = question.enrolment
    if enrolment.user_id != user.pk or enrolment.dropped_at:
        raise Http404
    if enrolment.is_preview:
        courses.staff(user, enrolment.course_id)
    elif question.assignment.state != State.PUBLISHED:
        raise Http404
    return question


def open_work(user: Caller, question_id: int) -> Work:
    """The caller's work on a question of their own that they may see now."""
    work = work_on(own_question(user, question_id))
    require_sight(work)
    return work


def own_submission(user: Caller, submission_id: int) -> Submission:
    submission = _SUBMISSION.first(submission_id)
    if submission is None:
        raise Http404
    _owned(user, submission.question)
    return submission


def own_run(user: Caller, run_id: int) -> Run:
    run = get_object_or_404(Run, pk=run_id)
    run.question = own_question(user, run.question_id)
    return run


def own_notices(user: Caller) -> QuerySet[Notice]:
    return Notice.objects.filter(question__enrolment__in=courses.memberships(user))


def learner(user: Caller, course_id: int) -> tuple[Enrolment, Enrolment]:
    """The enrolment that works in a course (a student's own, or a staff member's preview), and the caller's own."""
    membership = courses.member(user, course_id)
    return preview_enrolment(membership) if membership.is_staff else membership, membership


def staff_question(user: Caller, question_id: int) -> tuple[Question, Enrolment]:
    """A question of a student whom the caller teaches, and the caller's own enrolment."""
    question = get_object_or_404(with_terms(Question.objects.all()), pk=question_id)
    viewer = courses.staff(user, question.enrolment.course_id)
    if not courses.may_see_student(viewer, question.enrolment):
        raise Http404
    return question, viewer


def staff_answer(user: Caller, answer_id: int) -> tuple[Answer, Enrolment]:
    answer = get_object_or_404(Answer.objects.select_related("submission"), pk=answer_id)
    answer.question, viewer = staff_question(user, answer.question_id)
    return answer, viewer


def staff_submission(user: Caller, submission_id: int) -> tuple[Submission, Enrolment]:
    submission = get_object_or_404(Submission, pk=submission_id)
    submission.question, viewer = staff_question(user, submission.question_id)
    return submission, viewer


def staff_part(user: Caller, item_id: int, part: str, course_id: int | None = None) -> tuple[AssignmentItem, Enrolment]:
    """An item with this part, in a published assignment of a course that the caller teaches."""
    items = AssignmentItem.objects.filter(assignment__state=State.PUBLISHED).select_related("assignment", "version")
    item = get_object_or_404(items, pk=item_id)
    viewer = courses.staff(user, item.assignment.course_id)
    if course_id not in (None, viewer.course_id) or all(each["id"] != part for each in item.version.parts):
        raise Http404
    return item, viewer


def staff_student(user: Caller, course_id: int, student_id: int) -> tuple[Enrolment, Enrolment]:
    """A student whom the caller teaches or taught, and the caller's own enrolment."""
    viewer = courses.staff(user, course_id)
    return get_object_or_404(courses.visible_students(viewer, dropped=True), pk=student_id), viewer


def own_export(user: Caller, course_id: int, job_id: UUID) -> tuple[Job, Enrolment]:
    """An export of grades that the caller started, while they are still on the course's staff."""
    viewer = courses.staff(user, course_id)
    return get_object_or_404(exports_by(viewer), pk=job_id), viewer


def item_to_regrade(user: Caller, item_id: int) -> tuple[AssignmentItem, Enrolment]:
    item = get_object_or_404(AssignmentItem, pk=item_id)
    item.assignment, viewer = courses.instructor_assignment(user, item.assignment_id)
    return item, viewer


def own_proposal(user: Caller, proposal_id: int) -> tuple[Proposal, Enrolment]:
    """A regrade in a course of which the caller is an instructor."""
    proposal = get_object_or_404(Proposal.objects.select_related("version", "job", "regrade"), pk=proposal_id)
    proposal.assignment_item, viewer = item_to_regrade(user, proposal.assignment_item_id)
    return proposal, viewer
