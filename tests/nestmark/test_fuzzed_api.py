"""Schemathesis against every API call, with real ids and each role. No reply may be a server error.

NESTMARK_FUZZ_CASES=5 makes it a longer search, and NESTMARK_TEST_DATABASE_URL runs it on PostgreSQL.
"""

import json
import os
import socket
from collections import Counter
from itertools import product
from random import Random
from urllib.parse import quote, urlencode

import pytest
import schemathesis
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable

from grading.models import Proposal
from grading.regrade.editing import Edit, PartEdit
from grading.regrade.proposals import propose
from tests.support.grading import TWO_SUMS
from tests.support.lived_in_site import lived_in_site

CASES = int(os.environ.get("NESTMARK_FUZZ_CASES", "1"))
MODES = list(schemathesis.GenerationMode) if CASES > 1 else [schemathesis.GenerationMode.POSITIVE]
AWKWARD = [
    *(0, -1, 2**15, 2**31, 2**63 - 1, 10**30, 1e308, "9" * 30, "9" * 5000, "1e999", "NaN", "1/0", "²", "1e-999999999"),
    *("", " ", "a\0b", "\ud800", "é" * 300, "a\nb", "../x", "{{ 1 }}", None, True, [], {}, [[]], [None], {"a": {}}),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "9999-12-31T23:59:59Z"),
]
# The model that an id stands for, by the name of its field or of the path's step before it.
MODELS = {
    "accounts.User": "accounts editors",
    "accounts.ApiToken": "tokens",
    "courses.Course": "courses course",
    "courses.Section": "sections section",
    "courses.Enrolment": "people gradebook enrolment student",
    "courses.Assignment": "assignments assignment",
    "courses.AssignmentItem": "assignment-items rubrics assignment_item assignments/items",
    "courses.Pool": "pools pool",
    "courses.Extension": "extensions",
    "courses.Excusal": "excusals",
    "grading.Question": "questions",
    "grading.Submission": "submissions",
    "grading.Answer": "answers answer",
    "grading.Notice": "notices",
    "grading.Proposal": "regrades",
    "grading.RubricLine": "rubric-lines lines",
    "grading.Run": "runs",
    "lms.Platform": "platforms",
    "lms.Column": "columns",
    "lms.CourseLink": "links",
    "lms.Member": "matches",
    "question_bank.Bank": "banks bank",
    "question_bank.Item": "items item",
    "ui.Job": "jobs item-trials question-exports",
}
WORDS = {"part": ["total", "why"], "number": [1], "path": ["data/clinics.csv"], "name": ["variance-ratio"]}
# Random text is seldom accepted, and what lies behind a call's first check would then never be tried.
PLAUSIBLE = {
    **{name: ["a1"] for name in ["title", "reason", "code", "comment", "client_id", "deployment_ids", "username"]},
    **{name: ["https://platform.invalid"] for name in ["issuer", "login_url", "token_url", "keys_url"]},
    **{name: [1] for name in ["base", "draw", "days", "count", "variants", "extra_attempts"]},
    "take_over": [True],
    "source": [TWO_SUMS, TWO_SUMS.replace("two-sums", "more-sums")],
    "text": ["name,email\nStudent 3,s3@example.edu"],
    "answers": [{"total": "12"}],
    "parts": [{"total": {"points": "2", "key": "3 * n", "tolerance": "0.1", "also": "n"}}],
    "files": [TWO_SUMS.replace("two-sums", "more-sums")],
    "person": ["admin"],
    "email": ["s4@example.edu"],
    "time_zone": ["Europe/Oslo"],
    "due_at": ["2999-01-01T00:00:00Z"],
    "credit": ["1/2"],
    "start": ["1/2"],
}
CLASHING = {"section", "due_at", "items"}
NEED_A_DRAFT = {"items", "pools", "publication"}


def fields_of(case):
    """Those that the call's body may have."""
    schema = case.operation.schema.raw_schema
    content = schema["paths"][case.operation.path][case.method.lower()]["requestBody"]["content"]
    component = next(iter(content.values()))["schema"].get("$ref", "").rpartition("/")[2]
    return schema["components"]["schemas"].get(component, {}).get("properties", {})


def spoiled_inside(value):
    if isinstance(value, list):
        return [[awkward] for awkward in AWKWARD]
    places = value.items() if isinstance(value, dict) else []
    return [value | {key: new} for key, inner in places for new in AWKWARD + spoiled_inside(inner)]


