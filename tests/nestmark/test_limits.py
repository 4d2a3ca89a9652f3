"""Each stated limit, just inside it and past it, with memory and CPU time capped."""

import io
import resource
import signal
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command, get_commands, load_command_class
from openpyxl import Workbook

from grading.models import Answer
from question_bank.format.folder import bundled_item
from question_bank.store.banks import make_bank
from sandbox.pool import confinement_problem
from tests.support.bank_samples import EVERY_WIDGET, sum_item
from tests.support.courses import make_assignment, make_class
from tests.support.grading import given, open_question
from tests.support.review import EXPLAIN

pytestmark = pytest.mark.needs("sandbox")  # The caps, too, are Linux's.
KB, MB = 2**10, 2**20
DOUBLE = """
id: double-it
title: Doubling
skills: [B1]
given:
  n: {from: 11, to: 900}
text: Each arm has {{ n }} patients.
parts:
  - id: code
    kind: code
    ask: Write `double(n)`.
    function: double
    arguments: {n: n}
    limits: {cpu_seconds: 2}
    returns:
      total: {key: 2 * n}
    vary: {n: [n + 1, n + 2]}
    solution:
      python: |
        def double(n):
            return {"total": 2 * n}
      r: double <- function(n) list(total = 2 * n)
"""
RIGHT_CODE = "def double(n):\n    return {'total': 2 * n}\n"


@contextmanager
def capped(megabytes=300, seconds=5):
    """Past the cap on memory an allocation fails, and past the cap on CPU time the test does."""
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    usual = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"It took over {seconds} s of CPU."))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    resource.setrlimit(resource.RLIMIT_AS, (mapped + megabytes * MB, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, usual)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)


def test_the_caps_bite():
    with pytest.raises(MemoryError), capped(megabytes=50):
        bytearray(200 * MB)
    with pytest.raises(pytest.fail.Exception), capped(seconds=0.01):
        while True:
            pass


@pytest.fixture
def room(db):
    return make_class(students=1)


@pytest.fixture
def sitting(room, api_as, run_tasks):
    """Opens a question, and gives a function that submits one answer to it and tells what became of it."""

    def sit(item):
        question = open_question(make_assignment(room.course, item, attempt_limit=None), room.students[0])
        student = api_as(room.students[0].user)

        def submit(language="python", **answers):
            with capped():
                reply = student.post(
                    f"/api/v1/questions/{question.pk}/submissions/", {"answers": answers, "language": language}
                )
            if reply.status_code != 201:
                return reply.status_code, reply.text
            run_tasks()
            [part] = student.get(f"/api/v1/submissions/{reply.data['id']}/").json()["parts"]
            return part["outcome"], part["message"]

        return question, submit

    return sit


def test_a_typed_answer_may_have_2000_characters(sitting):
    question, submit = sitting(EXPLAIN)
    right = str(2 * given(question))
    for past, limit in [
        (f"{right}.".ljust(2001, "0"), "2,000"),
        ("1+" * 100_000, "2,000"),
    ]:
        outcome, message = submit(total=past)
        assert outcome == "invalid" and limit in message
        assert Answer.objects.filter(text=past).exists()
    assert submit(total=f"{right}.".ljust(2000, "0"))[0] == "correct"


@pytest.mark.parametrize(
    ("part", "before", "inside"),
    [("rho", "tau^2 / (tau^2 + sigma^2) * ", "1"), ("model", "score ~ (1 | school) + ", "age")],
)
def test_a_formula_or_a_model_may_have_50_levels_and_2000_characters(sitting, part, before, inside):
    _, submit = sitting(EVERY_WIDGET)

    def nested(levels):
        return before + "(" * levels + inside + ")" * levels

    for past, limit in [(nested(51), "50"), (nested(900), "50"), (before + inside.rjust(2001 - len(before)), "2,000")]:
        outcome, message = submit(**{part: past})
        assert outcome == "invalid" and limit in message
    assert submit(**{part: before + nested(50).removeprefix(before).rjust(2000 - len(before))})[0] == "correct"


def test_a_matrix_may_have_2000_characters_and_no_depth_of_brackets_upsets_it_or_a_number(sitting):
    _, submit = sitting(EVERY_WIDGET)
    deep = "(" * 900 + "1" + ")" * 900
    assert {submit(total=deep)[0], submit(V=f"{deep} 1; 1 1")[0], submit(V="[" * 900 + "1" + "]" * 900)[0]} == {
        "invalid"
    }
    outcome, message = submit(V="1 1;" + " " * 1994 + "1 1")
    assert outcome == "invalid" and "2,000" in message
    assert submit(V="1 1;" + " " * 1993 + "1 1")[0] == "wrong"


def test_an_essay_may_have_20000_characters(sitting):
    _, submit = sitting(EXPLAIN)
    outcome, message = submit(why="é" * 20_001)
    assert outcome == "invalid" and "20,000" in message
    assert submit(why="🙂" * 20_000)[0] not in ("invalid", 400, 413)
    assert sorted(len(answer.text) for answer in Answer.objects.all()) == [20_000, 20_001]


