"""What people write stays text in all that leaves the site. Pages are in test_every_url.py."""

import csv
import email.policy
import io
import json
import logging
import re
import smtplib
import zipfile
from contextlib import suppress
from html.parser import HTMLParser
from xml.etree import ElementTree

import openpyxl
import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import call_command

from accounts.models import User
from courses.models import Assignment, Course, Enrolment, Section
from grading.gradebook.exporting import SHAPES
from lms.exports.formats import FORMATS
from nestmark.logs import JsonFormatter
from question_bank.format.folder import bundled_bank
from question_bank.format.loading import load_item
from question_bank.variants.certification import certify
from tests.support.bank_samples import EVERY_WIDGET
from tests.support.courses import make_assignment, make_class
from tests.support.grading import TWO_SUMS, answer, open_question
from tests.support.world import with_prose
from ui.models import Job

HOSTILE = {
    "formula": '=HYPERLINK("bait")',
    "formula after blanks": " \t@SUM(bait)",
    "formula after a separator": 'a;=bait,+bait\t-bait;"@bait"',
    "new lines": "a\r\nBcc: bait\n\n=bait\u2028\x85.",
    "markup": "]]></text>\"'><x-bait a=1>&#x3c;",
    "encoded word": "=?utf-8?q?bait=0D=0ABcc:_b?=",
    "path": '../../bait"; filename="a.exe',
    "controls": "\x1b[2J\x9b2J\x07\x0b\u202ebait\uffff",
    "template": "{{ 7 * 7 }}{% bait %}%s{0}",
}
every_kind = pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


@pytest.fixture
def room(db, text, settings):
    """The text is stored as it is, whatever a form would have made of it."""
    settings.CAN_SEND_MAIL = True
    room = make_class(students=2)
    room.homework = make_assignment(room.course, TWO_SUMS)
    answer(open_question(room.homework, room.students[0]), total=text)
    Section.objects.create(course=room.course, name=text).enrolments.add(*room.students)
    Course.objects.update(code=text, title=text, term=text)
    Assignment.objects.update(title=text)
    User.objects.update(name=text)
    named = dict.fromkeys(["name", "given_name", "family_name", "username", "student_id", "platform_id"], text)
    Enrolment.objects.filter(pk=room.students[0].pk).update(**named)
    User.objects.filter(pk=room.students[0].user_id).update(username=text)
    room.path = f"/courses/{room.course.pk}"
    return room


def name_of(reply):
    header = email.message_from_string(f"Content-Disposition: {reply['Content-Disposition']}", policy=email.policy.HTTP)
    assert reply["Content-Disposition"].isascii() and len(header["Content-Disposition"].params) == 1
    name = header.get_filename()
    assert not re.search(r"[/\\\n]", name) and not CONTROLS.search(name)
    return name


def formulas_in(content, *, allowed=()):
    """As a spreadsheet would find them, whichever separator its user's country has."""
    table = content.decode("utf-8-sig")
    cells = [
        cell for mark in ",;\t" for row in csv.reader(io.StringIO(table, newline=""), delimiter=mark) for cell in row
    ]
    return [cell for cell in cells if re.match(r"\s*[=+@-]", cell) and not cell.startswith(allowed)]


@every_kind
def test_in_every_file_of_grades_or_links_and_in_its_name(room, text, api_as, client):
    instructor = api_as(room.instructor.user)
    for shape in SHAPES:
        asked = {"shape": shape, "headings": [{"assignment": room.homework.pk, "heading": text}], "remember": False}
        reply = instructor.post(f"/api/v1{room.path}/gradebook/export/", asked)
        assert name_of(reply).endswith(".xlsx" if shape == "xlsx" else ".csv"), shape
        if shape == "xlsx":
            cells = [cell for row in openpyxl.load_workbook(io.BytesIO(reply.content)).active for cell in row]
            assert {cell.data_type for cell in cells if "bait" in str(cell.value)} == {"s"}
        else:
            rows = list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"), newline="")))
            assert len(rows) == 3 + (shape == "canvas") and len(set(map(len, rows))) == 1, shape
            assert b"bait" in reply.content and formulas_in(reply.content) == [], shape

    client.force_login(room.instructor.user)
    links = client.post(f"{room.path}/invitations/", {"by": "file"})
    assert name_of(links).endswith(".csv") and b"bait" in links.content
    assert formulas_in(links.content, allowed='="0') == []


@every_kind
def test_in_a_students_own_export(room, text, api_as):
    administrator = api_as(User.objects.create_user("admin", is_superuser=True))
    reply = administrator.get(f"/api/v1/accounts/{room.students[0].user_id}/data/")
    exported = reply.json()
    assert name_of(reply).endswith(".json") and not CONTROLS.search(reply.text)
    assert exported["person"]["name"] == exported["courses"][0]["title"] == text


