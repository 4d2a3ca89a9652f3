"""Schemathesis against every API call. Each call must be accepted at least once, and none may meet a server error.

Generated values seldom pass a call's first check, so they go to a real address, and into a body that works.
NESTMARK_FUZZ_CASES=5 makes it a longer search, which also runs the jobs that it starts.
NESTMARK_FUZZ_ONLY keeps it to the URL names that match. NESTMARK_TEST_DATABASE_URL runs it on PostgreSQL.
"""

import json
import logging
import os
import re
import socket
from collections import Counter, defaultdict
from random import Random
from urllib.parse import parse_qsl, urlencode

import schemathesis
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable

from tests.support.url_table import ROWS
from tests.support.working_requests import ROLES, connected, problem_with, roles_for, working_request
from tests.support.world import Visitor, World, undone

CASES = int(os.environ.get("NESTMARK_FUZZ_CASES", "1"))
ONLY = os.environ.get("NESTMARK_FUZZ_ONLY", "")
IS_LONG = CASES > 1
MODES = list(schemathesis.GenerationMode) if IS_LONG else [schemathesis.GenerationMode.POSITIVE]
AWKWARD = [
    *(0, -1, 2**15, 2**31, 2**63 - 1, 10**30, 1e308, "9" * 30, "9" * 5000, "1e999", "NaN", "1/0", "²", "1e-999999999"),
    *("", " ", "a\0b", "\ud800", "é" * 300, "a\nb", "../x", "{{ 1 }}", None, True, [], {}, [[]], [None], {"a": {}}),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "9999-12-31T23:59:59Z"),
]
# The models that an id may stand for, by the name of its field.
MODELS = {
    "courses.Course": "course",
    "courses.Section": "section sections",
    "courses.Enrolment": "enrolment student",
    "courses.Assignment": "assignment assignments",
    "courses.AssignmentItem": "item items",
    "courses.Pool": "pool",
    "grading.Answer": "answer up_to after",
    "grading.RubricLine": "lines",
    "question_bank.Bank": "bank",
    "question_bank.Item": "item",
    "question_bank.ItemVersion": "version",
}


def operations():
    """By method and path, with a star for each parameter."""
    described = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    for methods in described["paths"].values():
        for call in methods.values():
            if as_json := call.get("requestBody", {}).get("content", {}).get("application/json"):
                call["requestBody"]["content"] = {"application/json": as_json}
    found = [result.ok() for result in schemathesis.openapi.from_dict(described).get_all_operations()]
    return {(each.method.upper(), re.sub(r"{\w+}", "*", each.path)): each for each in found}


