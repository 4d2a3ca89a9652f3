"""Finding the account of someone whom an instructor names, without giving anyone a way into another's account.

An instructor can make an account under any name and, with a printed link, sign in to it. So an account that another
instructor's roster made is that instructor's word alone. This course admits it when the word has been tested (the
person followed a mailed link, or signed in at the university), or when they open this course's own joining link.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import slugify

from accounts.models import NO_PASSWORD, OneTimeLink, User
from courses.models import Course, Enrolment, Role, RosterAccount, Trust
from courses.rosters.person import Person
from ui.batching import batched
from ui.errors import Refusal

BATCH = 5000
UNCLAIMED = Q(last_login=None, password__startswith=NO_PASSWORD)
WITHOUT_RIGHTS = {"is_active": True, "is_superuser": False, "can_teach": False}


@dataclass(frozen=True, slots=True)
class Match:
    """A person's account. One that has to be made has no `pk` yet."""

    user: User
    trust: str


def find_accounts(course: Course, people: Sequence[Person]) -> list[Match]:
    """Each person's account, found by email or else by username. It changes nothing."""
    logins = [_login(course, person) for person in people]
    by_email: dict[str, User] = {}
    by_login: dict[str, User] = {}
    for batch in batched([person.email for person in people if person.email], BATCH):
        by_email |= {user.email: user for user in User.objects.filter(email__in=batch)}
    for batch in batched(logins, BATCH):
        by_login |= {user.username: user for user in User.objects.filter(username__in=batch)}
    outsiders_word = _made_by_outsiders(course, list({user.pk for user in (*by_email.values(), *by_login.values())}))

    matches = []
    for person, login in zip(people, logins, strict=True):
        by_address, named = by_email.get(person.email), by_login.get(login)
        if by_address and named and by_address != named and person.username:
            raise Refusal(
                f"{person.place}: the email and the username belong to two different accounts. "
                "Leave one of them out, or ask the site's administrator."
            )
        user = by_address or named
        if user is None:
            user = User(username=login, email=person.email, name=person.name, password=NO_PASSWORD)
            matches.append(Match(user, Trust.TRUSTED))
        else:
            matches.append(Match(user, _trust(person, user, outsiders_word.get(user.pk))))
    return matches


def _login(course: Course, person: Person) -> str:
    # Student ids are not unique across a site, so an account that has nothing else is named for its course too.
    return (person.username or person.email or f"{slugify(course.code)}-{person.student_id}").lower()


def _made_by_outsiders(course: Course, user_ids: list[int]) -> dict[int, bool]:
    """Of these accounts, those that other instructors made, and whether they gave each an address."""
    instructors = course.enrolments.active().filter(role=Role.INSTRUCTOR).values("user")
    theirs = RosterAccount.objects.exclude(made_by__in=instructors).exclude(made_by__is_superuser=True)
    return {
        user_id: gave_address
        for batch in batched(user_ids, BATCH)
        for user_id, gave_address in theirs.filter(user__in=batch).values_list("user", "with_address")
    }


def _trust(person: Person, user: User, outsider_gave_address: bool | None) -> str:
    same_address = bool(person.email) and person.email == user.email
    if person.email and user.email and not same_address:
        return Trust.NEEDS_LINK
    if outsider_gave_address is None:
        return Trust.TRUSTED
    # A mailed link proves the address, but not that the username which the outsider put beside it is its owner's.
    return Trust.UNLESS_PRINTED if same_address or not outsider_gave_address else Trust.NEEDS_LINK


def make_accounts(course: Course, by: User, matches: Sequence[Match]) -> None:
    """Save those of the accounts that are new, and note on whose word each was made."""
    made = User.objects.bulk_create([match.user for match in matches if match.user.pk is None], batch_size=BATCH)
    RosterAccount.objects.bulk_create(
        [RosterAccount(user_id=user.pk, course=course, made_by=by, with_address=bool(user.email)) for user in made],
        batch_size=BATCH,
    )


def correct_addresses(course: Course, addresses: dict[int, str]) -> None:
    """Give new addresses, by user id, to accounts that this course made, that are unused and that are in no other."""
    elsewhere = Enrolment.objects.filter(user=OuterRef("pk")).exclude(course=course)
    ours = User.objects.filter(UNCLAIMED, ~Exists(elsewhere), roster_account__course=course, **WITHOUT_RIGHTS)
    for batch in batched([user_id for user_id, address in addresses.items() if address], BATCH):
        wanted = [addresses[user_id] for user_id in batch]
        holders = User.objects.filter(Q(email__in=wanted) | Q(username__in=wanted)).values_list("email", "username")
        taken = {name for names in holders for name in names}
        users = [user for user in ours.filter(pk__in=batch) if addresses[user.pk] not in taken]
        for user in users:
            user.username = addresses[user.pk] if user.username == user.email else user.username
            user.email = addresses[user.pk]
        User.objects.bulk_create(
            users, update_conflicts=True, unique_fields=["id"], update_fields=["username", "email"]
        )
        # A link that went to the old address must not prove the new one.
        OneTimeLink.objects.filter(user__in=users).delete()
        RosterAccount.objects.filter(user__in=users).update(with_address=True)
        course.enrolments.filter(user__in=users).update(invited_at=None)


def in_the_gift_of(instructor: Enrolment) -> QuerySet[User]:
    """The accounts for which an instructor may hold a password link: unused ones, that only their own courses trust."""
    taught = Enrolment.objects.active().filter(user=instructor.user_id, role=Role.INSTRUCTOR).values("course")
    trusted_elsewhere = Enrolment.objects.filter(trust=Trust.TRUSTED).exclude(course__in=taught)
    return (
        User.objects.filter(
            Q(roster_account__course=instructor.course_id) | Q(roster_account__made_by=instructor.user_id)
        )
        .filter(UNCLAIMED, **WITHOUT_RIGHTS)
        .exclude(Exists(trusted_elsewhere.filter(user=OuterRef("pk"))))
    )