def test_a_person_may_submit_60_times_a_minute(sitting, monkeypatch):
    _, submit = sitting(EXPLAIN)
    monkeypatch.setattr("ui.throttle.time", type("Stopped", (), {"time": lambda: 1_800_000_000}))
    assert {submit(total=f"-{n}")[0] for n in range(1, 61)} == {"wrong"}
    status, message = submit(total="-61")
    assert status == 429 and "60" in message
    assert Answer.objects.count() == 60


def test_code_may_have_200_kb_its_cpu_time_512_mb_and_1_mb_of_output(sitting):
    _, submit = sitting(DOUBLE)
    for size in (200 * KB + 1, 30 * MB):
        status, message = submit(code=RIGHT_CODE.ljust(size, "#"))
        assert status == 413 and "200 KB" in message
    for past, limit in [
        ("while True: pass", "2 s of CPU"),
        ("import time\n    while time.process_time() < 2.6: pass", "2 s of CPU"),
        ("held = bytes(513 * 2**20)", "512 MB"),
        ("print('x' * 2**20)", "1 MB"),
        ("while True: print('x' * 1000)", "1 MB"),
    ]:
        outcome, message = submit(code=f"def double(n):\n    {past}\n    return {{'total': 2 * n}}")
        assert outcome != "correct" and limit in message, past
    near_every_limit = (
        "import time\ndone = []\ndef double(n):\n    if not done:\n        done.append(bytes(480 * 2**20))\n"
        "        print('x' * (2**20 - 1))\n        started = time.process_time()\n"
        "        while time.process_time() < started + 1.4: sum(range(10**6))\n    return {'total': 2 * n}\n"
    )
    outcome, message = submit(code=near_every_limit.ljust(200 * KB, "#"))
    assert outcome == "correct", message


@pytest.mark.needs("r")
def test_r_code_has_the_same_limits(sitting):
    assert not confinement_problem("r")  # This starts R, which would otherwise be part of the first job.
    _, submit = sitting(DOUBLE.replace("cpu_seconds: 2", "cpu_seconds: 1"))
    for past, limit in [
        ("repeat {}", "1 s of CPU"),
        ("held <- numeric(513 * 2^17)", "512 MB"),
        ('repeat cat(strrep("x", 1000))', "1 MB"),
    ]:
        outcome, message = submit("r", code=f"double <- function(n) {{ {past}; list(total = 2 * n) }}")
        assert outcome != "correct" and limit in message, past


def test_code_has_10_seconds_unless_its_item_says_otherwise():
    """The tests above show that an item's limits bite, in less time."""
    limits = bundled_item("code-cluster-trial").part("analyse").limits
    assert (limits.cpu_seconds, limits.memory_mb) == (10, 512) and not limits.model_fields_set


def test_every_other_way_in_has_the_same_limits(room, api_as, client):
    def question(item):
        return f"/api/v1/questions/{open_question(make_assignment(room.course, item), room.students[0]).pk}"

    student, author = api_as(room.students[0].user), api_as(room.instructor.user)
    essay, code, bank = question(EXPLAIN), question(DOUBLE), make_bank(room.instructor.user, "Own").pk
    client.force_login(room.students[0].user)
    long_code, long_item = RIGHT_CODE.ljust(200 * KB + 1, "#"), sum_item().ljust(256 * KB + 1, "#")
    rows = "y\n" + "1\n" * 50_001
    people = "".join(f"Student {n} <s{n}@example.edu>\n" for n in range(20_001))
    for send, path, body, limit in [
        (student.post, f"{essay}/reading/", {"part": "total", "text": "1+" * 50_000}, "2,000"),
        (student.post, f"{code}/runs/", {"part": "code", "code": long_code}, "200 KB"),
        (student.put, f"{code}/drafts/", {"answers": {"code": long_code * 20}}, "200 KB"),
        (client.post, f"{code.removeprefix('/api/v1')}/", {"answer.code": long_code}, "200 KB"),
        (author.post, f"/api/v1/banks/{bank}/items/", {"source": long_item}, "256 KB"),
        (author.post, "/api/v1/item-previews/", {"bank": bank, "source": long_item}, "256 KB"),
        (author.put, f"/api/v1/banks/{bank}/files/data/long.csv", {"text": rows}, "50,000"),
        (author.post, f"/api/v1/courses/{room.course.pk}/roster/", {"text": people}, "20,000"),
    ]:
        with capped():
            reply = send(path, body)
        assert limit in reply.text, f"{path}: {reply.status_code} {reply.text[:300]}"


