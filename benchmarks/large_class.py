"""A class of 2,000 with 200,000 marked submissions, made in seconds. Import it once Django is set up."""

from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import User
from courses.models import Allocation, Assignment, Enrolment
from grading.models import Answer, Mark, Question, Submission
from tests.support.courses import Class, make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question

STUDENTS = 2_000
SUBMISSIONS_EACH = 100
APART = 10_000
OWNERS = {
    Allocation: "enrolment",
    Question: "enrolment",
    Submission: "question__enrolment",
    Answer: "question__enrolment",
    Mark: "answer__question__enrolment",
}


def large_class(students: int = STUDENTS) -> tuple[Class, list[Assignment]]:
    """Everyone has 1 point in each of 20 assignments."""
    room = make_class(students=1)
    assignments = work_through_a_term(room.students)
    grow(room, students)
    return room, assignments


def work_through_a_term(students: list[Enrolment]) -> list[Assignment]:
    assignments = [make_assignment(students[0].course, TWO_SUMS) for _ in range(20)]
    for question in [open_question(assignment, student) for assignment in assignments for student in students]:
        for wrong in range(SUBMISSIONS_EACH // len(assignments) - 1):
            answer(question, total=wrong)
        answer(question, total=2 * given(question))
    return assignments


def grow(room: Class, students: int) -> None:
    """Copy the first student's work to new students, inside the database, with ids a fixed step apart."""
    first, numbers = room.students[0], range(len(room.students), students)
    if not numbers:
        return
    users = User.objects.bulk_create(User(username=f"copy{n}") for n in numbers)
    copies = Enrolment.objects.bulk_create(
        Enrolment(course=room.course, user=user, name="Copy", username=user.username) for user in users
    )
    shifted = {"id", "allocation_id", "question_id", "submission_id", "answer_id"}
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")  # Checking each foreign key is slow.
        for model, owner in OWNERS.items():
            names = [str(field.column) for field in model._meta.concrete_fields]
            values = [
                f"t.{n} + e.id * {APART}" if n in shifted else "e.id" if n == "enrolment_id" else f"t.{n}"
                for n in names
            ]
            originals = model._default_manager.filter(**{owner: first}, id__lt=APART)
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) SELECT {', '.join(values)} "
                f"FROM courses_enrolment e CROSS JOIN {model._meta.db_table} t "
                f"WHERE e.id >= {copies[0].pk} AND t.id IN ({', '.join(str(row.pk) for row in originals)})"
            )
        for reset in connection.ops.sequence_reset_sql(no_style(), list(OWNERS)):
            cursor.execute(reset)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")
    room.students += copies
