"""Making one person of a platform's user and a roster's entry: by their own sign-in, or on an instructor's word."""

from collections import Counter

from django.db import transaction
from django.db.models import F, OuterRef, ProtectedError, Q, QuerySet, Subquery

from accounts.models import User
from courses.locks import lock_course
from courses.models import Course, Enrolment, Role, Trust
from grading.models import Question
from lms.lti.launches import Arrival
from lms.lti.members import attach, give_own_seat
from lms.models import Identity, Member
from ui.errors import Refusal

ROSTER_FIELDS = (
    "name", "given_name", "family_name", "sort_name", "username", "email", "student_id", "platform_id", "dropped_at",
)  # fmt: skip


def open_matches(course: Course) -> QuerySet[Member]:
    members = Member.objects.filter(link__course=course, has_left=False).exclude(match=None)
    return members.select_related("match__user", "enrolment", "identity__user", "link__course").order_by("name", "id")


def can_connect(arrival: Arrival, user: User) -> bool:
    return not arrival.platform.identities.filter(user=user).exists()


@transaction.atomic
def connect_account(arrival: Arrival, user: User) -> None:
    """Someone who holds both the launch and the account is that account's owner."""
    identity = arrival.identity()
    if not can_connect(arrival, user):
        raise Refusal(f"The account {user.display_name} belongs to another user of {arrival.platform}.")
    if identity is None:
        arrival.platform.identities.create(subject=arrival.message.subject, user=user, made_account=False)
        return
    if not identity.made_account or identity.user.can_teach:
        raise Refusal("You have an account here already. Ask your instructor to match it with the course's roster.")
    for seat in Enrolment.objects.filter(user=identity.user, is_preview=False).select_related("course"):
        lock_course(seat.course)
        if other := seat.course.enrolments.filter(user=user, is_preview=False).first():
            _require_admitted(other)
            _merge(seat, other, user)
        else:
            Enrolment.objects.filter(pk=seat.pk).update(user=user)
    Identity.objects.filter(pk=identity.pk).update(user=user, made_account=False)
    for member in identity.members.exclude(match=None).filter(match__user=user).select_related("match"):
        assert member.match is not None
        _require_admitted(member.match)
        attach(member, member.match)
        member.save()


@transaction.atomic
def confirm_match(member: Member) -> None:
    """The roster's place passes to the platform's user. The roster's account, which other courses may use, does not."""
    lock_course(member.link.course)
    member.refresh_from_db()
    listed = member.match
    if listed is None:
        return
    if listed.is_staff or listed.platform_members.filter(link__platform=member.link.platform_id).exists():
        raise Refusal(f"{listed.name} is on the staff, or is another user of {member.link.platform} already.")
    user = member.identity.user
    own = listed.course.enrolments.filter(user=user, is_preview=False).exclude(pk=listed.pk).first()
    member.enrolment, member.match = _merge(own, listed, user), None
    member.save()


@transaction.atomic
def confirm_unused_matches(course: Course) -> tuple[int, list[str]]:
    """Confirm each match that nobody else claims and whose account is unused. Gives their number, and any refusals."""
    lock_course(course)
    matches = list(open_matches(course))
    claims = Counter(member.match_id for member in matches)
    tied = set(Member.objects.filter(enrolment__course=course).values_list("enrolment", flat=True))
    seated = set(course.enrolments.values_list("user", flat=True))
    plain, done, refusals = [], 0, []
    for member in matches:
        listed = member.match
        if listed is None or listed.user.is_claimed or claims[listed.pk] > 1:
            continue
        done += 1
        if not (listed.is_staff or listed.pk in tied or member.identity.user_id in seated):
            seated.add(member.identity.user_id)
            plain.append(member.pk)
            continue
        try:
            confirm_match(member)
        except Refusal as refusal:
            refusals.append(str(refusal))
    # With no second place to join, a whole class takes two statements.
    members = Member.objects.filter(pk__in=plain)
    new_holder = Member.objects.filter(match=OuterRef("pk")).exclude(has_left=True).values("identity__user")[:1]
    Enrolment.objects.filter(pk__in=members.values("match")).update(user=Subquery(new_holder), trust=Trust.TRUSTED)
    members.update(enrolment=F("match"), match=None)
    return done - len(refusals), refusals


@transaction.atomic
def reject_match(member: Member) -> None:
    give_own_seat(member)
    member.match = None
    member.save(update_fields=["match"])


def _require_admitted(seat: Enrolment) -> None:
    if not Enrolment.objects.admitted().filter(pk=seat.pk).exists():
        raise Refusal(f"{seat.course.code} has not admitted that account yet. Ask your instructor for a joining link.")


def _has_work(seat: Enrolment) -> bool:
    worked = Question.objects.filter(Q(turn__gt=0) | Q(drafts__isnull=False), enrolment=seat)
    return worked.exists() or seat.exam_starts.exists()


def _merge(own: Enrolment | None, listed: Enrolment, user: User) -> Enrolment:
    """One place for `user`, with the roster's details and whichever place's work there is."""
    kept = listed
    if own is not None:
        if _has_work(own) and _has_work(listed):
            raise Refusal(f"{listed.name} has worked in both places, which cannot be joined. Drop one of them.")
        kept, spare = (own, listed) if _has_work(own) else (listed, own)
        for field in ROSTER_FIELDS:
            setattr(kept, field, getattr(listed, field) or getattr(own, field))
        kept.extra_time_percent = max(own.extra_time_percent, listed.extra_time_percent)
        kept.role = own.role if listed.role == Role.STUDENT else listed.role
        kept.sections.add(*spare.sections.all())
        spare.extensions.exclude(assignment__in=kept.extensions.values("assignment")).update(enrolment=kept)
        spare.excusals.exclude(assignment__in=kept.excusals.values("assignment")).update(enrolment=kept)
        Member.objects.filter(enrolment=spare).update(enrolment=kept)
        Member.objects.filter(match=listed, enrolment=kept).update(match=None)
        try:
            Question.objects.filter(enrolment=spare).delete()
            spare.delete()
        except ProtectedError:
            raise Refusal(f"{listed.name} has a record in both places, which cannot be joined.") from None
    kept.user, kept.trust = user, Trust.TRUSTED
    kept.save()
    return kept
