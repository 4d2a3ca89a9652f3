"""The demo's further assignments: two for its own students to try, and past homework for the simulated class."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from courses.assignment_items import add_items, make_pool
from courses.assignments import create_assignment
from courses.course_setup import add_section
from courses.extensions import excuse
from courses.models import Assignment, Course, Enrolment, Kind
from courses.people import change_person, enrol
from nestmark.demo.course import bundled_versions
from nestmark.demo.people import SIMULATED_STUDENTS, make_simulated_account
from question_bank.models import Bank, ItemVersion
from question_bank.store.banks import make_bank
from question_bank.store.editing import add_item

SIMULATED = "Simulated"
BANK = "Demo bank"
NOTE = "The work on this assignment is simulated, so that the staff pages have something to show."


@dataclass(frozen=True)
class Homework:
    title: str
    days_ago: int
    items: tuple[str, ...]
    pool: tuple[str, ...] = ()


HOMEWORK = (
    Homework(
        "the shared offset", 33, ("shared-offset-covariance", "errors-of-one-sign", "how-strong-is-the-clustering")
    ),
    Homework(
        "clustering",
        19,
        ("icc-and-design-effect", "demo-standard-error"),
        pool=("icc-from-params", "mean-offset-noise"),
    ),
    Homework(
        "slopes and code", 5, ("demo-variance-at-a-visit", "how-strong-is-the-clustering", "code-covariance-matrix")
    ),
)
OPEN_FOR, LATE_FOR = timedelta(days=13), timedelta(days=3)


def past_homework(course: Course) -> list[Assignment]:
    return list(course.assignments.filter(instructions=NOTE).order_by("pk"))


def simulated_students(course: Course) -> list[Enrolment]:
    return list(course.enrolments.filter(user__username__startswith="simulated", is_preview=False).order_by("pk"))


@transaction.atomic
def draft_work_to_try(course: Course) -> list[Assignment]:
    if not course.assignments.filter(kind=Kind.EXAM).exists():
        practice = create_assignment(
            course,
            title="Practice: clustering",
            kind=Kind.PRACTICE,
            instructions="Nothing here counts. Ask for new numbers as often as you like.",
        )
        add_items(practice, bundled_versions("shared-offset-covariance", "compare-iccs", "icc-from-params"))
        exam = create_assignment(
            course,
            title="A short timed exam",
            kind=Kind.EXAM,
            instructions="Your clock starts when you do. What you have typed is handed in when it runs out.",
            time_limit_minutes=20,
            closes_at=timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=365),
        )
        add_items(exam, bundled_versions("errors-of-one-sign", "mean-offset-noise", "read-the-syntax"))
    return list(course.assignments.exclude(kind=Kind.HOMEWORK).order_by("pk")[:2])


def enrol_simulated_class(course: Course) -> None:
    """One student to a transaction: on SQLite a long one, in a worker of low priority, would hold up submissions."""
    names = [f"Section {letter}" for letter in "AB"]
    sections = [course.sections.filter(name=name).first() or add_section(course, name) for name in names]
    for number in range(len(simulated_students(course)) + 1, SIMULATED_STUDENTS + 1):
        with transaction.atomic():
            student = enrol(course, make_simulated_account(number), student_id=f"{900 + number:06d}")
            change_person(student, sections=[sections[number % 2]])


def draft_past_homework(course: Course, instructor: User) -> None:
    own = _demo_items(instructor)
    for week in range(len(past_homework(course)), len(HOMEWORK)):
        slugs = HOMEWORK[week].items + HOMEWORK[week].pool
        _draft(course, instructor, week, [own.get(slug) or bundled_versions(slug)[0] for slug in slugs])


def _demo_items(instructor: User) -> dict[str, ItemVersion]:
    about = "Items for the simulated class. One has a wrong key, on purpose."
    bank = Bank.objects.filter(name=BANK, editors=instructor).first() or make_bank(instructor, BANK, about)
    for path in sorted((Path(__file__).parent / "items").glob("*.yaml")):
        if not bank.items.filter(slug=path.stem).exists():
            add_item(instructor, bank, path.read_text(encoding="utf-8"))
    return {item.slug: item.current for item in bank.items.all()}


@transaction.atomic
def _draft(course: Course, instructor: User, week: int, versions: list[ItemVersion]) -> None:
    """The demo's own students are excused, so that their record stays clean."""
    homework = HOMEWORK[week]
    due = timezone.now().replace(hour=17, minute=0, second=0, microsecond=0) - timedelta(days=homework.days_ago)
    assignment = create_assignment(
        course,
        title=f"{SIMULATED} homework {week + 1}: {homework.title}",
        instructions=NOTE,
        opens_at=due - OPEN_FOR,
        due_at=due,
        closes_at=due + LATE_FOR,
        late_penalty_percent=20,
    )
    items = add_items(assignment, versions)
    if homework.pool:
        make_pool(assignment, name="One of two", draw=1, items=items[len(homework.items) :])
    for student in course.enrolments.students().exclude(user__username__startswith="simulated"):
        excuse(assignment, instructor, enrolment=student, reason="Not one of the simulated class.")
