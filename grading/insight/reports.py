"""Stored findings: which a member of staff may see, whether they are current, and the job that works them out."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Count, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone

from courses.models import Assignment, Enrolment, State
from courses.permissions import visible_students
from grading.insight.findings import Findings
from grading.models import InsightReport, Question
from ui import jobs
from ui.models import Job

JOB = "grading.insight"
REST = timedelta(minutes=1)


def _digest(ids: Iterable[int]) -> str:
    return hashlib.blake2b(str(sorted(ids)).encode(), digest_size=16).hexdigest()


@dataclass
class Audience:
    """A member of staff, and the students whom they teach. Those who teach the same students share reports."""

    viewer: Enrolment

    @cached_property
    def key(self) -> str:
        is_limited = self.viewer.limited_to_sections and not self.viewer.is_instructor
        return _digest(self.viewer.sections.values_list("pk", flat=True)) if is_limited else ""

    @cached_property
    def class_list(self) -> list[int]:
        return list(visible_students(self.viewer).order_by("pk").values_list("pk", flat=True))

    @cached_property
    def assignments(self) -> list[Assignment]:
        return list(self.viewer.course.assignments.filter(state=State.PUBLISHED))

    @property
    def questions(self) -> QuerySet[Question]:
        return Question.objects.filter(enrolment__in=visible_students(self.viewer), allocation__isnull=False)

    def stamps(self, assignments: list[Assignment]) -> dict[int, str]:
        """By assignment, for those with any work. The tests' level depends on the number of assignments."""
        worked = self.questions.filter(assignment__in=assignments, turn__gt=0).values_list("assignment")
        totals = worked.annotate(Count("pk"), Sum("turn")).order_by()
        return {pk: f"{count} {turns} {len(self.assignments)}" for pk, count, turns in totals}

    def reports(self) -> QuerySet[InsightReport]:
        """One made for another list of students is never shown: it may tell of someone whom the viewer may not see."""
        return InsightReport.objects.filter(audience=self.key, class_list=_digest(self.class_list))


@dataclass(frozen=True)
class Insight:
    """`findings` has the assignments that have been worked out, and `job` is the viewer's, if it runs or has failed."""

    audience: Audience
    findings: dict[Assignment, Findings]
    made_at: datetime | None
    is_current: bool
    job: Job | None


def insight_for(viewer: Enrolment, assignment: Assignment | None = None, *, refresh: bool = False) -> Insight:
    """What is stored, at once. Workers are set on what is missing, has been out of date a while, or is asked for."""
    audience = Audience(viewer)
    assignments = [one for one in audience.assignments if assignment in (None, one)]
    stamps = audience.stamps(assignments)
    stored = {report.assignment_id: report for report in audience.reports().filter(assignment__in=list(stamps))}
    behind = [pk for pk, stamp in stamps.items() if pk not in stored or stored[pk].stamp != stamp]
    due = [pk for pk in behind if refresh or pk not in stored or stored[pk].made_at < timezone.now() - REST]
    return Insight(
        audience=audience,
        findings={
            one: Findings.model_validate_json(stored[one.pk].findings) for one in assignments if one.pk in stored
        },
        made_at=min((report.made_at for pk, report in stored.items() if pk in behind), default=None),
        is_current=not behind,
        job=_job_for(viewer, due, again=refresh) if behind else None,
    )


def _job_for(viewer: Enrolment, due: list[int], *, again: bool) -> Job | None:
    recent = (
        Job.objects.filter(kind=JOB, owner=viewer.user_id, payload__viewer=viewer.pk).order_by("-started_at").first()
    )
    if recent and recent.status == Job.Status.RUNNING:
        return recent
    if recent and recent.status == Job.Status.FAILED and not again and recent.started_at > timezone.now() - REST:
        return recent
    if not due:
        return None
    return jobs.start(
        JOB,
        title="Working out the class's insight",
        units=due,
        owner=viewer.user,
        payload={"viewer": viewer.pk},
        next_url=reverse("grading:insight", args=[viewer.course_id]),
    )


def work_out(viewer: Enrolment, assignment_id: int) -> None:
    """Store the assignment's findings, unless those stored are current."""
    from grading.insight.loading import load_work
    from grading.insight.statistics.analysis import analyse

    audience = Audience(viewer)
    assignments = [one for one in audience.assignments if one.pk == assignment_id]
    # The stamp is read before the work, so what arrives meanwhile leaves the report out of date.
    stamp, now = audience.stamps(assignments).get(assignment_id), timezone.now()
    if stamp is None or audience.reports().filter(assignment=assignment_id, stamp=stamp).exists():
        return
    places = {enrolment: place for place, enrolment in enumerate(audience.class_list)}
    findings = analyse(load_work(assignments[0], audience.questions, places), len(places), len(audience.assignments))
    InsightReport.objects.update_or_create(
        assignment_id=assignment_id,
        audience=audience.key,
        defaults={
            "class_list": _digest(places),
            "stamp": stamp,
            "findings": findings.model_dump_json(),
            "made_at": now,
        },
    )


@jobs.step(JOB)
def _work_out_unit(job: Job, assignment_id: int) -> None:
    if viewer := Enrolment.objects.staff().filter(pk=job.payload["viewer"]).first():
        work_out(viewer, assignment_id)
