"""Which settings make sense together, and which may change once students can have seen an assignment."""

from datetime import datetime

from courses.models import Assignment, Release
from courses.validation import check_fields
from ui.errors import Refusal


def check_times(opens: datetime | None, due: datetime | None, closes: datetime | None) -> None:
    if opens and (end := due or closes) and end <= opens:
        raise Refusal("It must open before it is due or closes.")
    if due and closes and closes < due:
        raise Refusal("It cannot close before it is due.")


def check_settings(assignment: Assignment) -> None:
    check_fields(assignment)
    check_times(assignment.opens_at, assignment.due_at, assignment.closes_at)
    if assignment.is_exam and assignment.due_at != assignment.closes_at:
        raise Refusal("An exam takes no late work. Give it one closing time, and give extensions where needed.")
    if not assignment.is_exam and assignment.time_limit_minutes:
        raise Refusal("Only a timed exam has a time limit.")


def check_ready(assignment: Assignment) -> None:
    """What a draft may leave open, but a published assignment may not."""
    if assignment.is_exam and not (assignment.time_limit_minutes and assignment.last_moment):
        raise Refusal("A timed exam needs a time limit and a closing time.")
    if assignment.last_moment is None and assignment.marks_release == Release.AFTER_CLOSE:
        raise Refusal("Marks are to be released after it closes, but it never closes. Give it a due time.")


def check_change(old: Assignment, new: Assignment, now: datetime) -> None:
    """Once an assignment has opened, no change may lower a score that is earned or cut off work that was in time."""
    if new.kind != old.kind:
        raise Refusal("A published assignment cannot change its kind. Unpublish it, or make a copy.")
    check_ready(new)
    if not has_opened(old, now):
        return
    for name, label in (("due_at", "due"), ("last_moment", "closing")):
        before, after = getattr(old, name), getattr(new, name)
        if after and after < now and (before is None or after < before):
            raise Refusal(f"The {label} time cannot be moved back into the past: work that was in time would be late.")
    if new.opens_at != old.opens_at and new.opens_at and new.opens_at > now:
        raise Refusal("It has opened already. To hide it again, unpublish it.")
    if new.scoring != old.scoring:
        raise Refusal("It has opened, so whether the best or the last attempt counts can no longer change.")
    if new.hint_cost_percent > old.hint_cost_percent:
        raise Refusal("It has opened, so the cost of a hint can only be lowered.")
    harsher = (
        new.late_penalty_percent > old.late_penalty_percent or new.daily_penalty_percent > old.daily_penalty_percent
    )
    if harsher and old.due_at and now > old.due_at:
        raise Refusal("It is past due, so the late penalty can only be lowered.")
    if is_lower(new.attempt_limit, old.attempt_limit):
        raise Refusal("It has opened, so the number of attempts can only be raised.")
    if is_lower(new.time_limit_minutes, old.time_limit_minutes):
        raise Refusal("It has opened, so the time limit can only be raised.")


def is_lower(new_limit: int | None, old_limit: int | None) -> bool:
    return new_limit is not None and (old_limit is None or new_limit < old_limit)


def has_opened(assignment: Assignment, now: datetime) -> bool:
    if not assignment.is_published:
        return False
    return (
        assignment.opens_at is None
        or assignment.opens_at <= now
        or assignment.extensions.filter(opens_at__lte=now).exists()
    )