def cases_of(operation):
    cases = []
    for mode in MODES if operation.body or operation.query else []:

        @given(operation.as_strategy(generation_mode=mode))
        @settings(max_examples=CASES + 1, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        def keep(case):
            cases.append(case)

        try:
            keep()
        except (Unsatisfiable, schemathesis.core.control.SkipTest):
            assert mode is schemathesis.GenerationMode.NEGATIVE  # The call has no input that could be wrong.
    return cases


def fields_of(operation):
    """Those that the call's body may have."""
    schema = operation.schema.raw_schema
    content = schema["paths"][operation.path][operation.method.lower()].get("requestBody", {}).get("content", {})
    component = next(iter(content.values()), {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    return schema["components"]["schemas"].get(component, {}).get("properties", {})


def spoiled_inside(value):
    if isinstance(value, SimpleUploadedFile):
        return [SimpleUploadedFile(name, str(awkward).encode(errors="replace")) for awkward in AWKWARD[7:22]
                for name in ("a.yaml", "a.csv", "a.zip")]  # fmt: skip
    if isinstance(value, list):
        return [[awkward] for awkward in AWKWARD] + [value * 2]
    places = value.items() if isinstance(value, dict) else []
    return [value | {key: new} for key, inner in places for new in AWKWARD + spoiled_inside(inner)]


class Fuzzer:
    def __init__(self, world, log):
        self.world, self.log, self.chance, self.faults = world, log, Random(0), {}
        self.statuses, self.ids = defaultdict(Counter), defaultdict(list)
        for label, names in MODELS.items():
            for name in names.split():
                self.ids[name] += apps.get_model(label).objects.order_by("pk").values_list("pk", flat=True)[:40]

    def with_real_ids(self, value, name=""):
        if isinstance(value, dict):
            return {key: self.with_real_ids(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.with_real_ids(inner, name) for inner in value]
        is_id = type(value) is int and name in self.ids and self.chance.random() < 0.9
        return self.chance.choice(self.ids[name]) if is_id else value

    def fuzz(self, row, visitor, operation, url, body, *, spoil):
        path, _, usual_query = url.partition("?")
        query, fields = dict(parse_qsl(usual_query)), fields_of(operation)
        whole, one_change = [], []
        for case in cases_of(operation):
            drawn_query, drawn = self.with_real_ids(dict(case.query or {})), self.with_real_ids(case.body)
            whole += [(query | drawn_query, body), (query, drawn if isinstance(drawn, dict | list) else body)]
            if isinstance(drawn, dict) and "files" not in body:
                whole.append((query, drawn | body))
                one_change += [(query, body | {name: value}) for name, value in drawn.items()]
        if spoil:
            asked = [parameter.name for parameter in operation.query]
            one_change += [(query | {name: new}, body) for name in asked for new in AWKWARD + self.ids.get(name, [])]
            one_change += [(query, body | {name: new}) for name in fields for new in AWKWARD + self.ids.get(name, [])]
            one_change += [(query, body | {name: new}) for name in body for new in spoiled_inside(body[name])]
            one_change += [(query, {key: body[key] for key in body if key != name}) for name in body]
        some = one_change if IS_LONG else self.chance.sample(one_change, min(3, len(one_change)))
        for query, body in whole + some:
            self.send(row, visitor, f"{path}?{urlencode(query, doseq=True, errors='surrogatepass')}", body)

    def send(self, row, visitor, url, body):
        if isinstance(body, dict) and isinstance(body.get("files"), SimpleUploadedFile):
            body = {k: v if k == "files" else str(v).encode(errors="replace").decode() for k, v in body.items()}
        self.log.clear()
        with undone():
            reply = visitor.send(row.method, url, body)
            if IS_LONG and reply.status_code == 202:
                self.world.run_tasks()
        self.statuses[row.method, row.name][reply.status_code] += 1
        errors = [record.exc_info[1] for record in self.log.records if record.exc_info]
        if reply.status_code >= 500 or errors:
            call = f"{row.method} {row.name}: {reply.status_code} {errors!r:.200}"
            self.faults.setdefault(call, f"{visitor.role} {url[:200]} {body!r:.500}")
        return reply


def refuse_to_look_up(*arguments, **options):
    raise socket.gaierror("Generated addresses are never looked up.")


def test_every_call_of_the_api_is_reached_and_none_meets_a_server_error(run_tasks, monkeypatch, caplog):
    world, unreached, refusals = World(run_tasks), operations(), []
    described, fuzzer = dict(unreached), Fuzzer(world, caplog)
    caplog.set_level(logging.ERROR)
    with connected(world), monkeypatch.context() as patched:
        patched.setattr(socket, "getaddrinfo", refuse_to_look_up)
        visitors = {role: Visitor(world, role) for role in [*ROLES, "ta", "other ta"]}
        for row in [row for row in ROWS if row.is_api]:
            roles = roles_for(row)
            for role in roles + [role for role in ("ta", "other ta") if IS_LONG and role in row.allowed]:
                with visitors[role].visit():
                    url, body, _ = working_request(row, visitors[role])
                    call = row.method, re.sub(r"<[^>]+>", "*", "/" + resolve(url.partition("?")[0]).route)
                    if problem := problem_with(row, fuzzer.send(row, visitors[role], url, body)):
                        refusals += [f"{role}: {row.method} {row.name}: {problem}"] * (role in roles)
                        continue
                    is_first = unreached.pop(call, None) is not None
                    if (is_first or IS_LONG) and re.search(ONLY, row.name):
                        fuzzer.fuzz(row, visitors[role], described[call], url, body, spoil=is_first)

    replies = sum(fuzzer.statuses.values(), Counter())
    print(f"{replies.total()} requests to {len(described)} calls, by status: {dict(sorted(replies.items()))}")
    assert not fuzzer.faults, "\n".join(f"{call}\n    {sent}" for call, sent in fuzzer.faults.items())
    assert not refusals, "Mend these in tests/support/working_requests.py:\n" + "\n".join(refusals)
    assert list(unreached) == []
