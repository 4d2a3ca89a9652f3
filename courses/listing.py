"""Sorting, searching and describing the people of a course."""

import unicodedata

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q

from courses.models import Enrolment, Enrolments, Role


def sort_name(name: str, family_name: str = "") -> str:
    """Family name first where the roster tells which that is; without accents, so that Á files under A."""
    plain = unicodedata.normalize("NFKD", f"{family_name} {name}".strip())
    return "".join(letter for letter in plain if not unicodedata.combining(letter)).casefold()[:200]


def listed(
    people: Enrolments, *, text: str = "", role: str = "", section: int | None = None, dropped: bool = False
) -> Enrolments:
    """People for a list: staff first, then by family name, each with `admitted` and their sections."""
    people = matching(people.filter(dropped_at__isnull=not dropped), text)
    if role:
        people = people.filter(role=role)
    if section:
        people = people.filter(sections=section)
    return described(people).order_by(
        ExpressionWrapper(Q(role=Role.STUDENT), BooleanField()), "role", "sort_name", "pk"
    )


def described(people: Enrolments) -> Enrolments:
    admitted = Exists(Enrolment.objects.admitted().filter(pk=OuterRef("pk")))
    return people.annotate(admitted=admitted).select_related("user").prefetch_related("sections")


def status_of(person: Enrolment) -> str:
    """Of someone who was loaded through `described`."""
    if person.dropped_at:
        return "dropped"
    if person.user.is_claimed:
        return "active" if vars(person)["admitted"] else "needs a joining link"
    return "invited" if person.invited_at else "not invited"


def matching(people: Enrolments, text: str) -> Enrolments:
    """Those whose name, email, username or student id holds each word of the text."""
    for word in text.replace("\0", " ").split()[:8]:
        people = people.filter(
            Q(name__icontains=word)
            | Q(sort_name__contains=sort_name(word))
            | Q(email__icontains=word)
            | Q(username__icontains=word)
            | Q(student_id__icontains=word)
        )
    return people
