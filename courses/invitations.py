"""Letting people in: by mail, or by a sheet of links to print. `courses.identity` says who may have which link."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.links import absolute, issue_links, mail_link
from accounts.models import User
from courses.identity import BATCH, UNCLAIMED, in_the_gift_of
from courses.models import Enrolment, Enrolments, Section, Trust
from tables.writing import write_csv
from ui import jobs, mail
from ui.batching import batched
from ui.errors import Refusal
from ui.models import Job
from ui.plain_text import one_line

INVITE = "courses.invite"
MAILS_A_UNIT = 20
JOINING_LINKS_LAST = timedelta(days=14)
WHAT_NOW = "Tell the site's administrator and then invite again, or make a sheet of links."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Slip:
    """What to hand one person. A link that they do not need, or that this instructor may not hold, is empty."""

    enrolment: Enrolment
    password_link: str
    joining_link: str

    @property
    def login(self) -> str:
        """Told only with a password link: another account's name is not this instructor's to know."""
        return self.enrolment.user.username if self.password_link else ""


def site_url(request: HttpRequest) -> str:
    return absolute("/", request).rstrip("/")


def waiting(people: Enrolments) -> Enrolments:
    """Those who have never signed in, or whom the course has not admitted yet."""
    return people.active().filter(Q(user__in=User.objects.filter(UNCLAIMED)) | ~Q(pk__in=people.admitted()))


def invitees(
    instructor: Enrolment, *, enrolment: Enrolment | None = None, section: Section | None = None, again: bool = False
) -> Enrolments:
    """One person, or else everyone who is waiting. Unless `again`, those who were invited before are left alone."""
    people = instructor.course.enrolments.active()
    if enrolment:
        return people.filter(pk=enrolment.pk)
    people = waiting(people.filter(sections=section) if section else people)
    return people if again else people.filter(invited_at=None)


@transaction.atomic
def print_links(instructor: Enrolment, people: Enrolments, base_url: str) -> list[Slip]:
    """New password links, which replace these people's earlier ones."""
    chosen = list(people.select_related("user").order_by("sort_name"))
    if not chosen:
        raise Refusal("Nobody is waiting for a link. To replace lost links, include those who were invited before.")
    paths = issue_links(list(in_the_gift_of(instructor).filter(pk__in=people.values("user"))), instructor.user)
    slips = [
        Slip(
            person, base_url + paths[person.user_id] if person.user_id in paths else "", _joining_link(person, base_url)
        )
        for person in chosen
    ]
    for batch in batched([slip.enrolment.pk for slip in slips if slip.password_link or slip.joining_link], BATCH):
        Enrolment.objects.filter(pk__in=batch).update(invited_at=timezone.now())
    return slips


def for_mail_merge(slips: Iterable[Slip]) -> bytes:
    header = ("Name", "Email", "Student ID", "Sign in as", "Password link", "Joining link")
    rows = [
        (who.name, who.email, who.student_id, slip.login, slip.password_link, slip.joining_link)
        for slip in slips
        for who in [slip.enrolment]
    ]
    return write_csv([header, *rows], for_spreadsheet=True)


def send_invitations(instructor: Enrolment, people: Enrolments, base_url: str) -> Job:
    if not mail.can_send():
        raise Refusal("This site has no mail server. Print a sheet of links instead.")
    ids = list(people.values_list("pk", flat=True))
    if not ids:
        raise Refusal("Nobody is waiting for an invitation. To remind people, include those who were invited before.")
    return jobs.start(
        INVITE,
        title="Sending invitations",
        units=batched(ids, MAILS_A_UNIT),
        owner=instructor.user,
        payload={"base_url": base_url},
        next_url=reverse("courses:people", args=[instructor.course_id]),
    )


@jobs.step(INVITE)
def _send_some(job: Job, enrolment_ids: list[int]) -> str | None:
    unsent = Enrolment.objects.active().filter(pk__in=enrolment_ids).exclude(invited_at__gte=job.started_at)
    unreachable = []
    for enrolment in unsent.select_related("user", "course"):
        try:
            was_sent = _send(enrolment, job.payload["base_url"])
        except OSError as error:
            if not (fault := mail.fault_in_settings(error)):
                raise
            log.exception("%s", fault)
            raise Refusal(f"{fault} {WHAT_NOW}") from error
        if was_sent:
            Enrolment.objects.filter(pk=enrolment.pk).update(invited_at=timezone.now())
        else:
            unreachable.append(enrolment.name)
    return f"No address that takes mail, so print their links: {', '.join(unreachable)}." if unreachable else None


def _send(enrolment: Enrolment, base_url: str) -> bool:
    """A password link goes only to the account's own address, and a joining link only to the roster's."""
    user, course = enrolment.user, one_line(str(enrolment.course))
    sends_password_link = (
        bool(user.email) and enrolment.email in ("", user.email) and user.is_active and not user.is_claimed
    )
    was_sent = sends_password_link and mail_link(user, course, base_url)
    if enrolment.email and (enrolment.trust == Trust.NEEDS_LINK or user.is_claimed):
        link = _joining_link(enrolment, base_url) or base_url + reverse("courses:course", args=[enrolment.course_id])
        body = (
            f"You have been added to {course} on Nestmark. Open this link and sign in:\n\n{link}\n\n"
            "If you do not know your password, the sign-in page lets you reset it.\n"
        )
        return mail.send(f"You are in {course}", body, enrolment.email)
    return was_sent


def _joining_link(enrolment: Enrolment, base_url: str) -> str:
    if enrolment.trust == Trust.TRUSTED:
        return ""
    return base_url + reverse("courses:join", args=[signing.dumps(enrolment.pk, salt=INVITE)])


def invitation_for(user: User, code: str) -> Enrolment:
    try:
        enrolment_id = signing.loads(code, salt=INVITE, max_age=JOINING_LINKS_LAST)
    except signing.BadSignature:
        raise Refusal("This joining link is mistyped or has expired. Ask your instructor for a new one.") from None
    enrolment = Enrolment.objects.active().filter(pk=enrolment_id, user=user).select_related("course").first()
    if enrolment is None:
        raise Refusal("This joining link is for another account. Sign in to that one, or ask your instructor.")
    return enrolment


def join_course(user: User, code: str) -> Enrolment:
    """Whoever holds both the account and the course's link is the person whom the course meant."""
    enrolment = invitation_for(user, code)
    enrolment.trust = Trust.TRUSTED
    enrolment.save(update_fields=["trust"])
    return enrolment
