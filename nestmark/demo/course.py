"""The sample course. Each step can be taken up again after a crash."""

from django.db import transaction

from courses.assignment_items import add_items
from courses.assignments import create_assignment
from courses.course_setup import create_course
from courses.models import Course, Role
from courses.people import enrol
from courses.publishing import publish_now
from nestmark.demo.people import DEMO_EMAIL, make_accounts
from question_bank.models import Item, ItemVersion

FIRST_ITEMS = [
    "icc-from-output",
    "icc-and-design-effect",
    "blup-unequal-groups",
    "centring-variance",
    "intercept-column",
    "code-cluster-trial",
]


def make_sample_course() -> Course:
    course = Course.objects.filter(enrolments__user__email=DEMO_EMAIL).order_by("pk").first() or _make_course()
    first = course.assignments.order_by("pk").first()
    if first and not first.is_published:
        publish_now(first)
    return course


@transaction.atomic
def _make_course() -> Course:
    instructor, ta, students = make_accounts()
    course = create_course(instructor, code="DEMO", title="Mixed models", term="Sample course")
    enrol(course, ta, Role.TA)
    for number, student in enumerate(students, start=1):
        enrol(course, student, student_id=f"{number:06d}")
    assignment = create_assignment(
        course,
        title="Five ideas and a fit",
        instructions="Your numbers and data are your own. Each part is marked as soon as you submit it.",
        attempt_limit=50,
    )
    add_items(assignment, bundled_versions(*FIRST_ITEMS))
    return course


def bundled_versions(*slugs: str) -> list[ItemVersion]:
    return [Item.objects.get(bank__bundled=True, slug=slug).current for slug in slugs]