@every_kind
def test_in_every_mail(room, text, api_as, client, run_tasks):
    unclaimed, claimed = (student.user for student in room.students)
    client.force_login(claimed)
    api_as(room.instructor.user).post(f"/api/v1{room.path}/invitations/", {"enrolment": room.students[0].pk})
    api_as(room.instructor.user).post(f"/api/v1{room.path}/invitations/", {"enrolment": room.students[1].pk})
    client.post("/forgotten-password/", {"login": unclaimed.email})
    run_tasks()

    sent = [email.message_from_bytes(each.message().as_bytes(), policy=email.policy.default) for each in mail.outbox]
    assert sorted(each["To"] for each in sent) == [unclaimed.email, unclaimed.email, claimed.email]
    for message in sent:
        usual = "subject from to date message-id mime-version content-type content-transfer-encoding"
        assert {name.lower() for name in message} == set(usual.split()) and not message.defects
        assert message.get_content_type() == "text/plain"
        subject, body = str(message["Subject"]), message.get_content()
        assert not CONTROLS.search(subject + body) and len(subject.splitlines()) == 1
        assert "Choose a new" in subject or "bait" in subject
        assert ("utf-8" in subject) == ("utf-8" in text and "bait" in subject)
        # The text never gets a line of its own, on which it could pass for the site's words.
        assert all(line.startswith(("Hello", "You have", "The link")) for line in body.splitlines() if "bait" in line)


@pytest.mark.parametrize("text", ["Plain"])
def test_an_address_that_the_mail_server_refuses_holds_up_nobody_elses_invitation(room, api_as, run_tasks, monkeypatch):
    refused, send = room.students[0].email, EmailBackend.send_messages

    def picky(backend, messages):
        if messages[0].to == [refused]:
            raise smtplib.SMTPRecipientsRefused({refused: (550, b"No such user")})
        return send(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", picky)
    api_as(room.instructor.user).post(f"/api/v1{room.path}/invitations/", {})
    run_tasks()
    job = Job.objects.get(kind="courses.invite")
    assert job.status == "done" and "print their links: Plain." in job.notes[0]
    assert [room.students[1].email] in [each.to for each in mail.outbox]


@every_kind
def test_in_what_commands_print_to_a_terminal(room, text, capsys, tmp_path):
    with (tmp_path / "roster.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["name", "email"], [text, "new@example.edu"]])
    for command in (["erase_student", room.students[0].user.email], ["import_roster", tmp_path / "roster.csv"]):
        with suppress(SystemExit):
            call_command(*command)
        printed = capsys.readouterr()
        assert re.search("bait|control character", printed.out + printed.err)
        assert not CONTROLS.search(printed.out + printed.err)
        assert printed.err.count("\n") <= 1


@every_kind
def test_in_the_log(room, text, api_as, caplog, monkeypatch):
    def fail(*arguments, **options):
        raise ValueError(text)

    monkeypatch.setattr("grading.gradebook.api.export_grades", fail)
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "django")
    instructor = api_as(room.instructor.user)
    instructor.raise_request_exception = False
    instructor.post(f"/api/v1{room.path}/gradebook/export/?{text}", {"shape": "csv", "section": 1, "note": text})
    instructor.get(f"/{text}/", headers={"Referer": text})
    instructor.get("/", headers={"Host": text})
    lines = [JsonFormatter().format(record) for record in caplog.records]
    assert {json.loads(line).get("status") for line in lines} >= {500, 404, 400}
    assert [line for line in lines if "bait" in line or not (line.isascii() and line.isprintable())] == []


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}


@pytest.mark.parametrize("format", FORMATS)
def test_in_exported_questions(format):
    def exported(text):
        item = load_item(with_prose(EVERY_WIDGET, lambda prose: f"{prose} {text}"), bundled_bank().resources)
        drawn = certify(item, "a seed", 0)
        sheet = FORMATS[format].sheet(item, drawn.variant, drawn.keys, number=1, of=1, program="lme4")
        content = FORMATS[format].write(item.title, [sheet])
        archive = zipfile.ZipFile(io.BytesIO(content)) if format == "canvas" else None
        files = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")] if archive else [content]
        elements = [each for file in files for each in ElementTree.fromstring(file).iter()]
        as_html = [each.text for each in elements if each.get("texttype") == "text/html"]
        as_html += [each.findtext("text") for each in elements if each.get("format") == "html"]
        html = "".join(as_html)
        asked = "".join(each.findtext("questiontext/text") for each in elements if each.get("type") == "cloze")
        gaps = re.findall(r"{\d+:[A-Z_]+:", asked)
        return [each.tag for each in elements], Tags(html).names, gaps, html.count("bait")

    plain = exported("bait")
    assert plain[-1] > 5
    assert exported("]]></text>\"'><x-bait onclick=a>&amp;lt;b> {1:NUMERICAL:=5} ~=#}") == plain
