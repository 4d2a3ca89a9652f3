"""Making, changing, copying and deleting assignments, and releasing their results by hand."""

from collections.abc import Callable
from copy import copy
from typing import Any, Literal

from django.db import transaction
from django.utils import timezone

from courses.assignment_items import add_items
from courses.assignment_rules import check_change, check_settings
from courses.deadlines import class_window
from courses.locks import lock_assignment
from courses.models import Assignment, AssignmentItem, Course, Kind, Release, Scoring, State
from courses.preview import discard_previews
from courses.release import check_reopening, exam_is_over
from courses.times import shifted
from question_bank.store.banks import ReadyMade
from ui.errors import Refusal

Result = Literal["marks", "feedback", "solutions"]
RESULTS: tuple[Result, ...] = ("marks", "feedback", "solutions")
TIMES = ("opens_at", "due_at", "closes_at", "second_looks_until")
SETTINGS = (
    *("title", "instructions", "kind", *TIMES, "time_limit_minutes", "late_penalty_percent", "daily_penalty_percent"),
    *("attempt_limit", "scoring", "hint_cost_percent", "marks_release", "feedback_release", "solutions_release"),
)
DEFAULTS: dict[str, dict[str, Any]] = {
    Kind.HOMEWORK: {"attempt_limit": 5, "hint_cost_percent": 10},
    Kind.EXAM: {
        "time_limit_minutes": 60,
        # Nothing is shown during an exam, so a student must be free to change an answer, and the last one stands.
        "scoring": Scoring.LAST,
        "marks_release": Release.MANUAL,
    },
    Kind.PRACTICE: {"solutions_release": Release.AT_ONCE},
}

on_copy: list[Callable[[AssignmentItem, AssignmentItem], None]] = []
"""Called with an item and its unsaved copy, so that other apps can bring their corrections along."""


def create_assignment(course: Course, **settings: Any) -> Assignment:
    """A draft. Settings that are left out take the usual values for its kind."""
    kind = settings.get("kind", Kind.HOMEWORK)
    assignment = Assignment(course=course, **(DEFAULTS.get(kind, {}) | _with_one_end(kind, settings)))
    check_settings(assignment)
    assignment.save()
    return assignment


def _with_one_end(kind: str, settings: dict[str, Any]) -> dict[str, Any]:
    """An exam is due when it closes, so either time sets both."""
    ends = {settings[name] for name in ("due_at", "closes_at") if name in settings}
    ends = ends - {None} or ends
    return (
        settings | dict.fromkeys(("due_at", "closes_at"), *ends) if kind == Kind.EXAM and len(ends) == 1 else settings
    )


@transaction.atomic
def create_from_ready_made(course: Course, ready_made: ReadyMade, **settings: Any) -> Assignment:
    assignment = create_assignment(
        course, **({"title": ready_made.title, "instructions": ready_made.description} | settings)
    )
    add_items(assignment, [item.current for item in ready_made.items])
    return assignment


@transaction.atomic
def change_assignment(assignment: Assignment, *, although_released: bool = False, **settings: Any) -> Assignment:
    lock_assignment(assignment)
    changed = copy(assignment)
    settings = _with_one_end(settings.get("kind", assignment.kind), settings)
    for name, value in settings.items():
        setattr(changed, name, value)
    check_settings(changed)
    if assignment.state != State.DRAFT:
        check_change(assignment, changed, timezone.now())
        if not although_released:
            check_reopening(class_window(assignment), class_window(changed), timezone.now())
    elif changed.kind != assignment.kind:
        discard_previews(assignment)
    changed.save(update_fields=list(settings))
    lock_assignment(assignment)
    return assignment


@transaction.atomic
def delete_assignment(assignment: Assignment) -> None:
    lock_assignment(assignment)
    if assignment.state != State.DRAFT:
        raise Refusal("Only a draft can be deleted. Unpublish it first.")
    discard_previews(assignment)
    assignment.delete()


@transaction.atomic
def copy_assignment(source: Assignment, course: Course, *, days: int = 0, title: str = "") -> Assignment:
    """A draft with the same settings, the item versions in force, and times moved on by whole wall-clock days."""
    settings: dict[str, Any] = {name: getattr(source, name) for name in SETTINGS} | {"title": title or source.title}
    settings |= {name: shifted(settings[name], days, source.course.zone, course.zone) for name in TIMES}
    assignment = create_assignment(course, total_points=source.total_points, **settings)
    pools = {pool.pk: assignment.pools.create(name=pool.name, draw=pool.draw).pk for pool in source.pools.all()}
    for item in source.items.all():
        copied = AssignmentItem(
            assignment=assignment,
            version_id=item.version_id,
            position=item.position,
            points=item.points,
            attempt_limit=item.attempt_limit,
            pool_id=pools[item.pool_id] if item.pool_id else None,
        )
        for correct in on_copy:
            correct(item, copied)
        copied.save()
    return assignment


def duplicate_assignment(source: Assignment) -> Assignment:
    return copy_assignment(source, source.course, title=f"{source.title[:193]} (copy)")


@transaction.atomic
def release_by_hand(assignment: Assignment, result: Result, *, released: bool = True) -> None:
    """Release marks, feedback or solutions now, or take such a release back. The last two bring the marks along."""
    lock_assignment(assignment)
    now = timezone.now()
    if released and not assignment.is_published:
        raise Refusal("It is not published, so there is nothing to release.")
    if released and assignment.is_exam and not exam_is_over(assignment, now):
        raise Refusal("Someone can still sit this exam, so nothing can be released yet.")
    names = {f"{result}_released_at"}
    if released and assignment.marks_release != Release.AT_ONCE:
        names.add("marks_released_at")
    for name in names:
        setattr(assignment, name, (getattr(assignment, name) or now) if released else None)
    assignment.save(update_fields=names)
