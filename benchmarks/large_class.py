"""A class of 2,000 with 200,000 marked submissions, made in seconds. Import it once Django is set up."""

from django.db import connection, transaction

from accounts.models import User
from courses.models import Allocation, Assignment, Enrolment
from grading.models import Answer, Mark, Question, Submission
from tests.support.courses import Class, make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question

STUDENTS = 2_000
SUBMISSIONS_EACH = 100


def large_class() -> tuple[Class, list[Assignment]]:
    """Everyone has 1 point in each of 20 assignments."""
    room = make_class(students=1)
    assignments = [make_assignment(room.course, TWO_SUMS) for _ in range(20)]
    first = room.students[0]
    for assignment in assignments:
        question = open_question(assignment, first)
        for wrong in range(SUBMISSIONS_EACH // len(assignments) - 1):
            answer(question, total=wrong)
        answer(question, total=2 * given(question))
    users = User.objects.bulk_create(User(username=f"copy{n}") for n in range(1, STUDENTS))
    copies = Enrolment.objects.bulk_create(
        Enrolment(course=room.course, user=user, name="Copy", username=user.username) for user in users
    )

    # The first student's rows are copied to each of the others inside the database, with ids a fixed step apart.
    shifted = {"id", "allocation_id", "question_id", "submission_id", "answer_id"}
    owners = {Allocation: "enrolment", Question: "enrolment", Submission: "question__enrolment",
              Answer: "question__enrolment", Mark: "answer__question__enrolment"}  # fmt: skip
    with transaction.atomic(), connection.cursor() as cursor:
        for model, owner in owners.items():
            names = [str(field.column) for field in model._meta.concrete_fields]
            values = [
                f"t.{n} + e.id * 10000" if n in shifted else "e.id" if n == "enrolment_id" else f"t.{n}" for n in names
            ]
            ids = ", ".join(map(str, model._default_manager.filter(**{owner: first}).values_list("id", flat=True)))
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) SELECT {', '.join(values)} "
                f"FROM courses_enrolment e CROSS JOIN {model._meta.db_table} t "
                f"WHERE e.name = 'Copy' AND t.id IN ({ids})"
            )
        cursor.execute("ANALYZE")

    room.students += copies
    return room, assignments