@pytest.mark.parametrize(
    ("command", "content", "limit"),
    [
        (["fit", "long.csv", "y ~ 1 + (1 | g)"], lambda: "y,g\n" + "1,a\n" * 1_000_000, "50,000"),
        (["import_roster", "long.csv"], lambda: "email\n" + "a@b.c\n" * 1_000_000, "20,000"),
        (["check_bank", "long.yaml"], lambda: sum_item().ljust(256 * KB + 1, "#"), "256 KB"),
        (["grade_code", "code-cluster-trial", "long.py"], lambda: "x = 1".ljust(200 * KB + 1, "#"), "200 KB"),
        (["import_roster", "endless.csv"], None, "20 MB"),
        (["fit", "endless.csv", "y ~ 1 + (1 | g)"], None, "MB"),
        (["check_bank", "endless.yaml"], None, "MB"),
        (["grade_code", "code-cluster-trial", "endless.py"], None, "20 MB"),
    ],
)
def test_commands_have_the_same_limits(command, content, limit, tmp_path, monkeypatch, capsys):
    """A file with no content is of 4 GB, and takes no room on the disk."""
    monkeypatch.chdir(tmp_path)
    with Path(next(word for word in command if "." in word)).open("w") as file:
        file.write(content()) if content else file.truncate(4 * 2**30)
    command_class = load_command_class(get_commands()[command[0]], command[0])
    with capped(megabytes=600), suppress(SystemExit):
        call_command(command_class, *command[1:])
    assert limit in "".join(capsys.readouterr())


@pytest.fixture
def upload(room, api_as):
    teacher = room.instructor.user
    bank, client = make_bank(teacher, "Own"), api_as(teacher)

    def send(**files):
        body = {"files": [SimpleUploadedFile(name, content) for name, content in files.items()]}
        with capped():
            reply = client.post(f"/api/v1/banks/{bank.pk}/import/", body, format="multipart")
        return reply.status_code, reply.text

    return send


def test_an_item_file_may_have_256_kb(upload):
    for size in (256 * KB + 1, 15 * MB):
        status, message = upload(**{"sum.yaml": sum_item().ljust(size, "#").encode()})
        assert status in (400, 413) and "256 KB" in message
    assert upload(**{"sum.yaml": sum_item().ljust(256 * KB, "#").encode()})[0] == 200


def test_a_data_set_may_have_50000_rows(upload):
    def data_set(rows):
        return ("clinic,y\n" + "".join(f"c{n % 50},{n}\n" for n in range(rows))).encode()

    sampling = sum_item("sample", extra="data:\n  trial: {csv: clinics.csv, group: clinic, count: 5}\n").encode()
    for rows in (50_001, 1_000_000):
        status, message = upload(**{"sample.yaml": sampling, "clinics.csv": data_set(rows)})
        assert status in (400, 413) and "50,000" in message
    assert upload(**{"sample.yaml": sampling, "clinics.csv": data_set(50_000)})[0] == 200


def test_a_simulated_data_set_may_have_50000_rows(room, api_as):
    author, bank = api_as(room.instructor.user), make_bank(room.instructor.user, "Own")

    def preview(clinics, rows):
        design = f"groups: {{clinic: {clinics}}}, rows: {rows}, fixed: [a], random: {{clinic: 1}}, residual_variance: 1"
        source = sum_item(extra=f"data:\n  trial: {{formula: y ~ 1 + (1 | clinic), {design}}}\n")
        with capped():
            return author.post("/api/v1/item-previews/", {"bank": bank.pk, "source": source})

    for clinics, rows in [(2381, 21), (50_000, 50_000)]:
        assert "at most 50,000 rows" in preview(clinics, rows).text
    inside = preview(2500, 20)
    assert inside.status_code == 200 and "at most" not in inside.text and "Add a hundred" in inside.text


def test_a_roster_may_have_20000_rows_and_20_mb_unpacked(room, api_as):
    instructor = api_as(room.instructor.user)

    def preview(name, content):
        body = {"file": SimpleUploadedFile(name, content)}
        with capped(seconds=15):
            return instructor.post(f"/api/v1/courses/{room.course.pk}/roster/", body, format="multipart")

    def roster(rows, note=""):
        return ("name,email,notes\n" + "".join(f"Student {n},s{n}@example.edu,{note}\n" for n in range(rows))).encode()

    workbook = io.BytesIO()
    Workbook().save(workbook)
    with zipfile.ZipFile(workbook, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(20 * MB))
    largest = roster(20_000, "x" * 1000).ljust(20 * MB, b" ")
    for name, content, limit in [
        ("class.csv", roster(20_001), "20,000"),
        ("class.csv", b"email\n" + b"a@b.c\n" * 3_000_000, "20,000"),
        ("class.csv", largest + b" ", "20 MB"),
        ("class.xlsx", workbook.getvalue(), "20 MB"),
    ]:
        reply = preview(name, content)
        assert reply.status_code in (400, 413) and limit in reply.text, reply.text[:200]
    largest = roster(20_000, "x" * 1010)
    assert 19.8 * MB < len(largest) <= 20 * MB
    assert len(preview("class.csv", largest).json()["people"]) >= 20_000
