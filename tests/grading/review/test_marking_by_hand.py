from fractions import Fraction

import pytest
from django.utils import timezone

from grading.models import Claim, Mark
from grading.review.amounts import share_of
from tests.support.courses import make_assignment
from tests.support.grading import answer, given, open_question, right_answers, score_of
from tests.support.review import answered
from ui.errors import Refusal


def save(desk, sent, **fields):
    seen = Mark.objects.filter(answer=sent).standing().get().pk
    return desk.post(f"/answers/{sent.pk}/?show=needs", {"seen_mark": seen} | fields)


def test_a_ta_overrides_a_mark_with_a_comment_that_the_student_sees(homework, student, desk, ta, api):
    slip = answered(homework, student, total=1)
    sheet = ta.get(f"/api/v1/answers/{slip.pk}/").json()
    assert (sheet["text"], int(sheet["key"])) == ("1", 2 * given(slip.question))
    assert save(desk, slip, start="0,5", comment="Right method.", reason="Only for staff").status_code == 302
    assert score_of(slip.question).share == Fraction(1, 8)
    shown = api.get(f"/api/v1/submissions/{slip.submission_id}/")
    assert shown.json()["parts"][0]["comment"] == "Right method."
    assert "Only for staff" not in shown.text
    change = ta.get(f"/api/v1/answers/{slip.pk}/").json()["history"][0]
    assert (change["who"], change["credit"], change["reason"]) == ("TA", "1/2", "Only for staff")


def test_a_mark_does_not_change_without_a_why(homework, student, desk):
    refused = save(desk, answered(homework, student, total=1), start="1")
    assert refused.status_code == 400
    assert "Say why" in refused.text


@pytest.mark.parametrize("start", ["", "4", "-1", "lots", "1/0", "1e999999999"])
def test_points_that_cannot_be_given_are_refused_and_the_comment_is_kept(essay, desk, start):
    refused = save(desk, essay, start=start, comment="A long, careful comment")
    assert refused.status_code == 400
    assert "A long, careful comment" in refused.text
    assert essay.marks.count() == 1


@pytest.mark.parametrize(
    ("typed", "share"), [("1.33", 1), ("1", "3/4"), ("2/3", "1/2"), ("25 %", "1/4"), ("−1", "-3/4")]
)
def test_points_typed_as_they_were_shown_are_exact(typed, share):
    assert share_of(typed, Fraction(4, 3), [Fraction(1)]) == Fraction(share)


def test_words_are_not_points():
    with pytest.raises(Refusal, match="not a number of points"):
        share_of("nan")


def test_an_open_answer_is_passed_over_by_others_until_its_claim_lapses(group, homework, essay, desk, other_ta):
    second = answered(homework, group.students[1], why="Another.")
    take_next = f"/api/v1/courses/{group.course.pk}/review/next/"
    desk.get(f"/answers/{essay.pk}/")
    assert other_ta.post(take_next).json()["id"] == second.pk
    refused = other_ta.post(f"/api/v1/answers/{essay.pk}/marks/", {"start": 1})
    assert (refused.status_code, refused.json()["detail"][:23]) == (409, "TA has this answer open")
    Claim.objects.update(until=timezone.now())
    assert other_ta.post(take_next).json()["id"] == essay.pk
    assert "<strong>TA 2</strong> has this answer open" in desk.post(f"/answers/{essay.pk}/claim/").text


def test_the_loser_of_a_race_sees_the_other_mark_and_keeps_what_they_typed(essay, desk, other_ta):
    form = {"seen_mark": desk.get(f"/answers/{essay.pk}/").context["seen_mark"], "start": "3", "comment": "Mine"}
    other_ta.post(f"/api/v1/answers/{essay.pk}/marks/", {"start": "1/3", "comment": "Theirs", "take_over": True})
    assert desk.post(f"/answers/{essay.pk}/", form | {"do": "names"}).context["seen_mark"] == form["seen_mark"]
    lost = desk.post(f"/answers/{essay.pk}/", form)
    assert lost.status_code == 409
    assert all(words in lost.text for words in ("TA 2 has marked this", "Theirs", "Mine</textarea>"))
    assert score_of(essay.question).part("why").credit == Fraction(1, 3)
    assert desk.post(f"/answers/{essay.pk}/", form | {"seen_mark": lost.context["seen_mark"]}).status_code == 302
    assert score_of(essay.question).part("why").credit == 1


def test_the_api_replaces_anothers_mark_only_once_it_is_seen(essay, ta, other_ta):
    url = f"/api/v1/answers/{essay.pk}/marks/"
    theirs = other_ta.post(url, {"start": 0}).json()["mark"]["id"]
    assert ta.post(url, {"start": 1, "reason": "Too harsh"}).status_code == 409
    assert ta.post(url, {"start": 1, "reason": "Too harsh", "seen_mark": theirs}).json()["mark"]["credit"] == "1"


def test_saving_a_mark_unchanged_adds_nothing(essay, ta, desk):
    ta.post(f"/api/v1/answers/{essay.pk}/marks/", {"start": "1/7", "comment": "Two\nlines"})
    assert save(desk, essay, start="0.43", comment="Two\r\nlines").status_code == 302
    assert essay.marks.count() == 2


def test_a_students_text_stays_text(group, homework, student, desk):
    essay = answered(homework, student, why="<img src=x> is my answer")
    for path in (f"/answers/{essay.pk}/", f"/courses/{group.course.pk}/review/"):
        shown = desk.get(path).text
        assert "&lt;img src=x&gt;" in shown
        assert "<img src=x>" not in shown


def test_every_kind_of_answer_has_a_marking_screen(group, student, desk, ta):
    items = ("derive-the-covariance", "cell-means-interaction", "read-the-syntax", "code-cluster-trial")
    homework, kinds = make_assignment(group.course, *items), set()
    for place in range(len(items)):
        question = open_question(homework, student, place)
        for each in answer(question, **right_answers(question)).answers.all():
            assert desk.get(f"/answers/{each.pk}/").status_code == 200
            sheet = ta.get(f"/api/v1/answers/{each.pk}/").json()
            assert sheet["text"].strip() == sheet["key"].strip()
            kinds.add(sheet["kind"])
    assert kinds >= {"number", "formula", "model", "matrix", "choice", "ordering", "matching", "essay", "code"}
    for root in ("/", "/api/v1/"):
        assert {"y", "arm", "centre"} <= set(desk.get(f"{root}answers/{each.pk}/data/").text.split()[0].split(","))
