from fractions import Fraction

import pytest

from grading.models import Mark
from grading.review import rubrics, together
from tests.support.courses import add_student
from tests.support.grading import given, open_question, score_of
from tests.support.review import add_ta, answered
from ui.models import Job


def credit(answer):
    return score_of(answer.question).part(answer.part).credit


def mark(caller, answer, **body):
    return caller.post(f"/api/v1/answers/{answer.pk}/marks/", body)


def edit(caller, line, **body):
    return caller.patch(f"/api/v1/rubric-lines/{line}/", {"reason": "Agreed at the meeting"} | body)


def test_an_essay_is_marked_by_its_items_rubric(essay, rubric, ta, api):
    mark(ta, essay, lines=rubric[1:])
    assert credit(essay) == Fraction(2, 3)
    seen = api.get(f"/api/v1/submissions/{essay.submission_id}/").json()["parts"][0]
    assert seen["rubric"] == ["Links the correlation to lost information"]


def test_lines_add_up_to_between_nothing_and_everything(essay, rubric, ta):
    url = f"/api/v1/rubrics/{essay.question.assignment_item_id}/why/"
    penalty = ta.post(url, {"text": "Confuses the levels", "credit": "-1/2"}).json()["id"]
    for start, lines, expected in ((1, [penalty], "1/2"), (0, [penalty], "0"), (0.5, rubric, "1")):
        assert mark(ta, essay, start=start, lines=lines).json()["mark"]["credit"] == expected


def test_editing_a_line_adds_a_mark_wherever_the_line_is_in_force(group, homework, essay, rubric, ta, other_ta):
    replaced = answered(homework, group.students[1], why="Another.")
    mark(ta, essay, start="1/6", lines=rubric[:1], comment="Good start.")
    mark(ta, replaced, lines=rubric[:1])
    mark(ta, replaced, lines=rubric[1:])
    assert edit(other_ta, rubric[0], credit="1/2", text="Names the effect").json()["answers"] == 1
    assert (credit(essay), credit(replaced)) == (Fraction(2, 3), Fraction(2, 3))
    _, old, new = essay.marks.order_by("id")
    assert (old.credit, old.rubric[0]["credit"]) == (Fraction(1, 2), "1/3")
    assert (new.comment, new.author.name, new.rubric[0]["text"]) == ("Good start.", "TA 2", "Names the effect")
    assert "Agreed at the meeting" in new.reason
    edit(ta, rubric[0], retired=True)
    assert credit(essay) == Fraction(1, 6)
    assert mark(ta, essay, lines=rubric).status_code == 409


def test_an_edit_needs_a_reason_and_the_lines_latest_edition(essay, rubric, ta):
    mark(ta, essay, lines=rubric)
    assert edit(ta, rubric[0], credit=0, reason="").status_code == 400
    assert edit(ta, rubric[0], credit=0, seen_edition=1).status_code == 200
    assert edit(ta, rubric[0], credit=1, seen_edition=1).status_code == 409
    assert credit(essay) == Fraction(2, 3)


def test_a_ta_cannot_edit_a_line_that_marks_of_other_sections_use(group, essay, rubric, ta, api_as):
    limited = api_as(add_ta(group.course, students=[group.students[1]]).user)
    mark(ta, essay, lines=rubric[:1])
    assert "outside your sections" in edit(limited, rubric[0], credit=1).json()["detail"]
    assert credit(essay) == Fraction(1, 3)
    assert edit(limited, rubric[1], credit=1).status_code == 200


def test_a_line_of_another_part_cannot_be_used(homework, student, rubric, ta):
    assert mark(ta, answered(homework, student, total=1), lines=rubric).status_code == 409


def test_the_rubric_page_edits_a_line_in_points(essay, rubric, ta, desk):
    mark(ta, essay, lines=rubric[:1])
    page = f"/rubrics/{essay.question.assignment_item_id}/why/"
    form = {"line": rubric[0], "edition": 1, "text": "New words", "points": "1.5"}
    assert "New words</textarea>" in desk.post(page, form).text
    assert "The line was in 1 mark." in desk.post(page, form | {"reason": "Fairer"}, follow=True).text
    assert credit(essay) == Fraction(1, 2)


@pytest.fixture
def slips(group, homework):
    students = [*group.students, *(add_student(group.course, f"Student {n}") for n in (3, 4, 5))]
    return [answered(homework, each, total=given(open_question(homework, each))) for each in students]


@pytest.fixture
def alike(group, homework):
    query = f"item={homework.items.get().pk}&part=total&mistake=variance-ratio"
    return f"/courses/{group.course.pk}/review/together/?{query}"


def test_marking_together_leaves_peoples_marks_open_answers_and_newer_ones(slips, alike, desk, other_ta):
    mark(other_ta, slips[0], start=1, reason="Seen in class")
    other_ta.post(f"/api/v1/answers/{slips[1].pk}/claim/")
    assert desk.get(alike).context["count"] == 4
    done = desk.post(alike, {"start": "0.5", "reason": "A small slip", "up_to": slips[3].pk}, follow=True)
    assert [credit(each) for each in slips] == [1, 0, Fraction(1, 2), Fraction(1, 2), 0]
    assert "Marked 2 answers." in done.text
    assert "TA 2 has this answer open" in done.text


def test_marking_together_stays_within_a_tas_sections(group, slips, alike, api_as):
    limited = api_as(add_ta(group.course, students=group.students[:1]).user)
    assert limited.post(f"/api/v1{alike}", {"start": 1, "reason": "Ambiguous"}).json()["answers"] == 1
    assert [credit(each) for each in slips] == [1, 0, 0, 0, 0]


def test_long_changes_are_jobs_whose_steps_can_be_repeated(homework, slips, alike, ta, run_tasks, monkeypatch):
    monkeypatch.setattr("grading.review.batches.BATCH", 2)
    line = ta.post(f"/api/v1/rubrics/{homework.items.get().pk}/total/", {"text": "One arm", "credit": 0.5}).json()["id"]
    changes = (
        (lambda: ta.post(f"/api/v1{alike}", {"lines": [line], "reason": "A slip"}), together.TOGETHER, Fraction(1, 2)),
        (lambda: edit(ta, line, credit="25%"), rubrics.REFRESH, Fraction(1, 4)),
    )
    for change, batch, expected in changes:
        job = Job.objects.get(pk=change().json()["job"]["id"])
        assert credit(slips[0]) != expected
        run_tasks()
        assert batch.step(job, [each.pk for each in slips]) == ""
        assert [credit(each) for each in slips] == [expected] * 5
    assert Mark.objects.filter(by_person=True).count() == 10
    first, *_, last = slips[0].marks.order_by("id")
    assert last.feedback_html == first.feedback_html != ""
