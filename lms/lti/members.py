"""Giving a platform's people accounts and places in a course.

An identity gets an account with no email and a random username, so what a platform says about an address can neither
open a local account nor lie in wait for one. Such a claim only suggests a match, which `lms.lti.matches` settles.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from accounts.models import NO_PASSWORD, User
from courses import people
from courses.identity import Match
from courses.locks import lock_course
from courses.models import Enrolment, Role, Trust
from courses.rosters.person import Person
from lms.lti.claims import Someone
from lms.models import CourseLink, Identity, Member, Platform
from ui.errors import Refusal

RANKS: list[str] = [Role.STUDENT, Role.TA, Role.INSTRUCTOR]
KEYS = ("student_id", "email")


def identities_for(platform: Platform, named: Sequence[Someone]) -> dict[str, Identity]:
    """By subject. Call it in a transaction."""
    wanted = {person.subject: person for person in named}
    known = platform.identities.select_related("user").filter(subject__in=wanted)
    if len(found := {identity.subject: identity for identity in known}) == len(wanted):
        return found
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    found = {identity.subject: identity for identity in known.all()}
    new = [person for subject, person in wanted.items() if subject not in found]
    users = User.objects.bulk_create(
        User(username=f"lti-{secrets.token_hex(8)}", name=person.label, password=NO_PASSWORD) for person in new
    )
    made = Identity.objects.bulk_create(
        Identity(platform=platform, subject=person.subject, user=user) for person, user in zip(new, users, strict=True)
    )
    return found | {identity.subject: identity for identity in made}


class _Seats:
    """A course's enrolments, by account and by what a platform might call their holders."""

    def __init__(self, link: CourseLink, only_for: Member | None = None) -> None:
        everyone = link.course.enrolments.filter(is_preview=False)
        if only_for:
            alike = [Q(**{f"{field}__iexact": value}) for field, value in self.keys(only_for)]
            everyone = everyone.filter(Q(Q(user=only_for.identity.user_id), *alike, _connector=Q.OR))
        members = Member.objects.filter(link__platform=link.platform_id, enrolment__in=everyone)
        tied = set(members.values_list("enrolment", flat=True))
        self.by_user = {seat.user_id: seat for seat in everyone}
        self.taken = {key for seat in everyone for key in self.keys(seat)}
        self.free = {key: seat for seat in everyone if seat.pk not in tied for key in self.keys(seat)}

    @staticmethod
    def keys(holder: Enrolment | Member) -> list[tuple[str, str]]:
        return [(field, value.lower()) for field in KEYS if (value := getattr(holder, field))]

    def match(self, member: Member) -> Enrolment | None:
        found = (self.free.get(key) for key in self.keys(member))
        return next((seat for seat in found if seat and not seat.is_staff), None)

    def new(self, member: Member, given_name: str = "", family_name: str = "") -> Enrolment:
        """Unsaved. An email or id that someone in the course has already is left off."""
        own = {field: getattr(member, field) for field, value in self.keys(member) if (field, value) not in self.taken}
        self.taken.update(self.keys(member))
        person = Person(name=member.name, given_name=given_name, family_name=family_name, **own)
        return people.new_enrolment(member.link.course, person, Match(member.identity.user, Trust.TRUSTED), member.role)


@transaction.atomic
def take_in(link: CourseLink, named: Sequence[Someone]) -> tuple[list[Member], list[int]]:
    """The members that these people are, and the ids of new students' enrolments. One with a match gets none yet."""
    lock_course(link.course)
    identities = identities_for(link.platform, named)
    ours = link.members.select_related("enrolment", "match", "identity__user")
    if len(named) == 1:
        ours = ours.filter(identity__in=identities.values())
    members = {member.identity_id: member for member in ours}
    seats, new, seated = None, [], []
    for person in named:
        identity, role = identities[person.subject], person.role or Role.STUDENT
        if member := members.get(identity.pk):
            _follow(member, role)
            _learn(member, person)
            continue
        member = members[identity.pk] = Member(
            link=link, identity=identity, role=role, name=person.label, email=person.email, student_id=person.student_id
        )
        new.append(member)
        seats = seats or _Seats(link, member if len(named) == 1 else None)
        if seat := seats.by_user.get(identity.user_id):
            attach(member, seat)
        elif role == Role.STUDENT and (match := seats.match(member)):
            member.match = match
        else:
            member.enrolment = seats.new(member, person.given_name, person.family_name)
            seated.append(member.enrolment)
    Enrolment.objects.bulk_create(seated)
    Member.objects.bulk_create(new)
    students = [seat.pk for seat in seated if not seat.is_staff]
    return [members[identities[person.subject].pk] for person in named], students


@transaction.atomic
def give_own_seat(member: Member) -> Enrolment:
    lock_course(member.link.course)
    member.refresh_from_db()
    if member.enrolment is None:
        seats = _Seats(member.link, member)
        member.enrolment = seats.by_user.get(member.identity.user_id) or seats.new(member)
        member.enrolment.save()
        member.save()
    return member.enrolment


def attach(member: Member, seat: Enrolment) -> None:
    """Tie a member to the place that their own account has. The platform may raise their role, and never lowers it."""
    member.enrolment, member.match = seat, None
    if RANKS.index(member.role) > RANKS.index(seat.role):
        people.change_person(seat, role=member.role)


def news_of(member: Member, person: Someone) -> dict[str, str]:
    """A platform may leave out of its roster, or withhold at first, an address or id that it gives later."""
    return {field: value for field in KEYS if (value := getattr(person, field)) and not getattr(member, field)}


def _learn(member: Member, person: Someone) -> None:
    if not (news := news_of(member, person)):
        return
    for field, value in news.items():
        setattr(member, field, value)
    if member.role == Role.STUDENT and member.identity.made_account and member.match is None:
        seats = _Seats(member.link, member)
        member.match = seats.match(member)
        for field, value in news.items():
            if member.match is None and (field, value.lower()) not in seats.taken:
                Enrolment.objects.filter(pk=member.enrolment_id or 0, **{field: ""}).update(**{field: value})
    member.save()


def _follow(member: Member, role: str) -> None:
    """Only a change on the platform changes a role here, so a role given here stands."""
    if member.role == role and not member.has_left:
        return
    if seat := member.enrolment:
        if member.has_left:
            people.restore(seat)
        if member.role != role:
            with suppress(Refusal):  # The course's only instructor stays one.
                people.change_person(seat, role=role)
    member.role, member.has_left = role, False
    member.save(update_fields=["role", "has_left"])
