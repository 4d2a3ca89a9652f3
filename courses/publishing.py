"""Publishing: workers certify a variant of each item for each student, and only then can students see it."""

from django.db import transaction
from django.db.models import Count, ProtectedError
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from courses import frame
from courses.allocation import allocate, items_of, still_needed, try_out
from courses.assignment_rules import check_ready
from courses.locks import lock_assignment
from courses.models import Allocation, Assignment, AssignmentItem, Course, Enrolment, State
from courses.preview import discard_previews, preview_enrolment
from ui import jobs
from ui.errors import Conflict, Refusal
from ui.models import Job

PUBLISH = "courses.publish"
CATCH_UP = "courses.catch_up"
PREVIEW = "courses.preview"
STUDENTS_A_UNIT = 20

Unit = tuple[int, list[int]]
"""An assignment item's id, and the ids of the enrolments that need a variant of it."""


@transaction.atomic
def publish(assignment: Assignment, user: User) -> Job:
    """Start the job, or give the one that is running. After a failure, this takes up where that one stopped."""
    lock_assignment(assignment)
    if assignment.state == State.PUBLISHING and assignment.job and assignment.job.status == Job.Status.RUNNING:
        return assignment.job
    units = _begin(assignment)
    assignment.job = jobs.start(
        PUBLISH,
        title=f"Certifying variants for {assignment.title}",
        units=units,
        owner=user,
        payload={"assignment": assignment.pk},
        next_url=reverse("courses:assignment", args=[assignment.pk]),
    )
    assignment.save(update_fields=["job"])
    return assignment.job


def publish_now(assignment: Assignment) -> None:
    """Publish in this process, with no worker."""
    with transaction.atomic():
        lock_assignment(assignment)
        units = _begin(assignment)
    for unit in units:
        _certify(unit)
    if failure := _conclude(assignment):
        raise Refusal(failure)


def _begin(assignment: Assignment) -> list[Unit]:
    if assignment.is_published:
        raise Conflict("It is published already.")
    check_ready(assignment)
    items = items_of(assignment)
    if not items:
        raise Refusal("Add at least one item before publishing.")
    for pool in assignment.pools.annotate(size=Count("items")):
        if pool.size < pool.draw:
            raise Refusal(f"The pool “{pool.name}” draws {pool.draw} items but holds only {pool.size}.")
    assignment.items.update(problem="", warning="")
    assignment.state = State.PUBLISHING
    assignment.save(update_fields=["state"])
    units = _units(
        assignment, list(assignment.course.enrolments.students().order_by("pk").values_list("pk", flat=True))
    )
    # An item that nobody needs yet (no roster, or not drawn from its pool) must still prove that it can be certified.
    covered = {item_id for item_id, _ in units}
    return units + [(item.pk, []) for item in items if item.pk not in covered]


def _units(assignment: Assignment, students: list[int]) -> list[Unit]:
    """Batches, with the items taking turns: workers then seldom wait on one item, and a broken item shows early."""
    needed = still_needed(assignment, students)
    return [
        (item.pk, batch)
        for start in range(0, len(students), STUDENTS_A_UNIT)
        for item, waiting in needed.items()
        if (batch := waiting[start : start + STUDENTS_A_UNIT])
    ]


def _certify(unit: Unit) -> None:
    """An item that fails is noted and then passed over, so that one run tells of every item that fails."""
    item_id, enrolment_ids = unit
    live = AssignmentItem.objects.filter(pk=item_id, problem="", assignment__state=State.PUBLISHING)
    if item := live.select_related("assignment", "version").first():
        try:
            if enrolment_ids:
                allocate(item, enrolment_ids)
            else:
                try_out(item)
        except Refusal as refusal:
            live.update(problem=str(refusal))


@transaction.atomic
def _conclude(assignment: Assignment) -> str:
    """Show the assignment to students or, if any item failed, make it a draft again and say why."""
    lock_assignment(assignment)
    if assignment.state != State.PUBLISHING:
        return ""
    if problems := list(assignment.items.exclude(problem="").values_list("problem", flat=True)):
        _withdraw(assignment)
        return "\n".join(["Nothing was published.", *problems])
    _warn_of_shared_variants(assignment)
    assignment.state, assignment.published_at = State.PUBLISHED, timezone.now()
    assignment.save(update_fields=["state", "published_at"])
    return ""


def _warn_of_shared_variants(assignment: Assignment) -> None:
    repeats = Allocation.objects.filter(
        assignment_item__assignment=assignment, enrolment__is_preview=False, variant__repeat__gt=0
    )
    for item_id, count in repeats.values_list("assignment_item").annotate(Count("pk")):
        AssignmentItem.objects.filter(pk=item_id).update(
            warning=f"This item has too few variants: {count} of those given out had been used in the course "
            "already. Widen the ranges of its givens, or add another."
        )


def _withdraw(assignment: Assignment) -> None:
    """Back to a draft. The bank keeps the certified variants, so publishing again finds them ready."""
    discard_previews(assignment)
    Allocation.objects.filter(assignment_item__assignment=assignment).delete()
    assignment.state, assignment.published_at = State.DRAFT, None
    assignment.marks_released_at = assignment.feedback_released_at = assignment.solutions_released_at = None
    assignment.save()


@transaction.atomic
def unpublish(assignment: Assignment) -> None:
    """Make it a draft again, or stop its publication. Refused once any student has opened it."""
    lock_assignment(assignment)
    begun = Refusal("Students have begun this assignment, so it stays published. You can close it by its due time.")
    if assignment.starts.filter(enrolment__is_preview=False).exists():
        raise begun
    assignment.job = None
    try:
        _withdraw(assignment)
    except ProtectedError:
        raise begun from None


def catch_up(course: Course, user: User, students: list[int]) -> Job | None:
    """Have workers certify late joiners' variants, so that they need not wait when they first open an assignment."""
    published = course.assignments.exclude(state=State.DRAFT) if students else []
    units = [unit for assignment in published for unit in _units(assignment, students)]
    if not units:
        return None
    return jobs.start(CATCH_UP, title="Certifying variants for new students", units=units, owner=user)


def prepare_preview(assignment: Assignment, staff_member: Enrolment) -> Job | None:
    """Have workers certify the variants of a staff member's preview, unless they are ready."""
    needed = still_needed(assignment, [preview_enrolment(staff_member).pk])
    if not needed:
        return None
    return jobs.start(
        PREVIEW,
        title=f"Preparing your preview of {assignment.title}",
        units=[(item.pk, waiting) for item, waiting in needed.items()],
        owner=staff_member.user,
        next_url=frame.student_page(assignment),
    )


@jobs.step(PUBLISH)
def _publish_unit(job: Job, unit: Unit) -> None:
    if Assignment.objects.filter(job=job).exists():
        _certify(unit)


@jobs.finish(PUBLISH)
def _finish_publishing(job: Job) -> None:
    assignment = Assignment.objects.filter(job=job).first()
    if assignment is None:
        raise Refusal("Publishing was stopped.")
    if failure := _conclude(assignment):
        job.status, job.message = Job.Status.FAILED, failure


@jobs.step(CATCH_UP)
@jobs.step(PREVIEW)
def _allocate_unit(job: Job, unit: Unit) -> None:
    item_id, enrolment_ids = unit
    item = AssignmentItem.objects.filter(pk=item_id).select_related("assignment", "version").first()
    if item and (job.kind == PREVIEW or item.assignment.state != State.DRAFT):
        allocate(item, enrolment_ids, preview=job.kind == PREVIEW)
