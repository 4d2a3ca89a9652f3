from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404, QueryDict
from django.template.loader import render_to_string

from question_bank.display.downloads import data_response
from question_bank.display.fields import read_answers
from question_bank.display.question import present
from question_bank.display.reading import respond
from question_bank.judging import judge
from question_bank.presenting import staff_view
from tests.support.bank_samples import EVERY_WIDGET, loaded_question, sum_item

pytestmark = pytest.mark.django_db


class Form(HTMLParser):
    """The fields that a browser without JavaScript would post."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.name, self.in_text = [], "", False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.name = attrs.get("name", self.name)
        self.in_text = tag == "textarea"
        if (tag == "input" and (attrs["type"] == "text" or "checked" in attrs)) or "selected" in attrs:
            self.fields.append((self.name, attrs["value"]))

    def handle_data(self, data):
        if self.in_text:
            self.fields.append((self.name, data.removeprefix("\n").replace("\n", "\r\n")))
            self.in_text = False


def page_of(loaded, **options):
    question = present(loaded, **options)
    parts = [
        render_to_string("question_bank/question/part.html", {"question": question, "part": p}) for p in question.parts
    ]
    return render_to_string("question_bank/question/statement.html", {"question": question}) + "".join(parts)


def post(loaded, fields, files=None, prefix=""):
    return read_answers(loaded, QueryDict(urlencode(fields)), files or {}, prefix)


def shown_and_posted(loaded, answers, prefix=""):
    return post(loaded, Form(page_of(loaded, answers=answers, prefix=prefix)).fields, prefix=prefix).answers


@pytest.fixture
def loaded():
    return loaded_question(EVERY_WIDGET)


def test_every_kind_of_right_answer_is_still_right_after_a_trip_through_its_widget(loaded):
    keys = {key.id: key.answer for key in staff_view(loaded.item, loaded.variant, loaded.keys).parts}
    verdicts = judge(loaded.item, loaded.variant, loaded.keys, shown_and_posted(loaded, keys, prefix="q7-"))
    assert {part: verdict.outcome for part, verdict in verdicts.items()} == dict.fromkeys(keys, "correct") | {
        "why": None
    }


def test_untouched_widgets_answer_nothing(loaded):
    assert shown_and_posted(loaded, {}) == {}


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("total", '"><script>alert(1)</script>'),
        ("why", "\nTwo lines\n</textarea> & more "),
        ("V", "1\t\n\t4"),
        ("V", "\t\n\t4"),
        ("V", "one\t1, 2\n(\t4"),
        ("V", "1 2 3\n4 5"),
        ("steps", ", C, "),
        ("steps", "B, B, A"),
        ("names", "2=C"),
        ("random", "A, C"),
    ],
)
def test_unfinished_and_unreadable_answers_come_back_as_they_were_typed(loaded, part, text):
    assert shown_and_posted(loaded, {part: text}) == {part: text}
    assert "<script" not in page_of(loaded, answers={part: text})


@pytest.mark.parametrize(
    ("part", "sent", "shown"),
    [
        ("V", "     [,1] [,2]\n[1,]    1    2\n[2,]    3    4", "1\t2\n3\t4"),
        ("V", "array([[1, 2],\n       [3, 4]])", "1\t2\n3\t4"),
        ("steps", "c > a > b", "C, A, B"),
        ("names", "b, c, a", "1=B, 2=C, 3=A"),
        ("random", "AC", "A, C"),
    ],
)
def test_an_answer_sent_through_the_api_fills_the_widget(loaded, part, sent, shown):
    assert shown_and_posted(loaded, {part: sent}) == {part: shown}


def test_a_paste_is_used_instead_of_the_grid(loaded):
    assert post(loaded, {"answer.V.0.0": "9", "answer.V": "1 2\r\n3 4"}).answers == {"V": "1 2\n3 4"}


def test_the_live_reading_shows_maths_or_the_cause_and_no_verdict(loaded, rf):
    def reading(part, text):
        return respond(rf.post("/", {"part": part, f"answer.{part}": text}), loaded).content.decode()

    right, wrong = reading("rho", "tau^2/(tau^2+sigma^2)"), reading("rho", "tau^2/(tau^2-sigma^2)")
    assert "<mfrac>" in right
    assert right.replace("+", "−") == wrong
    assert "unreadable" in reading("rho", "tau^2/(")
    assert reading("rho", " ") == ""
    assert "Cells still empty: 3" in reading("V", "1\t\n\t")


def test_the_page_needs_no_inline_style_or_script(loaded):
    page = page_of(loaded, answers={"rho": "tau/sigma", "V": "1 2\n3 4"})
    assert "<math" in page
    assert not any(banned in page for banned in (" style=", "<style", "<script", " onclick"))


def test_code_is_typed_or_uploaded_and_the_starter_alone_is_no_answer():
    loaded = loaded_question("code-cluster-trial")
    assert shown_and_posted(loaded, {}) == {}
    typed = {"answer.analyse": "x = 1\r\n", "answer.analyse.language": "python"}
    uploaded = post(loaded, typed, {"answer.analyse.file": SimpleUploadedFile("mine.R", b"x <- 1\r\n")})
    assert (uploaded.answers, uploaded.language) == ({"analyse": "x <- 1\n"}, "r")
    refused = post(loaded, typed, {"answer.analyse.file": SimpleUploadedFile("mine.docx", b"PK")})
    assert (refused.answers, list(refused.problems)) == ({"analyse": "x = 1\n"}, ["analyse"])


def test_only_data_meant_for_the_student_can_be_downloaded():
    tables = "data:\n  open: {table: {x: '[a, 7]'}}\n  closed: {table: {x: '[a]'}, download: false}\n"
    loaded = loaded_question(sum_item(extra=tables))
    assert data_response(loaded).content.decode().split() == ["x", str(loaded.variant.givens["a"]), "7"]
    with pytest.raises(Http404):
        data_response(loaded, "closed")
