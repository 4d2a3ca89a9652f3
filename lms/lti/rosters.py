"""Names and Roles: bringing a course's people, and its gradebook columns, into line with the platform's."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from accounts.models import User
from courses import people
from courses.models import Role
from courses.publishing import catch_up
from lms.lti import services
from lms.lti.claims import LineItem, Roster, Someone
from lms.lti.deep_linking import RESOURCE_PREFIX
from lms.lti.linking import assignment_numbered
from lms.lti.members import take_in
from lms.models import CourseLink, Member
from tables.limits import DEFAULT_LIMITS
from ui import jobs
from ui.errors import Refusal
from ui.models import Job

SYNC = "lms.sync"
STALE_AFTER = timedelta(hours=1)
MEMBERS_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
COLUMNS_TYPE = "application/vnd.ims.lis.v2.lineitemcontainer+json"


def start_sync(link: CourseLink, user: User, *, drop: bool = False) -> Job:
    """Nobody is dropped unasked: Canvas stops listing a whole class when its term ends."""
    if not (link.members_url and link.platform.is_active):
        raise Refusal(f"{link.platform} does not share this course's roster. People join when they open a link.")
    link.job = jobs.start(
        SYNC,
        title=f"Reading the roster of {link.title}",
        units=[link.pk],
        owner=user,
        payload={"drop": drop},
        next_url=reverse("lms:course", args=[link.course_id]),
    )
    link.save(update_fields=["job"])
    return link.job


def sync_if_stale(link: CourseLink, user: User) -> None:
    if link.members_url and (link.job is None or link.job.started_at < timezone.now() - STALE_AFTER):
        start_sync(link, user)


@jobs.step(SYNC)
def _sync(job: Job, link_id: int) -> str | None:
    link = CourseLink.objects.select_related("platform", "course").filter(pk=link_id).first()
    if link is None or job.owner is None:
        return None
    began = timezone.now()
    listed = _read_roster(link)
    known = set(link.platform.identities.filter(subject__in=listed).values_list("subject", flat=True))
    # Staff are likely to have an account, which they connect on their first launch.
    joining = [person for person in listed.values() if person.role == Role.STUDENT or person.subject in known]
    with transaction.atomic():
        members, students = take_in(link, joining)
        catch_up(link.course, job.owner, students)
        absent = link.members.filter(has_left=False).exclude(enrolment__user=job.owner)
        absent = absent.exclude(enrolment__created_at__gte=began).select_related("enrolment__course")
        present = {member.pk for member in members}
        leavers = [member for member in absent if member.pk not in present]
        drops = job.payload["drop"] and any(person.role == Role.STUDENT for person in joining)
        for member in leavers if drops else []:
            _leave(member)
    fate = "dropped" if drops else "no longer listed there, and kept"
    summary = f"{len(listed)} listed: {len(students)} added{f', {len(leavers)} {fate}' if leavers else ''}."
    Job.objects.filter(pk=job.pk).update(message=summary)
    try:
        _find_columns(link)
    except Refusal as refusal:
        return f"{refusal} Each column is found when someone first opens its link."
    return None


def _read_roster(link: CourseLink) -> dict[str, Someone]:
    """Every page is read before anything changes, so a failure half way drops nobody."""
    listed: dict[str, Someone] = {}
    for page in services.pages(link.platform, services.MEMBERS_SCOPE, link.members_url, MEMBERS_TYPE):
        try:
            members = Roster.model_validate(page).members
        except ValidationError:
            raise Refusal(f"{link.platform} sent a roster that could not be read. Nothing was changed.") from None
        listed |= {each.subject: each for each in members if each.role and each.status in ("Active", "")}
        if len(listed) > DEFAULT_LIMITS.rows:
            raise Refusal(f"A roster may list at most {DEFAULT_LIMITS.rows:,} people.")
    return listed


def _leave(member: Member) -> None:
    seat = member.enrolment
    if seat and seat.dropped_at:
        return  # Dropped by hand, which coming back to the platform's course must not undo.
    with suppress(Refusal):  # The course's only instructor stays.
        if seat and not seat.platform_members.filter(has_left=False).exclude(pk=member.pk).exists():
            people.drop(seat)
        Member.objects.filter(pk=member.pk).update(has_left=True)


def _find_columns(link: CourseLink) -> None:
    """Columns that Deep Linking made, and whose links nobody has opened yet."""
    if not link.columns_url:
        return
    for page in services.pages(link.platform, services.COLUMNS_SCOPE, link.columns_url, COLUMNS_TYPE):
        try:
            items = TypeAdapter(list[LineItem]).validate_python(page)
        except ValidationError:
            raise Refusal(f"{link.platform} sent a list of columns that could not be read.") from None
        for item in (item for item in items if item.resource_id.startswith(RESOURCE_PREFIX)):
            assignment = assignment_numbered(link.course, item.resource_id.removeprefix(RESOURCE_PREFIX))
            if assignment and not link.columns.filter(assignment=assignment).exists():
                found = {"title": item.label or assignment.title, "assignment": assignment, "named_id": assignment.pk}
                link.columns.get_or_create(url=item.id, defaults=found)
