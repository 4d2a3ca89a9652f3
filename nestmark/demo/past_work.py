"""The simulated class's work, handed in and marked through the same use cases as anyone's. All can be repeated."""

from datetime import timedelta
from fractions import Fraction
from random import Random
from statistics import NormalDist

from accounts.models import User
from courses.extensions import excuse
from courses.models import Assignment, Enrolment, Role
from grading.models import Action, Answer, Mark, Outcome, Question, SecondLook, Submission
from grading.questions import questions_for
from grading.review import rubrics, second_looks
from grading.review.marking import Decision, mark_answer
from grading.submitting import take_answers
from grading.work import fresh_work
from nestmark.demo.coursework import LATE_FOR, OPEN_FOR
from nestmark.demo.habits import Habits
from nestmark.demo.people import SIMULATED_STUDENTS
from question_bank.presenting import staff_view
from question_bank.store.loading import load_question

# Which students of every twenty do what, moving on by one with each homework.
ABSENT, EXCUSED, GIVES_UP, LATE = 2, 5, 7, (3, 10, 15)
ONE_IN_SENDS_CODE = 6


def do_homework(assignment: Assignment, week: int, student: Enrolment, number: int, instructor: User) -> None:
    """`week` counts the homeworks and `number` the simulated students, both from 0."""
    assert assignment.due_at is not None
    role, chance = (number - week) % 20, Random(f"{week} {number}")
    if role == EXCUSED and number < 20:
        excuse(assignment, instructor, enrolment=student, reason="Simulated illness.")
        return
    if role == ABSENT:
        return
    # A fixed shuffle of evenly spaced quantiles, so that the class is spread alike in every demo.
    strength = NormalDist().inv_cdf(((number * 37) % SIMULATED_STUDENTS + 0.5) / SIMULATED_STUDENTS)
    lateness = LATE_FOR * chance.uniform(0.05, 0.8) if role in LATE else -OPEN_FOR * chance.triangular(0.02, 0.98, 0.1)
    for place, question in enumerate(questions_for(assignment, student)):
        loaded = load_question(question.revision_id)
        if "code" in loaded.item.kinds and number % ONE_IN_SENDS_CODE:
            continue
        attempts = Habits(loaded, 0.6 + 0.3 * week + 1.3 * strength, Random(f"{week} {number} {place}")).attempts()
        if role == GIVES_UP and number < 20:
            first = staff_view(loaded.item, loaded.variant, loaded.keys).parts[0]
            attempts = iter([{first.id: first.wrong}] if first.wrong else [])
        sent = question.submissions.count()
        for turn, answers in list(enumerate(attempts))[sent:]:
            arrived_at = assignment.due_at + lateness + timedelta(minutes=20 * place + 5 * turn)
            submission = Submission(question=fresh_work(question.pk).question, arrived_at=arrived_at)
            submission.idempotency_key = f"simulated-{turn}"
            take_answers(submission, answers)


def mark_essays(assignment: Assignment, ta: User) -> None:
    waiting = Mark.objects.filter(answer__question__assignment=assignment, outcome=Outcome.UNMARKED).standing()
    for answer in Answer.objects.filter(marks__in=waiting).select_related("question__assignment_item"):
        lines = [line.pk for line in rubrics.lines_of(answer.question.assignment_item, answer.part)]
        earned = lines if answer.text.count(". ") > 1 else lines[:1]
        mark_answer(ta, answer, Decision(Fraction(0), earned, reason="Simulated marking."))


def ask_for_second_looks(assignment: Assignment) -> None:
    """Two students doubt the wrong key. The TA has answered one and passed it on; the other is waiting."""
    disputed = Question.objects.filter(assignment=assignment, answers__part="se", answers__marks__outcome=Outcome.WRONG)
    ta = assignment.course.enrolments.staff().filter(role=Role.TA).first()
    for place, question_id in enumerate(disputed.order_by("pk").values_list("pk", flat=True).distinct()[:2]):
        doubt = "(Simulated.) I took the square root of the variance, as a standard error needs. Is the key right?"
        look = SecondLook.objects.filter(question=question_id).first()
        look = look or second_looks.ask(fresh_work(question_id), "se", doubt)
        replies = [
            (Action.REPLY, "(Simulated.) I get the same as you do. I will ask the instructor."),
            (Action.PASS, "(Simulated.) The key seems to lack its square root. Insight flags this part too."),
        ]
        for action, text in replies[look.remarks.count() - 1 :] if place == 0 else []:
            if ta:
                second_looks.respond(ta, look, text, action)
