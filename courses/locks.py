"""Row locks, which make one change to a course or an assignment wait for another. Take them in a transaction."""

from courses.models import Assignment, Course


def lock_assignment(assignment: Assignment) -> None:
    """Lock the row, and bring the instance up to date with it."""
    assignment.refresh_from_db(from_queryset=Assignment.objects.select_for_update(no_key=True))
    vars(assignment).pop("exam_over_at", None)


def lock_course(course: Course) -> None:
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
