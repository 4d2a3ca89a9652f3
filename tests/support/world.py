"""A site with one of everything that has a URL. All the text that people could have written goes through `say`."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from fractions import Fraction
from urllib.parse import urlencode

from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.links import issue_links
from accounts.tokens import issue_token
from courses import invitations
from courses.assignment_items import make_pool
from courses.course_setup import create_course
from courses.extensions import excuse, grant_extension
from courses.models import Enrolment, Kind, Role, Section
from courses.people import drop, enrol
from courses.rosters.importing import hold_for_preview
from courses.rosters.person import Person
from grading import data_links, drafts, hints, practice
from grading.gradebook.export_jobs import export_grades
from grading.gradebook.exporting import ExportOptions
from grading.insight.reports import work_out
from grading.models import KnownScores, Notice, Run, SecondLook, Ticket
from grading.review import rubrics, second_looks
from grading.review.marking import Decision, mark_answer
from grading.work import fresh_work
from lms.exports.exporting import start_export
from lms.models import Column, CourseLink, Delivery, Identity, Member, Platform
from question_bank.store.banks import make_bank
from question_bank.store.transfer import import_files
from question_bank.store.trials import draft_in, start_survey
from tests.support.bank_samples import EVERY_WIDGET
from tests.support.courses import make_assignment, make_user
from tests.support.grading import TWO_SUMS, answer, given, open_question, wrong_answers
from tests.support.regrades import Regrader
from tests.support.review import EXPLAIN
from ui import jobs

PROSE = re.compile(
    r"\b(title|ask|text|solution|feedback|answer|option|unit): ([A-Za-z][^\n]*?)(?=\n|, points|, key|, right|}\n)"
)
CATALOGUE = "variance-ratio:\n  title: Counted one arm\n  feedback: There are two arms to count.\n"


def with_prose(source, say):
    """An item's file, with each of its sentences put through `say`."""
    return PROSE.sub(lambda found: f"{found[1]}: {json.dumps(say(found[2]), ensure_ascii=False)}", source)


class World:
    def __init__(self, run_tasks, say=str):
        self.run_tasks, self.say, self.now = run_tasks, say, timezone.now()
        self._gather_people()
        self._fill_bank()
        self._set_work()
        self._link_platform()
        self.students = []
        self.add_students(3)
        self._regrade()
        self._leave_loose_ends()
        self.settle()

    def _gather_people(self):
        say = self.say
        self.administrator = make_user("Administrator", is_superuser=True)
        self.teacher, self.outsider = (self._user(name, can_teach=True) for name in ("Instructor", "Other Instructor"))
        named = {"code": "STAT201", "term": say("Spring"), "time_zone": "Europe/London"}
        self.course = create_course(self.teacher, title=say("Mixed models"), **named)
        self.other_course = create_course(self.outsider, code="STAT305", title=say("Surveys"), time_zone="UTC")
        self.instructor = self.course.enrolments.get()
        self.ta, self.other_ta = (enrol(self.course, self._user(name), Role.TA) for name in ("TA 1", "TA 2"))
        self.section, other = (Section.objects.create(course=self.course, name=say(day)) for day in ("Mon", "Tue"))
        other.enrolments.add(self.other_ta)
        Enrolment.objects.filter(pk=self.other_ta.pk).update(limited_to_sections=True)

    def _user(self, name, **fields):
        user = make_user(name, **fields)
        user.name = self.say(name)
        user.save()
        return user

    def _fill_bank(self):
        self.bank = make_bank(self.teacher, self.say("Clustered data"))
        self.editor = self._user("Editor", can_teach=True)
        self.bank.editors.add(self.editor)
        files = {
            "items/two-sums.yaml": TWO_SUMS.replace("variance-ratio: n", "variance-ratio: 5 * n"),
            "items/explain-the-icc.yaml": EXPLAIN,
            "items/every-widget.yaml": EVERY_WIDGET,
            "mistakes/own.yaml": CATALOGUE,
            "assignments/week-1.yaml": "id: week-1\ntitle: Week 1\nitems: [two-sums, explain-the-icc]\n",
        }
        import_files(self.teacher, self.bank, {at: with_prose(text, self.say).encode() for at, text in files.items()})
        self.item = self.bank.items.get(slug="two-sums")
        revised = {"items/two-sums.yaml": self.item.current.source.replace("three times", "3 times").encode()}
        import_files(self.teacher, self.bank, revised, replace=True)

    def _set_work(self):
        sums, explain, widgets = (
            self.bank.items.get(slug=slug).current for slug in ("two-sums", "explain-the-icc", "every-widget")
        )

        def set_work(title, *items, **settings):
            words = {"title": self.say(title), "instructions": self.say("Work on your own.")}
            return make_assignment(self.course, *items, **words, **settings)

        soon = self.now + timedelta(days=7)
        self.homework = set_work("Homework 1", sums, explain, "code-cluster-trial", widgets, due_at=soon)
        self.exam = set_work("Midterm", explain, kind=Kind.EXAM, opens_at=self.now, due_at=soon)
        set_work("Warming up", sums, kind=Kind.PRACTICE)
        self.draft = set_work("Homework 2", sums, explain, widgets, publish=False)
        self.pool = make_pool(self.draft, name=self.say("Pool"), draw=1, items=list(self.draft.items.all()[:2]))

    def _link_platform(self):
        urls = dict.fromkeys(["issuer", "login_url", "token_url", "keys_url"], "https://platform.invalid")
        self.platform = Platform.objects.create(
            name=self.say("Campus Canvas"), product="canvas", client_id=self.say("1"), is_active=False, **urls
        )
        titled = {"title": self.say("Mixed models")}
        self.link = CourseLink.objects.create(platform=self.platform, context_id="1", course=self.course, **titled)
        self.column = Column.objects.create(link=self.link, url=urls["issuer"], assignment=self.homework, **titled)

    def add_students(self, count):
        """Each leaves a row in every list that staff can open."""
        for _ in range(count):
            user = self._user(f"Student {len(self.students) + 1}")
            student = enrol(self.course, user, Role.STUDENT, student_id=f"{user.pk:07d}")
            self.students.append(student)
            self.section.enrolments.add(student)
            grant_extension(self.homework, self.teacher, enrolment=student, extra_attempts=1, reason=self.say("Ill"))
            excuse(self.exam, self.teacher, enrolment=student, reason=self.say("Away"))
            self._do_homework(student)
            self._list_on_platform(student)
            drop(enrol(self.course, self._user("Leaver"), Role.STUDENT))

    def _do_homework(self, student):
        say = self.say
        sums, explain, code, widgets = (open_question(self.homework, student, n) for n in range(4))
        hints.take_hint(fresh_work(sums.pk), "total", 1)
        for text in (-2 * given(sums), say("not sure"), 5 * given(sums)):
            answer(sums, total=text)
        answer(widgets, **{part: text or say("They are alike.") for part, text in wrong_answers(widgets).items()})
        answer(widgets, rho=say("tau"), model=say("score"), V=say("1"), which=say("A"))
        drafts.save_drafts(fresh_work(explain.pk), {"total": say("perhaps")}, "python")
        essay = answer(explain, why=say("Patients of one clinic are alike.")).answers.get()
        line = rubrics.lines_of(explain.assignment_item, "why")[0]
        mark_answer(self.ta.user, essay, Decision(Fraction(0), [line.pk], comment=say("Go on."), reason=say("Thin.")))
        second_looks.ask(fresh_work(explain.pk), "why", say("Please look again."))
        second_looks.respond(self.ta, SecondLook.objects.get(question=explain), say("Which line?"), "reply")
        printed = {"code": f"# {say('try')}", "finished_at": self.now}
        Run.objects.create(question=code, enrolment=student, part="analyse", **printed)
        waiting = answer(code, analyse=f"# {say('to do')}")
        Ticket.objects.filter(pk=waiting.pk).update(set_aside_at=self.now, problem=say("The worker stopped."))

    def _list_on_platform(self, student):
        def member(user, **fields):
            identity = Identity.objects.create(platform=self.platform, subject=str(user.pk), user=user)
            return Member.objects.create(link=self.link, identity=identity, role=Role.STUDENT, name=user.name, **fields)

        refused = {"points": 1, "out_of": 8, "state": "refused", "reason": self.say("The course has ended.")}
        Delivery.objects.create(column=self.column, member=member(student.user, enrolment=student), **refused)
        member(self._user("Namesake"), match=student, email=student.email)

    def _regrade(self):
        regrade, sums = Regrader(self.teacher, self.run_tasks), open_question(self.homework, self.students[0])
        self.regrade = regrade(sums, reason=self.say("Both parts count alike."), visits={"points": "1"})
        self.proposal = regrade.preview(sums, reason=self.say("It was unclear."), total={"void": True})

    def _leave_loose_ends(self):
        self.student, self.classmate = self.students[:2]
        self.match = Member.objects.get(match=self.student)
        self.sums, self.explain, self.code, self.widgets = (
            open_question(self.homework, self.student, n) for n in range(4)
        )
        self.essay = self.explain.answers.get()
        self.notice = Notice.objects.filter(question__enrolment=self.student).first()
        self.line = rubrics.lines_of(self.explain.assignment_item, "why")[0]
        practice.practise(self.student, skill="B1")
        issue_token(self.student.user, self.say("Laptop"))
        self.token = self.student.user.api_tokens.get()
        self.welcome = next(iter(issue_links([self._user("Newcomer")], None).values())).split("/")[-2]
        self.joining_code = signing.dumps(self.student.pk, salt=invitations.INVITE)
        self.data_token = signing.dumps(self.code.pk, salt=data_links.SALT)
        listed = [Person(name=self.say(f"Student {n}"), email=f"new{n}@example.edu") for n in (8, 9)]
        self.roster = hold_for_preview(self.course, listed)
        self.job = jobs.start(invitations.INVITE, title=self.say("Inviting"), units=[[]], owner=self.teacher)
        self.trial = start_survey(self.teacher, draft_in(self.bank, self.item.current.source), 2)
        self.export = start_export(self.teacher, self.item.current, format="moodle", variants=1, program="lme4")
        self.grade_export = export_grades(self.instructor, ExportOptions("csv", remember=False), as_job=True)

    def settle(self):
        """Finish what workers have to do. No score is known afterwards, so a request pays for all that it needs."""
        self.run_tasks()
        KnownScores.objects.all().delete()
        for assignment in (self.homework, self.exam):
            work_out(self.instructor, assignment.pk)
        api = APIClient()
        api.force_authenticate(self.teacher)
        self.pattern = api.get(f"/api/v1/assignments/{self.homework.pk}/insight/").json()["wrong_answers"][0]["id"]

    @property
    def users(self):
        """By role. The dropped ones are the student and the TA themselves: see `Visitor`."""
        own = {"instructor": self.instructor, "ta": self.ta, "other ta": self.other_ta, "classmate": self.classmate}
        own |= {"student": self.student, "dropped student": self.student, "dropped ta": self.ta}
        others = {"administrator": self.administrator, "outsider": self.outsider, "nobody": None}
        return {role: enrolment.user for role, enrolment in own.items()} | others


class Visitor:
    """Someone in a role, with a browser's session for pages and a token for the API."""

    def __init__(self, world, role):
        self.world, self.role, self.user = world, role, world.users[role]
        self.browser, self.program = Client(raise_request_exception=False), Client(raise_request_exception=False)
        if role.startswith("dropped"):
            drop(world.course.enrolments.get(user=self.user, is_preview=False))
        if self.user:
            self.browser.force_login(self.user)
            self.program.defaults["HTTP_AUTHORIZATION"] = f"Bearer {issue_token(self.user, 'Tests')}"
        self.cookies = deepcopy(self.browser.cookies)

    def ask(self, method, url, body=None):
        """The reply, with its `.queries` and `.body`. Whatever the request changed is undone."""
        with self.visit():
            return self.send(method, url, body)

    def visit(self):
        """Around requests that belong together, and are undone together."""
        self.browser.cookies = deepcopy(self.cookies)
        return undone()

    def send(self, method, url, body=None, headers=None):
        body, queries = {} if body is None else body, []

        def noting(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        is_api = url.startswith("/api/")
        if isinstance(body, dict) and isinstance(body.get("files"), SimpleUploadedFile):
            body["files"].seek(0)
            content = encode_multipart(BOUNDARY, body), MULTIPART_CONTENT
        elif is_api:
            content = json.dumps(body, default=repr), "application/json"
        else:
            content = urlencode(body, doseq=True), "application/x-www-form-urlencoded"
        with connection.execute_wrapper(noting):
            reply = (self.program if is_api else self.browser).generic(method, url, *content, headers=headers)
            reply.queries, reply.body = queries, reply.getvalue().decode(errors="replace")
        return reply


@contextmanager
def ids_given_back():
    """Around work that is undone. SQLite's ids roll back with a transaction, and PostgreSQL's do not."""
    sequences = []
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT sequencename, COALESCE(last_value, 1), last_value IS NOT NULL FROM pg_sequences")
            sequences = cursor.fetchall()
    yield
    with connection.cursor() as cursor:
        for sequence in sequences:
            cursor.execute("SELECT setval(quote_ident(%s), %s, %s)", sequence)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
