from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.course_setup import add_section
from courses.people import change_person, drop
from grading.insight import reports
from grading.marks import override_mark
from grading.models import InsightReport, Proposal
from grading.regrade import proposals
from grading.regrade.editing import Edit, PartEdit
from grading.review.names import hide_names
from question_bank.store.loading import load_question
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import add_student, make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, given, open_question
from ui.models import Job

KINDS = """
id: kinds
title: Several kinds
skills: [A1]
given:
  n: {from: 11, to: 900}
text: There are {{ n }} rows.
parts:
  - {id: rule, kind: formula, ask: Which rule, symbols: {m: count, rho: unit}, key: 1 + (m - 1) * rho}
  - id: pick
    kind: choice
    ask: Which?
    options: [{text: "{{ n }} rows", right: true}, "<b>{{ n + 1 }} rows", "{{ n + 2 }} rows"]
  - {id: grid, kind: matrix, ask: Which matrix, key: "[[1, n], [2, 3]]"}
  - {id: order, kind: ordering, ask: Which order, options: ["one {{ n }}", "two {{ n }}", "three {{ n }}"]}
  - id: match
    kind: matching
    ask: Which pairs?
    pairs: [{prompt: "one {{ n }}", option: "uno {{ n }}"}, {prompt: two, option: "dos {{ n }}"}]
"""


class Room:
    """Of ten students, three make the named mistake (the first puts it right), six flip the sign and one is right."""

    def __init__(self, api_as, run_tasks):
        self.api_as, self.run_tasks, self.people = api_as, run_tasks, make_class(students=10)
        self.assignment = make_assignment(
            self.people.course, TWO_SUMS.replace("variance-ratio: n", "variance-ratio: 5 * n")
        )
        self.questions = [open_question(self.assignment, student) for student in self.people.students]
        self.first = [
            answer(question, at=timezone.now() - timedelta(days=2), total=given(question) * times)
            for question, times in zip(self.questions, [5] * 3 + [-2] * 6 + [2], strict=True)
        ]
        answer(self.questions[0], total=2 * given(self.questions[0]))
        self.course_url = f"/courses/{self.people.course.pk}/insight/"
        self.url = f"/assignments/{self.assignment.pk}/insight/"

    def read(self, url, viewer=None):
        api = self.api_as((viewer or self.people.instructor).user)
        assert api.post(f"/api/v1{self.course_url}").status_code == 202
        self.run_tasks()
        return api.get(f"/api/v1{url}").json()

    def urls(self):
        pattern = self.read(self.url)["wrong_answers"][0]["id"]
        in_both = [
            self.course_url,
            f"{self.course_url}mistakes/variance-ratio/",
            self.url,
            f"{self.url}wrong-answers/{pattern}/",
        ]
        return [*in_both, f"{self.url}wrong-answers/", f"{self.url}fairness/"], [f"/api/v1{url}" for url in in_both]


@pytest.fixture
def room(db, api_as, run_tasks):
    return Room(api_as, run_tasks)


def test_mistakes_are_counted_by_student_skill_and_day(room):
    found = room.read(room.course_url)["found"]
    (mistake,) = found["mistakes"]
    assert (mistake["name"], mistake["students"], mistake["still"], mistake["out_of"]) == ("variance-ratio", 3, 2, 10)
    assert [(day["answers"], day["out_of"]) for day in mistake["over_time"]] == [(3, 10), (0, 0), (0, 1)]
    assert found["skills"] == [
        {"skill": "B1", "students": 3, "answers": 3, "out_of": 11, "mistakes": ["variance-ratio"]}
    ]
    students = room.read(f"{room.course_url}mistakes/variance-ratio/")["results"]
    assert [(s["name"], s["parts"][0]["still"]) for s in students] == [
        ("Student 2", True),
        ("Student 3", True),
        ("Student 1", False),
    ]
    assert room.read(f"{room.course_url}?skill=C1")["found"]["mistakes"] == []


def test_difficulty_is_of_first_attempts_and_a_persons_mark_outranks_the_machines(room):
    assert room.read(room.url)["parts"][0]["right"]["value"] == 0.1
    override_mark(room.people.instructor.user, room.first[1].answers.get(), Fraction(1))
    override_mark(room.people.instructor.user, room.first[2].answers.get(), Fraction(1, 2))
    part = room.read(room.url)["parts"][0]
    assert (part["right"]["value"], part["mean_credit"]) == (0.2, 0.25)
    assert room.read(room.course_url)["found"]["mistakes"][0]["students"] == 2


def test_a_regrade_replaces_the_marks_that_are_read(room):
    edit = Edit({"total": PartEdit(key="-2 * n"), "visits": PartEdit(void=True)})
    proposal = proposals.propose(room.people.instructor.user, room.assignment.items.get(), edit)
    assert room.read(room.url)["parts"][0]["right"]["value"] == 0.1
    proposals.apply(room.people.instructor.user, Proposal.objects.get(pk=proposal.pk))
    room.run_tasks()
    total, visits = room.read(room.url)["parts"]
    assert (total["right"]["value"], visits["is_void"]) == (0.6, True)


