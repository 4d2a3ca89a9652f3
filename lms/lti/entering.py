"""From a verified launch to a person in a course."""

from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from courses.models import Assignment, Enrolment, Role
from courses.permissions import memberships
from courses.publishing import catch_up
from lms.lti import launches, rosters
from lms.lti.launches import Arrival
from lms.lti.linking import follow_link, note_services
from lms.lti.members import give_own_seat, identities_for, news_of, take_in
from lms.models import CourseLink, Member
from ui.errors import Refusal


@dataclass(frozen=True)
class Entry:
    enrolment: Enrolment
    assignment: Assignment | None
    lacks_assignment: bool


@transaction.atomic
def account_of(arrival: Arrival) -> User:
    user = identities_for(arrival.platform, [arrival.message])[arrival.message.subject].user
    if not user.is_active:
        raise Refusal("Your account here is switched off. Ask the site's administrator.")
    if arrival.message.role == Role.INSTRUCTOR and arrival.platform.makes_teachers and not user.can_teach:
        user.can_teach = True
        user.save(update_fields=["can_teach"])
    return user


def member_of(arrival: Arrival, link: CourseLink) -> Member:
    known = link.members.select_related("enrolment", "identity__user").filter(identity__subject=arrival.message.subject)
    member = known.first()
    if member is None or member.has_left or member.role != arrival.message.role or news_of(member, arrival.message):
        [member], students = take_in(link, [arrival.message])
        catch_up(link.course, member.identity.user, students)
    return member


def may_have_account(arrival: Arrival, link: CourseLink | None) -> bool:
    """Whether to ask before giving them a place: staff on their first visit, and a student whom the roster may list."""
    if arrival.message.role != Role.STUDENT or link is None:
        return arrival.identity() is None
    member = member_of(arrival, link)
    could_sign_in = member.match is not None and member.match.user.is_claimed and member.identity.made_account
    return member.enrolment is None or could_sign_in


def enter(arrival: Arrival, link: CourseLink) -> Entry:
    user, member = account_of(arrival), member_of(arrival, link)
    seat = member.enrolment or give_own_seat(member)
    enrolment = memberships(user).filter(pk=seat.pk).first()
    if enrolment is None:
        raise Refusal(f"{link.course.code} has dropped you, or has not admitted your account. Ask your instructor.")
    launches.spend(arrival)
    note_services(link, arrival.message)
    assignment = follow_link(link, arrival.message)
    if enrolment.is_instructor:
        rosters.sync_if_stale(link, user)
    names_work = bool(arrival.message.assignment or arrival.message.column_url)
    return Entry(enrolment, assignment, names_work and assignment is None)
