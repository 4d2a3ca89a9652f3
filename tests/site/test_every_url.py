"""Rules that hold for every URL of the site. A new URL needs a line in tests/support/url_table.py."""

import re
from collections import defaultdict
from datetime import timedelta
from fractions import Fraction
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from django.urls import get_resolver

from courses.exams import start_exam
from courses.models import ExamStart
from grading.marks import override_mark
from grading.models import Run, Submission
from tests.support.courses import make_assignment
from tests.support.grading import answer, given, open_question
from tests.support.url_table import ROWS, WHO
from tests.support.working_requests import ROLES, connected, problem_with, roles_for, working_request
from tests.support.world import Visitor, World, ids_given_back, undone

pytestmark = pytest.mark.django_db
METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
BAIT = """"' data-bait=1 ></textarea></title></select><x-bait>"""
SECRET_ITEM = """
id: secret
title: A sum
skills: [B1]
given: {n: {from: 11, to: 900}}
text: QUESTION {{ n }}
parts:
  - {id: total, kind: number, ask: Sum, key: 918273000 + n, mistakes: {variance-ratio: {value: n, feedback: FEEDBACK}}}
  - {id: why, kind: essay, ask: Why, answer: MODEL, rubric: [RUBRIC]}
solution: SOLUTION
"""
CHANGING = re.compile(r"[\w-]{22,}|\d+:\d\d[\d:.]*|seconds.left\W+[\d.]+|\d+\sminutes?")
"""Tokens and clocks."""