class Fuzzer:
    def __init__(self, clients):
        self.clients, self.chance, self.faults, self.statuses = clients, Random(0), {}, {}
        ids = {
            label: list(apps.get_model(label).objects.order_by("pk").values_list("pk", flat=True)) for label in MODELS
        }
        self.ids = {name: ids[label] for label, names in MODELS.items() for name in names.split()}
        self.real, self.searched = self.ids | WORDS | PLAUSIBLE, set()
        self.real |= {
            "enrolment": ids["courses.Enrolment"][2:],
            "items": [ids["courses.AssignmentItem"][-1:]],
            "lines": [ids["grading.RubricLine"]],
        }

    def path_of(self, case):
        steps = case.operation.path.split("/")
        for at, step in enumerate(steps):
            if step.startswith("{"):
                name = step.strip("{}")
                before = (
                    "assignments/items" if steps[3] == "assignments" and steps[at - 1] == "items" else steps[at - 1]
                )
                known = WORDS.get(name) or self.ids.get(before) or [case.path_parameters[name]]
                if before == "assignments" and steps[at + 1] in NEED_A_DRAFT and case.method != "GET":
                    known = known[::-1]
                elif before in ("gradebook", "assignments/items"):
                    known = known[::-1] if case.method != "GET" else known[2:]
                steps[at] = quote(str(known[0] if self.chance.random() < 0.6 else self.chance.choice(known)))
        return "/".join(steps)

    def with_real_ids(self, value, name=""):
        if isinstance(value, dict):
            if name in ("answers", "parts"):
                return value | PLAUSIBLE[name][0] if self.chance.random() < 0.2 else PLAUSIBLE[name][0]
            return {key: self.with_real_ids(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.with_real_ids(inner, name) for inner in value]
        known = self.real.get(name.removesuffix("_id"))
        fits = known and type(value) is type(known[0]) and self.chance.random() < 0.9
        return self.chance.choice(known) if fits else value

    def try_case(self, case):
        path, query = self.path_of(case), self.with_real_ids(dict(case.query or {}))
        body = self.with_real_ids(case.body) if isinstance(case.body, dict | list) else None
        bodies = [body]
        if isinstance(body, dict):
            usual = {name: self.real[name][0] for name in fields_of(case) if name in self.real}
            bodies += [body | usual, usual, {name: usual[name] for name in usual if name not in CLASHING}]
        for role, body in product(self.clients, bodies):
            status = self.send(role, case, path, query, body)
            if status not in (403, 404) and (case.operation.label, status < 300) not in self.searched:
                self.searched.add((case.operation.label, status < 300))
                self.spoil(role, case, path, query, body)

    def spoil(self, role, case, path, query, body):
        """A call that its role may make, again with an awkward value in one place at a time."""
        query_names = [parameter.name for parameter in case.operation.query]
        tries = [(query | {name: value}, body) for name in query_names for value in AWKWARD]
        if isinstance(body, dict):
            tries += [(query, body | {name: value}) for name in fields_of(case) for value in AWKWARD]
            tries += [(query, body | {name: inner}) for name in body for inner in spoiled_inside(body[name])]
        for query, body in tries if CASES > 1 else self.chance.sample(tries, min(3, len(tries))):
            self.send(role, case, path, query, body)

    def send(self, role, case, path, query, body):
        url = f"{path}?{urlencode(query, doseq=True, errors='surrogatepass')}"
        media_type, content = "application/json", json.dumps(body, default=repr)
        if case.media_type == "multipart/form-data" and isinstance(body, dict):
            fields = {key: str(value).encode(errors="replace").decode() for key, value in body.items()}
            fields["files"] = SimpleUploadedFile("more.yaml", fields.get("files", "").encode())
            media_type, content = MULTIPART_CONTENT, encode_multipart(BOUNDARY, fields)
        with transaction.atomic():
            reply = self.clients[role].generic(case.method, url, content if body is not None else "", media_type)
            transaction.set_rollback(True)
        self.statuses.setdefault(case.operation.label, Counter())[reply.status_code] += 1
        if reply.status_code >= 500:
            error = repr(reply.exc_info[1])[:200] if reply.exc_info else reply.status_code
            self.faults.setdefault((case.operation.label, error), f"{role} {url[:200]} {content!s:.500}")
        return reply.status_code


@pytest.fixture
def no_network(monkeypatch):
    def refuse(*arguments, **options):
        raise socket.gaierror("Generated addresses are never looked up.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)


def test_no_call_of_the_api_meets_a_server_error(run_tasks, api_as, no_network):
    site = lived_in_site(run_tasks)
    teacher = site.room.instructor.user
    propose(teacher, Proposal.objects.get().assignment_item, Edit({"visits": PartEdit(void=True)}))
    run_tasks()
    people = {"student": site.leaver.user, "ta": site.room.ta.user, "instructor": teacher, "admin": site.administrator}
    fuzzer = Fuzzer({role: api_as(user) for role, user in people.items()})
    for client in fuzzer.clients.values():
        client.raise_request_exception = False
    described = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    for methods in described["paths"].values():
        for call in methods.values():
            if as_json := call.get("requestBody", {}).get("content", {}).get("application/json"):
                call["requestBody"]["content"] = {"application/json": as_json}
    operations = [result.ok() for result in schemathesis.openapi.from_dict(described).get_all_operations()]

    for operation in operations:
        has_input = bool(operation.body or operation.query)
        for mode in MODES if has_input else MODES[:1]:

            @given(operation.as_strategy(generation_mode=mode))
            @settings(
                max_examples=CASES,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            def fuzz(case):
                fuzzer.try_case(case)

            try:
                fuzz()
            except (Unsatisfiable, schemathesis.core.control.SkipTest):
                assert mode is schemathesis.GenerationMode.NEGATIVE  # The call has no input that could be wrong.

    assert not fuzzer.faults, "\n".join(f"{call}: {error}\n    {sent}" for (call, error), sent in fuzzer.faults.items())
    unanswered = [call for call, statuses in fuzzer.statuses.items() if min(statuses) >= 300]
    print(f"{sum(map(Counter.total, fuzzer.statuses.values()))} requests. Never accepted: {unanswered}")
    assert len(fuzzer.statuses) == len(operations) and len(unanswered) < len(operations) / 2
