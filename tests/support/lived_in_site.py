"""A small course with simulated work of every kind, whose first student leaves traces to search for."""

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from django.test import Client
from django.utils import timezone

from accounts.links import issue_links
from accounts.models import User
from accounts.tokens import issue_token
from courses.exams import start_exam
from courses.extensions import excuse, grant_extension
from courses.invitations import INVITE
from courses.models import Assignment, Enrolment, Kind, Pool, Role, Section
from courses.people import enrol
from courses.rosters.importing import hold_for_preview
from courses.rosters.person import Person
from grading import drafts, hints, practice
from grading.gradebook.export_jobs import export_grades
from grading.gradebook.exporting import ExportOptions
from grading.insight.reports import work_out
from grading.models import Run, SecondLook
from grading.review import claims, rubrics, second_looks
from grading.review.marking import Decision, mark_answer
from grading.work import fresh_work
from lms.models import Column, CourseLink, Delivery, Identity, Launch, Member, Platform
from question_bank.models import Bank
from question_bank.store.banks import make_bank
from question_bank.store.transfer import import_files
from tests.support.courses import Class, add_student, make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question
from tests.support.regrades import MISKEYED, Regrader
from tests.support.review import EXPLAIN
from ui import jobs

TRACE = "leaver"
STUDENT_ID = "7391552"
ESSAY = "A clinic's patients share σ²ᵤ,\r\nso “{who}” says\tthey are alike \\N 🙂"
BANK_FILES = {
    "items/two-sums.yaml": MISKEYED.encode(),
    "items/explain-the-icc.yaml": EXPLAIN.encode(),
    "data/clinics.csv": "clinic,y\nZürich,1.5\nOslo,2\n".encode(),
    "mistakes/own.yaml": b"variance-ratio:\n  title: Counted one arm\n  feedback: There are two arms.\n",
    "assignments/week-1.yaml": b"id: week-1\ntitle: Week 1\nitems: [two-sums, explain-the-icc]\n",
}


@dataclass
class LivedIn:
    room: Class
    administrator: User
    leaver: Enrolment
    stayer: Enrolment
    homework: Assignment
    draft: Assignment
    bank: Bank


def lived_in_site(run_tasks):
    """Each student ends with 4 of 4 points for the sums, after a regrade, and 1 of 4 for the essay's item."""
    room = make_class(students=0, code="STAT101")
    course, teacher = room.course, room.instructor.user
    user = User.objects.create_user(f"{TRACE}1", email=f"{TRACE}.mail@example.edu", name=f"Student {TRACE.title()}")
    room.students = [enrol(course, user, Role.STUDENT, student_id=STUDENT_ID), add_student(course, "Student 2")]
    Section.objects.create(course=course, name="Monday").enrolments.add(*room.students)
    bank = make_bank(teacher, "Sums")
    import_files(teacher, bank, BANK_FILES)
    sums, explain = (bank.items.get(slug=slug).current for slug in ("two-sums", "explain-the-icc"))
    now = timezone.now()
    homework = make_assignment(course, sums, explain, points=4, hint_cost_percent=0, due_at=now + timedelta(days=7))
    exam = make_assignment(course, sums, title="Exam", kind=Kind.EXAM, opens_at=now, due_at=now + timedelta(hours=2))
    make_assignment(course, explain, title="Practice", kind=Kind.PRACTICE)
    draft = make_assignment(course, sums, explain, title="Draft", publish=False)
    draft.items.update(pool=Pool.objects.create(assignment=draft, name="Pool", draw=1))

    for student in room.students:
        who = student.username
        practice.practise(student, skill="B1")
        _do_homework(room, homework, student)
        grant_extension(homework, teacher, enrolment=student, extra_attempts=1, reason=f"For {who}")
        start_exam(exam, student)
        excuse(exam, teacher, enrolment=student, reason=f"For {who}")
        Client().force_login(student.user)
        issue_token(student.user, f"Laptop of {who}")
        issue_links([student.user], None)
    Regrader(teacher, run_tasks)(open_question(homework, room.students[0]), TWO_SUMS, reason="The key was doubled.")

    people = [Person(name=each.name, email=each.email, student_id=each.student_id) for each in room.students]
    hold_for_preview(course, people)
    invitation = jobs.start(INVITE, title="Sending invitations", units=[[]], owner=teacher)
    run_tasks()
    invitation.units.update(note=f"No address to write to: {', '.join(each.name for each in room.students)}.")
    work_out(room.instructor, homework.pk)
    export_grades(room.instructor, ExportOptions(shape="csv"), as_job=True)
    run_tasks()
    _link_a_platform(room, homework)
    administrator = User.objects.create_user("admin", is_superuser=True, can_teach=True)
    return LivedIn(room, administrator, *room.students, homework, draft, bank)


def _do_homework(room, homework, student):
    who, ta = student.username, room.ta.user
    sums, explain = (open_question(homework, student, n) for n in (0, 1))
    hints.take_hint(fresh_work(sums.pk), "total", 1)
    answer(sums, total=f"ask {who}")
    answer(sums, total=2 * given(sums), visits=6 * given(sums))
    drafts.save_drafts(fresh_work(explain.pk), {"total": f"{who} is unsure"}, "python")
    Run.objects.create(question=explain, enrolment=student, part="why", code=f"# {who}", finished_at=timezone.now())
    essay = answer(explain, why=ESSAY.format(who=who)).answers.get()
    first_line = rubrics.lines_of(explain.assignment_item, "why")[0]
    mark_answer(ta, essay, Decision(Fraction(0), [first_line.pk], comment=f"Go on, {who}."))
    second_looks.ask(fresh_work(explain.pk), "why", f"Please look again. {who}")
    second_looks.respond(room.ta, SecondLook.objects.get(question=explain), f"It stands, {who}.", "reply")
    claims.claim(room.instructor.user if TRACE in who else ta, essay)


def _link_a_platform(room, homework):
    nowhere = "https://platform.invalid"
    urls = dict.fromkeys(["issuer", "login_url", "token_url", "keys_url"], nowhere)
    platform = Platform.objects.create(name="Campus", product="canvas", client_id="1", is_active=False, **urls)
    link = CourseLink.objects.create(platform=platform, context_id="1", course=room.course, title="Mixed models")
    column = Column.objects.create(link=link, url=f"{nowhere}/1", title="Homework 1", assignment=homework)
    for student in room.students:
        subject = f"subject-of-{student.username}"
        identity = Identity.objects.create(platform=platform, subject=subject, user=student.user)
        listed = {"name": student.name, "email": student.email, "student_id": student.student_id}
        member = Member.objects.create(link=link, identity=identity, enrolment=student, role=Role.STUDENT, **listed)
        Delivery.objects.create(column=column, member=member, points=0.1 + 0.2, out_of=8, state="delivered")
        claimed = {"sub": subject, "name": student.name}
        Launch.objects.create(platform=platform, nonce=f"n{student.pk}", ticket=f"t{student.pk}", claims=claimed)


def whole_database():
    """Every row of every table, as the ORM reads it."""
    from django.apps import apps

    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }
