"""The large class, with one of everything that an address can name. Import it inside a Stack."""

from datetime import timedelta
from fractions import Fraction
from typing import Any

from django.core import signing
from django.utils import timezone

from accounts.links import issue_links
from accounts.models import User
from benchmarks.large_class import grow, large_class
from courses.assignment_items import make_pool
from courses.extensions import excuse
from courses.models import Enrolment, Extension, Section
from courses.rosters.importing import hold_for_preview
from courses.rosters.reading import read_roster
from grading import data_links
from grading.insight.reports import insight_for
from grading.marks import override_mark
from grading.models import Answer, Notice, Run
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit
from grading.review.rubrics import add_line
from lms.models import Column, CourseLink, Platform
from question_bank.models import Bank
from question_bank.store.blobs import store_blob
from tests.support.bank import make_version
from tests.support.courses import doubling, make_assignment, make_user
from tests.support.grading import TWO_SUMS, answer, given, open_question
from tests.support.review import EXPLAIN
from tests.support.stack import Stack, browser_headers, token_headers
from ui.jobs import advance_job
from ui.models import Job

VOID = {"total": PartEdit(void=True)}


def finish(job: Job | None) -> None:
    while job and Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING).exists():
        advance_job(str(job.pk))


class FurnishedCourse:
    """Every student has made one mistake and written one essay that awaits a marker, besides their other work."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.room, homeworks = large_class(1)
        course, self.student = self.room.course, self.room.students[0]
        self.teacher = self.room.instructor.user
        User.objects.filter(pk=self.teacher.pk).update(is_superuser=True)
        self.essays, self.homework = make_assignment(course, EXPLAIN), homeworks[0]
        self.question = open_question(self.essays, self.student)
        self.submission = answer(self.question, total=given(self.question), why="They share a clinic.")
        self.code = open_question(make_assignment(course, "code-cluster-trial"), self.student)
        self.practice = make_assignment(course, doubling(), kind="practice")
        self.section = Section.objects.create(course=course, name="Everyone")
        self.roles = {
            role: {"api": token_headers(user), "page": browser_headers(user)}
            for role, user in {"student": self.student.user, "instructor": self.teacher}.items()
        }
        self.assignment_ids = [assignment.pk for assignment in homeworks]
        self.samples: dict[str, list[Any]] = {}

    def grow_to(self, students: int) -> None:
        grow(self.room, students)
        self.section.enrolments.add(*self.room.students)
        self.proposal = proposals.propose(self.teacher, self.homework.items.get(), Edit(VOID))
        finish(self.proposal.job)
        people = Enrolment.objects.students().values_list("username", flat=True)
        self.roster = "Name,Username\n" + "".join(f"Student {n},{login}\n" for n, login in enumerate(people))
        upload = hold_for_preview(self.room.course, read_roster(self.roster.encode()))
        self.samples = (self.samples or self._furnish()) | {"roster": [upload.pk]}
        self.samples["proposal_id"] = [self.proposal.pk, self.applied.pk]
        finish(insight_for(self.room.instructor, refresh=True).job)

    def _furnish(self) -> dict[str, list[Any]]:
        course, other = self.room.course, self.room.students[1]
        bank = Bank.objects.create(name="Our items")
        bank.editors.add(self.teacher, editor := make_user("Editor", can_teach=True))
        make_version(doubling("ours"), bank)
        self.version = make_version(doubling("ours", 800), bank)
        self.draft = make_assignment(course, TWO_SUMS, doubling(), EXPLAIN, publish=False)
        pool = make_pool(self.draft, name="Either", draw=1, items=list(self.draft.items.all()[:2]))
        exam = make_assignment(course, TWO_SUMS, kind="exam", closes_at=timezone.now() + timedelta(days=1))
        regraded = make_assignment(course, TWO_SUMS)
        hinted = open_question(regraded, self.student)
        marked = answer(hinted, total=1).answers.get()
        self.applied = proposals.propose(self.teacher, regraded.items.get(), Edit({"visits": PartEdit(void=True)}))
        finish(self.applied.job)
        proposals.apply(self.teacher, self.applied)
        finish(self.applied.job)
        override_mark(self.teacher, marked, Fraction(1, 2))
        code = answer(self.code, analyse="x = 1").answers.get()
        here = f"http://127.0.0.1:{self.stack.port}/"
        addresses = dict.fromkeys(["issuer", "login_url", "token_url", "keys_url"], here)
        platform = Platform.objects.create(name="Platform", product="moodle", client_id="1", **addresses)
        link = CourseLink.objects.create(platform=platform, context_id="1", course=course, title="Mixed models")
        job = self.applied.job.pk
        item = self.essays.items.get()
        return {
            "course_id": [course.pk],
            "assignment_id": [self.essays.pk, self.draft.pk, exam.pk],
            "question_id": [self.question.pk, self.code.pk, hinted.pk, open_question(self.practice, self.student).pk],
            "submission_id": [self.submission.pk],
            "answer_id": [Answer.objects.get(submission=self.submission, part="why").pk, marked.pk, code.pk],
            "item_id": [item.pk],
            "part": ["why", "total"],
            "student_id": [self.student.pk],
            "run_id": [Run.objects.create(question=self.code, enrolment=other, part="analyse", code="").pk],
            "notice_id": [Notice.objects.create(question=self.question, text="A notice").pk],
            "line_id": [add_line(self.teacher, item, "why", "Clear", Fraction(1, 4)).pk],
            "editor_id": [editor.pk],
            "mistakes": ["variance-ratio"],
            "versions": [2, 1],
            "jobs": [job],
            "path": [bank.files.create(path="data/a.csv", blob_id=store_blob("y\n1\n")).path],
            "token": [signing.dumps(self.code.pk, salt=data_links.SALT)],
            "secret": [issue_links([other.user], None)[other.user_id].split("/")[-2]],
            "accounts": [other.user_id],
            "tokens": [self.student.user.api_tokens.get().pk],
            "banks": [bank.pk],
            "items": [self.version.item_id, self.draft.items.last().pk],
            "sections": [self.section.pk, Section.objects.create(course=course, name="Empty").pk],
            "people": [other.pk],
            "pools": [pool.pk],
            "extensions": [Extension.objects.create(assignment=self.essays, section=self.section, extra_attempts=1).pk],
            "excusals": [excuse(self.essays, self.teacher, enrolment=other).pk],
            "platforms": [platform.pk],
            "links": [link.pk],
            "columns": [Column.objects.create(link=link, url=here, title="Essays", assignment=self.essays).pk],
        }

    def query(self, route: str) -> str:
        together = f"?item={self.samples['item_id'][0]}&part=total&mistake=variance-ratio"
        return together if route.endswith("review_together") else ""

    def body(self, route: str) -> dict[str, Any]:
        """Views ignore the fields that they do not know, so one body serves most of them."""
        name, other = route.rpartition(":")[2], self.room.students[2]
        usual = {
            **dict.fromkeys(["name", "title", "text", "reason", "comment"], "Something new"),
            "code": "NEW1", "username": "newcomer", "days": 364, "time_zone": "UTC", "part": "total", "number": 1,
            "start": "1", "credit": "0.5", "hidden": True, "result": "marks", "shape": "csv", "take_over": True,
            "answers": {"total": "7"}, "source": doubling("another"),
        }  # fmt: skip
        particular = {
            ("extensions", "excusals"): {"enrolment": other.pk, "extra_attempts": 1, "although_released": True},
            ("roster",): {"text": self.roster, "apply": True},
            ("regrades",): {"item": self.essays.items.get().pk, "parts": {"total": {"void": True}}},
            ("items", "add_items"): {"item": self.version.item_id},
            ("practice",): {"item": self.practice.items.get().pk},
            ("runs",): {"part": "analyse"},
            ("erasure",): {"confirm": self.room.students[1].user.username},
            ("pools", "new_pool"): {"draw": 1, "items": list(self.draft.items.values_list("pk", flat=True))},
            ("copies", "previews", "surveys"): {"bank": self.version.item.bank_id},
            ("export_item",): {"format": "moodle", "variants": 5},
            ("column",): {"assignment": self.essays.pk},
            ("export_grades",): {f"include-{pk}": "on" for pk in self.assignment_ids},
            ("person", "add_person"): {"role": "student", "extra_time_percent": 0},
        }
        return usual | next((fields for names, fields in particular.items() if name in names), {})
