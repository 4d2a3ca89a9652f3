"""Erasing a person: the one deletion of submissions and marks."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from courses.allocation import practice_scope
from courses.models import Allocation, Enrolment, Role, RosterUpload
from grading.models import GradeFile, InsightReport, Question, Submission
from lms.models import Identity, Launch, Member
from nestmark.personal_data.mentions import Mentions, spellings
from question_bank.models import Deck, StoredVariant
from ui.errors import Conflict, Refusal
from ui.models import Job


@dataclass(frozen=True)
class Erased:
    rows: int
    other_accounts: list[str]
    """Usernames that a learning platform made for someone with the same address or student id."""
    rewritten: int
    """Other records, out of which their name, address or ids were taken."""
    still_named_in: list[str]
    has_namesake: bool

    def __str__(self) -> str:
        said = [
            f"The account is erased, with {self.rows:,} records in all.",
            self.rewritten and f"Their name or ids were taken out of {self.rewritten:,} more.",
            self.still_named_in and f"They are still named in {'; '.join(self.still_named_in)}.",
            self.has_namesake and "Someone else in their courses has the same name or id, which was therefore left.",
            self.other_accounts and f"These accounts may be theirs too: {', '.join(self.other_accounts)}.",
        ]
        return " ".join(sentence for sentence in said if isinstance(sentence, str))


def check_erasable(user: User) -> None:
    if user.is_superuser:
        raise Refusal("This is an administrator's account. Take that role away first.")
    if teaching := Enrolment.objects.active().filter(user=user, role=Role.INSTRUCTOR).first():
        raise Refusal(f"This person teaches {teaching.course}. Drop them from it first.")


def submissions_of(user: User) -> int:
    return Submission.objects.filter(question__enrolment__user=user).count()


def erase_person(user: User, confirmation: str) -> Erased:
    """`confirmation` is the account's username, typed again."""
    check_erasable(user)
    if confirmation.strip().lower() != user.username:
        raise Refusal(f"Nothing was erased. To confirm, give the account's username: {user.username}")
    with transaction.atomic():
        rows, other_accounts, mentions = _delete(user)
        rewritten = mentions.rewrite()
    # This reads every answer in their courses, so it holds no lock.
    return Erased(rows, other_accounts, rewritten, mentions.left(), mentions.is_shared)


def _delete(user: User) -> tuple[int, list[str], Mentions]:
    # Work that is being written now is waited for, and none can be added until this is over.
    enrolments = list(Enrolment.objects.filter(user=user).select_for_update())
    questions = Question.objects.filter(enrolment__in=enrolments)
    list(questions.select_for_update().values_list("pk"))
    courses = [enrolment.course_id for enrolment in enrolments]
    jobs = Job.objects.filter(owner__in=Enrolment.objects.filter(course__in=courses).values("user"))
    if running := jobs.filter(status=Job.Status.RUNNING).exclude(owner=user).first():
        raise Conflict(f"“{running.title}” is running, and may be using their work. Try again when it has finished.")

    members = Member.objects.filter(Q(identity__user=user) | Q(enrolment__in=enrolments) | Q(match__in=enrolments))
    others = members.exclude(identity__user=user).values_list("identity__user__username", flat=True)
    other_accounts = sorted(set(others))
    records: list[Any] = [user, *enrolments, *members]
    known_by = {
        field: {text.lower() for record in records if (text := getattr(record, field, ""))}
        for field in ("username", "email", "student_id", "platform_id")
    }
    _take_off_rosters(courses, known_by)
    # The place that a platform made for their second account is no namesake's.
    classmates = Enrolment.objects.filter(course__in=courses).exclude(
        user__username__in=[user.username, *other_accounts]
    )
    theirs, other_peoples = (set[str]().union(*map(spellings, people)) for people in (records, classmates))

    deleted = 0
    for rows in (
        _sessions(user),
        _launches(user),
        members,
        Job.objects.filter(owner=user),
        Job.objects.filter(pk__in=GradeFile.objects.filter(viewer__course__in=courses).values("job")),
        InsightReport.objects.filter(assignment__course__in=courses),
        questions,
        Allocation.objects.filter(enrolment__in=enrolments),
        _variants(enrolments),
        Deck.objects.filter(scope__in=[practice_scope(enrolment.pk) for enrolment in enrolments]),
        Enrolment.objects.filter(user=user),
        User.objects.filter(pk=user.pk),
    ):
        deleted += rows.delete()[0]
    return deleted, other_accounts, Mentions(theirs, other_peoples, courses)


def _sessions(user: User) -> QuerySet[Session]:
    own = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    return Session.objects.filter(pk__in=own)


def _launches(user: User) -> QuerySet[Launch]:
    """A launch that was never finished still holds the platform's claims about its person."""
    subjects = set(Identity.objects.filter(user=user).values_list("platform", "subject"))
    own = [
        pk
        for pk, platform, claims in Launch.objects.values_list("pk", "platform", "claims")
        if claims
        and (
            (platform, claims.get("sub")) in subjects or (user.email and str(claims.get("email")).lower() == user.email)
        )
    ]
    return Launch.objects.filter(pk__in=own)


def _variants(enrolments: list[Enrolment]) -> QuerySet[StoredVariant]:
    """By holder and not by allocation, which an unpublished assignment no longer has."""
    theirs = Q(pk__in=[])
    for enrolment in enrolments:
        theirs |= Q(scope=practice_scope(enrolment.pk))
        theirs |= Q(scope__endswith=f":{enrolment.course_id}", holder__endswith=f":{enrolment.pk}")
    return StoredVariant.objects.filter(theirs).only("pk")


def _take_off_rosters(courses: list[int], known_by: dict[str, set[str]]) -> None:
    """A login is theirs in any course; an id, which another institution may reuse, only in their own."""
    for upload in RosterUpload.objects.select_for_update():
        fields = ["username", "email", *(["student_id", "platform_id"] if upload.course_id in courses else [])]
        kept = [row for row in upload.people if not any(row[field].lower() in known_by[field] for field in fields)]
        if len(kept) < len(upload.people):
            RosterUpload.objects.filter(pk=upload.pk).update(people=kept)
