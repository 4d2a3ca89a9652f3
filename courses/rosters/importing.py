"""Enrolling a roster's people: all of them or none, and the same however often it is repeated."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from courses.identity import BATCH, correct_addresses, make_accounts
from courses.listing import sort_name
from courses.locks import lock_course
from courses.models import Course, Enrolment, RosterUpload, Section
from courses.people import new_enrolment
from courses.publishing import catch_up
from courses.rosters.person import Person
from courses.rosters.plan import UPDATED, Change, Plan, plan_import
from ui import jobs
from ui.batching import batched
from ui.errors import Conflict, Refusal
from ui.models import Job

IMPORT = "courses.import_roster"
MOST_IN_A_REQUEST = 1000
UPLOADS_ARE_KEPT = timedelta(days=1)


def import_roster(course: Course, by: User, people: Sequence[Person], *, drop_missing: bool = False) -> Plan:
    try:
        with transaction.atomic():
            lock_course(course)
            plan = plan_import(course, people)
            make_accounts(course, by, [addition.match for addition in plan.added])
            added = Enrolment.objects.bulk_create(
                [new_enrolment(course, addition.person, addition.match) for addition in plan.added], batch_size=BATCH
            )
            returning = [change.enrolment for change in plan.changed if change.enrolment.dropped_at]
            _update(plan.changed)
            correct_addresses(course, {c.enrolment.user_id: c.values.get("email", "") for c in plan.changed})
            places = {
                e.pk: addition.sections for e, addition in zip(added, plan.added, strict=True) if addition.sections
            }
            _place(course, places | {c.enrolment.pk: c.sections for c in plan.changed if c.sections is not None})
            for batch in batched([enrolment.pk for enrolment in plan.missing] if drop_missing else [], BATCH):
                course.enrolments.filter(pk__in=batch).update(dropped_at=timezone.now())
            catch_up(course, by, [enrolment.pk for enrolment in (*added, *returning)])
    except IntegrityError:
        raise Conflict("Some of these accounts were being made elsewhere. Nothing was imported: try again.") from None
    return plan


def _update(changes: Sequence[Change]) -> None:
    for change in changes:
        enrolment = change.enrolment
        for name, value in change.values.items():
            setattr(enrolment, name, value)
        enrolment.sort_name = sort_name(enrolment.name, enrolment.family_name)
        enrolment.dropped_at = None
    # An upsert: bulk_update writes a CASE over the whole batch for each field, which is many times slower.
    Enrolment.objects.bulk_create(
        [change.enrolment for change in changes],
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*UPDATED, "given_name", "family_name", "sort_name", "dropped_at"],
    )


def _place(course: Course, places: dict[int, list[str]]) -> None:
    names = {name for sections in places.values() for name in sections}
    Section.objects.bulk_create([Section(course=course, name=name) for name in names], ignore_conflicts=True)
    ids = dict(course.sections.values_list("name", "pk"))
    place = Enrolment.sections.through
    for batch in batched(list(places), BATCH):
        place.objects.filter(enrolment__in=batch).delete()
    place.objects.bulk_create(
        [place(enrolment_id=pk, section_id=ids[name]) for pk, sections in places.items() for name in sections],
        batch_size=BATCH,
    )


def hold_for_preview(course: Course, people: Sequence[Person]) -> RosterUpload:
    return RosterUpload.objects.create(course=course, people=[asdict(person) for person in people])


def people_in(upload: RosterUpload) -> list[Person]:
    return [Person(**person) for person in upload.people]


def start_import(upload: RosterUpload, by: User, *, drop_missing: bool) -> Job:
    """Have a worker import a long roster. It is one unit, since it is all or nothing."""
    return jobs.start(
        IMPORT,
        title=f"Importing {len(upload.people):,} people",
        units=[upload.pk],
        owner=by,
        payload={"drop_missing": drop_missing},
        next_url=reverse("courses:people", args=[upload.course_id]),
    )


@jobs.step(IMPORT)
def _import_unit(job: Job, upload_id: int) -> None:
    upload, drop_missing = RosterUpload.objects.filter(pk=upload_id).first(), job.payload["drop_missing"]
    if upload is None or job.owner is None:
        raise Refusal("This roster is no longer held, so nothing was imported. Upload it again.")
    plan = import_roster(upload.course, job.owner, people_in(upload), drop_missing=drop_missing)
    Job.objects.filter(pk=job.pk).update(message=f"The roster is imported: {plan.summary(drop_missing)}.")


def forget_old_uploads() -> None:
    RosterUpload.objects.filter(created_at__lt=timezone.now() - UPLOADS_ARE_KEPT).delete()