def every_view(patterns, namespace=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from every_view(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace)
        else:
            yield f"{namespace}{pattern.name}", pattern.callback


def is_refused(reply):
    return reply.status_code in (401, 403, 404) or reply.get("Location", "").startswith("/sign-in/?next=")


def writes(reply):
    return [sql for sql in reply.queries if re.match("INSERT|UPDATE|DELETE", sql) and "knox_authtoken" not in sql]


def test_the_table_has_every_url_and_every_method_of_the_api():
    listed = defaultdict(set)
    for row in ROWS:
        listed[row.name].add(row.method)
    views = dict(every_view(get_resolver().url_patterns))
    assert views.keys() == listed.keys()
    calls = {name: view.cls for name, view in views.items() if hasattr(view, "cls")}
    offered = {name: {method for method in METHODS if hasattr(view, method.lower())} for name, view in calls.items()}
    assert offered == {name: listed[name] for name in calls}


def test_each_role_gets_what_it_should_and_no_more(run_tasks):
    world, faults = World(run_tasks), []
    urls = {row: row.url(world) for row in ROWS}
    for role in sorted(WHO["anyone"]):
        with undone():
            visitor = Visitor(world, role)
            for row, url in urls.items():
                reply = visitor.ask(row.method, url, row.body)
                if row.name == "grading:linked_data" and role == "dropped student":
                    is_right = is_refused(reply)
                elif role in row.allowed:
                    is_right = not is_refused(reply) and reply.status_code != 405 and reply.status_code < 500
                else:
                    is_right = is_refused(reply) and not writes(reply)
                if not is_right:
                    faults.append(f"{role}: {row.method} {row.name} {url}: {reply.status_code}")
    assert not faults, "\n".join(faults)


def test_every_form_has_a_request_that_does_its_work(run_tasks):
    """The benchmark of scale times these. The fuzzing of the API starts from its own, and so checks them."""
    world, faults = World(run_tasks), []
    with connected(world):
        visitors = {role: Visitor(world, role) for role in ROLES}
        for row in [row for row in ROWS if row.method != "GET" and not row.is_api]:
            for visitor in map(visitors.get, roles_for(row)):
                with visitor.visit():
                    if problem := problem_with(row, visitor.send(row.method, *working_request(row, visitor))):
                        faults.append(f"{visitor.role}: {row.method} {row.name}: {problem}")
    assert not faults, "\n".join(faults)


def test_a_page_changes_nothing_by_a_method_that_the_table_does_not_give_it(run_tasks):
    world, faults = World(run_tasks), []
    visitors = {role: Visitor(world, role) for role in ("instructor", "student", "administrator")}
    for name, row in {row.name: row for row in ROWS if not row.is_api}.items():
        visitor = next((visitors[role] for role in visitors if role in row.allowed), visitors["student"])
        for method in METHODS - {each.method for each in ROWS if each.name == name}:
            reply = visitor.ask(method, row.url(world))
            if reply.status_code >= 500 or writes(reply):
                faults.append(f"{method} {name}: {reply.status_code} {writes(reply)[:1]}")
    assert not faults, "\n".join(faults)


def readings(world, rows):
    """Each row's reply to each kind of person who may ask for it."""
    for role in ("instructor", "ta", "student", "administrator"):
        visitor = Visitor(world, role)
        for row in rows:
            if role in row.allowed and (row.who not in ("anyone", "editors", "teachers") or role == "instructor"):
                yield f"{role}: {row.method} {row.name} {row.about}", visitor.ask(row.method, row.url(world), row.body)


def test_no_query_count_grows_with_the_class(run_tasks):
    def counts():
        return {what: len(reply.queries) for what, reply in readings(world, [r for r in ROWS if r.method == "GET"])}

    world = World(run_tasks)
    before = counts()
    world.add_students(4)
    world.settle()
    assert {what: (before[what], count) for what, count in counts().items() if count > before[what]} == {}


class Bitten(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.places = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "x-bait" or "data-bait" in dict(attributes):
            self.places.append(self.get_starttag_text())


def test_what_people_write_stays_text_on_every_page(run_tasks):
    assert all(Bitten(page).places for page in (BAIT, f'<a b="{BAIT[:16]}">', f"<a b='{BAIT[:16]}'>"))
    world = World(run_tasks, say=lambda text: f"{text} {BAIT}")
    replies = readings(world, [row for row in ROWS if not row.is_api])
    pages = {what: reply for what, reply in replies if "html" in reply.get("Content-Type", "")}
    assert [what for what, reply in pages.items() if reply.status_code >= 500] == []
    assert {what: places for what, reply in pages.items() if (places := Bitten(reply.body).places)} == {}
    assert sum(reply.body.count("&lt;x-bait&gt;") > 2 for reply in pages.values()) > 80


def test_an_exam_tells_its_student_nothing_before_its_time(run_tasks):
    def seen():
        calls = [(row.method, row.url(world), body) for row in ROWS if "student" in row.allowed for body in bodies(row)]
        calls = [call for call in calls if call[1] not in ("/api/v1/schema/", "/api/v1/tokens/", "/lti/keys/")]
        with ids_given_back():
            return {str(call): visitor.ask(*call).body for call in calls}

    def bodies(row):
        wishes = {"part": "total", "number": 1, "do": "hint:total:1", "item": question.assignment_item_id}
        return [row.body, wishes] if row.method == "POST" and row.name.startswith("grading") else [None]

    def leaks(replies, *secrets):
        return {(call, secret) for call, body in replies.items() for secret in secrets if secret in body}

    world = World(run_tasks)
    window = {"opens_at": world.now, "due_at": world.now + timedelta(hours=3)}
    exam = world.homework = make_assignment(world.course, SECRET_ITEM, title="Final", kind="exam", **window)
    question = world.explain = world.widgets = open_question(exam, world.student)
    world.code = SimpleNamespace(pk=question.pk, runs=Run.objects)
    world.sums = SimpleNamespace(pk=question.pk, submissions=Submission.objects)
    visitor, marking = Visitor(world, "student"), ["SOLUTION", "FEEDBACK", "MODEL", "RUBRIC", "COMMENT", "918273"]
    before_the_start = {call: body for call, body in seen().items() if "/start/" not in call}
    assert not leaks(before_the_start, "QUESTION", *marking)

    start_exam(exam, world.student)
    submission = answer(question, total=given(question), why="They are alike.")
    world.sums.submissions = question.submissions
    sitting = seen()
    assert leaks(sitting, "QUESTION") and not leaks(sitting, *marking)

    ExamStart.objects.update(started_at=world.now - timedelta(hours=2))
    unmarked = seen()
    for each in submission.answers.all():
        override_mark(world.teacher, each, Fraction(1), comment="COMMENT", reason="Generous.")
    marked = seen()
    assert not leaks(marked, "QUESTION", *marking)
    assert [call for call in marked if CHANGING.sub("", marked[call]) != CHANGING.sub("", unmarked[call])] == []