def test_an_unreadable_answer_is_no_attempt(room):
    answer(room.questions[0], visits="1.2.3")
    answer(room.questions[0], visits=6 * given(room.questions[0]))
    visits = room.read(room.url)["parts"][1]
    assert (visits["students"], visits["right"]["value"]) == (1, 1)


def test_an_unexplained_answer_leads_to_its_students_and_hidden_names_stay_hidden(room):
    (pattern,) = room.read(room.url)["wrong_answers"]
    assert (pattern["description"], pattern["students"]) == ("The key with the opposite sign", 6)
    url = f"{room.url}wrong-answers/{pattern['id']}/"
    assert [student["name"] for student in room.read(url)["results"]] == [f"Student {n}" for n in range(4, 10)]
    hide_names(room.people.instructor, True)
    assert all("#" in student["name"] for student in room.read(url)["results"])


def test_the_same_wrong_answer_is_seen_through_shuffles_numbers_and_spellings(room):
    assignment = make_assignment(room.people.course, KINDS)
    for student, rule in zip(room.people.students, ["1 + m*rho", "rho m + 1", "(1 + m rho)"], strict=False):
        question = open_question(assignment, student)
        n, variant = given(question), load_question(question.revision_id).variant

        def letters(part, *texts, variant=variant):
            return ", ".join("ABC"[variant.part(part).widget["options"].index(text)] for text in texts)

        swapped = [f"uno {n}" if prompt == "two" else f"dos {n}" for prompt in variant.part("match").widget["prompts"]]
        answer(question, rule=rule, pick=letters("pick", f"<b>{n + 1} rows"), grid=f"1, 2; {n}, 3")
        answer(question, order=letters("order", f"three {n}", f"two {n}", f"one {n}"), match=letters("match", *swapped))
    found = room.read(f"/assignments/{assignment.pk}/insight/")["wrong_answers"]
    assert {one["part"]: (one["description"], one["students"]) for one in found} == {
        "rule": ("The same answer", 3),
        "pick": ("The same answer", 3),
        "grid": ("The key, transposed", 3),
        "order": ("The right order, reversed", 3),
        "match": ("The same answer", 3),
    }


def test_a_ta_limited_to_sections_learns_nothing_of_other_students(room):
    people, section = room.people, add_section(room.people.course, "A")
    for student in people.students[2:4]:
        change_person(student, sections=[section])
    change_person(people.ta, sections=[section], limited_to_sections=True)
    url = f"{room.course_url}mistakes/variance-ratio/"
    assert len(room.read(url)["results"]) == 3
    assert [student["name"] for student in room.read(url, people.ta)["results"]] == ["Student 3"]
    assert room.read(room.url, people.ta)["students"] == 2
    change_person(people.students[2], sections=[])
    at_once = room.api_as(people.ta.user).get(f"/api/v1{room.url}").json()
    assert (at_once["parts"], at_once["state"]["is_current"]) == ([], False)


def test_a_student_who_left_is_not_counted(room):
    drop(room.people.students[0])
    assert room.read(room.url)["students"] == 9


def test_only_the_courses_staff_see_insight(room, client):
    pages, calls = room.urls()
    for person, status in [(room.people.ta, 200), (room.people.students[0], 403), (make_class(0).instructor, 404)]:
        client.force_login(person.user)
        assert {client.get(url).status_code for url in pages + calls} == {status}
    client.force_login(room.people.students[0].user)
    assert client.post(room.course_url).status_code == 403


def test_a_first_look_sets_one_job_going_and_later_work_is_read_after_a_rest(room):
    api = room.api_as(room.people.instructor.user)

    def state():
        return api.get(f"/api/v1{room.url}").json()["state"]

    assert state()["job"] == state()["job"] == str(Job.objects.get(kind=reports.JOB).pk)
    room.run_tasks()
    assert state() == {"is_current": True, "made_at": None, "job": None}
    answer(room.questions[1], total=1)
    assert (state()["is_current"], state()["job"]) == (False, None)
    InsightReport.objects.update(made_at=timezone.now() - reports.REST)
    assert state()["job"]
    room.run_tasks()
    assert state()["is_current"]


def test_a_larger_class_takes_no_more_queries(room, client):
    client.force_login(room.people.instructor.user)

    def counts():
        pages, calls = room.urls()
        client.get(pages[0])
        with CaptureQueriesContext(connection) as reading:
            for url in pages + calls:
                client.get(url)
        InsightReport.objects.all().delete()
        with CaptureQueriesContext(connection) as working:
            reports.work_out(room.people.instructor, room.assignment.pk)
        return len(reading), len(working)

    before = counts()
    for _ in range(5):
        question = open_question(room.assignment, add_student(room.people.course))
        answer(question, total=5 * given(question), visits=1)
    assert counts() == before


@pytest.mark.needs("chromium")
def test_every_page_is_accessible_and_fits_a_phone(live_server, page, room):
    sign_in(page, live_server.url, room.people.instructor.user)
    page.set_viewport_size({"width": 360, "height": 700})
    for url in room.urls()[0]:
        page.goto(live_server.url + url)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        assert_accessible(page)
