"""A short export is answered at once. A long one is a job, whose file waits in the database to be fetched."""

from dataclasses import asdict
from datetime import timedelta
from typing import Final

from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Enrolment
from grading.gradebook.exporting import SHAPES, ExportOptions, Plan, plan_export, write_grades
from grading.gradebook.known_scores import is_long
from grading.gradebook.whole_class import SCORE, score_some, units_of, viewer_of
from grading.models import GradeFile
from ui import jobs, sweep
from ui.errors import Conflict, TooMany
from ui.models import Job

EXPORT = "grading.export"
MOST_RUNNING = 3
KEPT_FOR = timedelta(days=1)
THE_FILE: Final = None
"""The last unit. Those before it work out scores, which it then finds known."""


def export_grades(viewer: Enrolment, options: ExportOptions, *, as_job: bool = False) -> GradeFile | Job:
    plan = plan_export(viewer, options)
    as_job = as_job or is_long([assignment.pk for assignment in plan.assignments], len(plan.students))
    return _start(plan) if as_job else write_grades(plan)


def _start(plan: Plan) -> Job:
    viewer, options = plan.viewer, plan.options
    if exports_by(viewer).filter(status=Job.Status.RUNNING).count() >= MOST_RUNNING:
        raise TooMany(f"You have {MOST_RUNNING} exports under way. Wait for one to finish.")
    chosen = {"assignments": [a.pk for a in plan.assignments], "headings": list(options.headings.items())}
    return jobs.start(
        EXPORT,
        title=f"Grades of {len(plan.students):,} student{'s' * (len(plan.students) != 1)}, for {SHAPES[options.shape]}",
        units=[*units_of(plan.students), THE_FILE],
        owner=viewer.user,
        payload={"viewer": viewer.pk, "options": asdict(options) | chosen},
    )


@jobs.step(EXPORT)
def _export_some(job: Job, student_ids: list[int] | None) -> None:
    asked = job.payload["options"]
    if student_ids is not THE_FILE:
        score_some(job, student_ids, only=asked["assignments"])
    elif not GradeFile.objects.filter(job=job).exists():
        options = ExportOptions(**asked | {"headings": dict(asked["headings"])})
        write_grades(plan_export(viewer_of(job), options), job)


def exports_by(viewer: Enrolment) -> QuerySet[Job]:
    """The newest first. A file holds the students whom its maker could see, so it is for them alone."""
    return Job.objects.filter(kind=EXPORT, owner=viewer.user_id, payload__viewer=viewer.pk).order_by("-started_at")


def file_of(job: Job) -> GradeFile:
    if job.status != Job.Status.DONE:
        raise Conflict(job.message or "This export is not finished yet.")
    return GradeFile.objects.get(job=job)


@sweep.every(600)
def forget_old_exports() -> None:
    Job.objects.filter(kind__in=[EXPORT, SCORE], started_at__lt=timezone.now() - KEPT_FOR).delete()
