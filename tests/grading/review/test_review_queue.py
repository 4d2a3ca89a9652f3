from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

import grading.work
from courses.models import Extension
from grading import marking, tickets
from grading.models import Mark, Ticket
from grading.work import fresh_work
from question_bank.parts.verdict import PartVerdict
from tests.support.courses import add_student, make_assignment, make_class
from tests.support.grading import given, open_question
from tests.support.review import EXPLAIN, add_ta, answered


def test_an_essay_needs_a_person_until_one_marks_it_and_again_if_the_mark_is_withdrawn(essay, ta, listed):
    assert listed() == [essay.pk]
    ta.post(f"/api/v1/answers/{essay.pk}/marks/", {"start": 1})
    assert listed() == []
    ta.post(f"/api/v1/answers/{essay.pk}/withdrawal/", {"reason": "Wrong student"})
    assert listed() == [essay.pk]


@pytest.mark.parametrize(("days", "extended", "waiting"), [(0, False, [1]), (2, False, [0, 1]), (4, True, [0, 1])])
def test_a_newer_essay_stands_in_for_an_older_unless_it_is_late(group, student, listed, ta, days, extended, waiting):
    now, day = timezone.now(), timedelta(days=1)
    homework = make_assignment(group.course, EXPLAIN, due_at=now + day, closes_at=now + 9 * day)
    if extended:
        Extension.objects.create(assignment=homework, enrolment=student, due_at=now + 3 * day)
    first = answered(homework, student, now + 2 * day if extended else now, why="First go.")
    essays = [first, answered(homework, student, now + days * day, why="Second go.")]
    assert listed() == [essays[n].pk for n in waiting]
    for pk in listed():
        assert fresh_work(first.question_id).score.awaiting
        ta.post(f"/api/v1/answers/{pk}/marks/", {"start": 1})
    assert not fresh_work(first.question_id).score.awaiting


def test_a_marker_s_home_page_counts_what_waits(essay, ta, desk):
    assert "1 to mark" in desk.get("/").text
    ta.post(f"/api/v1/answers/{essay.pk}/marks/", {"start": 1})
    assert "to mark" not in desk.get("/").text


def test_the_queue_filters(group, homework, essay, listed, ta):
    first, second = group.students
    slip = answered(homework, first, total=given(essay.question))
    right = answered(homework, second, total=2 * given(open_question(homework, second)))
    elsewhere = answered(make_assignment(group.course, EXPLAIN), second, total=1)
    section = add_ta(group.course, students=[second]).sections.get()
    assert listed(show="all") == [elsewhere.pk, right.pk, slip.pk, essay.pk]
    assert listed(show="all", assignment=elsewhere.question.assignment_id) == [elsewhere.pk]
    assert listed(show="all", section=section.pk) == [elsewhere.pk, right.pk]
    assert listed(item=essay.question.assignment_item_id, part="total") == [right.pk, slip.pk]
    assert listed(student=first.pk) == listed(q=first.email) == [slip.pk, essay.pk]
    assert listed(outcome="correct") == [right.pk]
    assert listed(mistake="variance-ratio") == [slip.pk]
    assert listed(mistake="variance") == []
    ta.post(f"/api/v1/answers/{slip.pk}/marks/", {"start": 1, "reason": "Ambiguous wording"})
    assert listed(outcome="correct", mistake="variance-ratio") == [slip.pk]


@pytest.mark.parametrize("query", ["item=x", "show=most", "student=" + "9" * 30, "part=%00", "after=²"])
def test_a_filter_that_cannot_be_read_is_refused(group, desk, query):
    assert desk.get(f"/courses/{group.course.pk}/review/?{query}").status_code == 400


def test_agreeing_with_a_flagged_mark_clears_the_flag_and_adds_no_mark(homework, student, listed, ta, monkeypatch):
    judge = grading.work.judge
    monkeypatch.setattr(
        grading.work, "judge", lambda *a, **k: {part: replace(v, flagged=True) for part, v in judge(*a, **k).items()}
    )
    doubtful = answered(homework, student, total=1)
    assert listed(show="flagged") == [doubtful.pk]
    sheet = ta.post(f"/api/v1/answers/{doubtful.pk}/marks/", {"start": 0}).json()
    assert listed(show="flagged") == []
    assert not Mark.objects.filter(by_person=True).exists()
    assert (sheet["history"][0]["who"], sheet["history"][0]["what"]) == ("TA", "Agreed with the machine")


def test_a_ta_reaches_only_their_sections(group, homework, essay, api_as, client, listed):
    own = answered(homework, group.students[1], why="Mine to mark.")
    limited = add_ta(group.course, students=[group.students[1]])
    api = api_as(limited.user)
    client.force_login(limited.user)
    assert listed(api) == listed(api, show="all") == [own.pk]
    assert listed(api, student=group.students[0].pk) == []
    for path in ("", "data/"):
        assert api.get(f"/api/v1/answers/{essay.pk}/{path}").status_code == 404
        assert client.get(f"/answers/{essay.pk}/{path}").status_code == 404
    for path in ("claim/", "marks/", "withdrawal/", "second-look/"):
        assert api.post(f"/api/v1/answers/{essay.pk}/{path}", {"start": 1}).status_code == 404
    assert client.post(f"/answers/{essay.pk}/", {"start": 1}).status_code == 404


def test_review_is_closed_to_students_and_to_other_courses(group, essay, rubric, api_as, client, student):
    course, item = f"courses/{group.course.pk}/review", essay.question.assignment_item_id
    paths = [f"{course}/", f"{course}/names/", f"{course}/together/", f"rubrics/{item}/why/"]
    paths += [f"answers/{essay.pk}/{end}" for end in ("", "data/", "claim/")]
    for user, refused in ((student.user, 403), (make_class(0).instructor.user, 404)):
        client.force_login(user)
        for path in paths:
            for caller, root in ((client, "/"), (api_as(user), "/api/v1/")):
                assert {caller.get(root + path).status_code, caller.post(root + path).status_code} - {405} == {refused}
        assert api_as(user).patch(f"/api/v1/rubric-lines/{rubric[0]}/", {"text": "x"}).status_code == refused


def test_hidden_names_are_in_no_page_or_reply(group, homework, student, api, ta, desk):
    slip = answered(homework, student, total=given(open_question(homework, student)))
    api.post(f"/api/v1/questions/{slip.question_id}/second-looks/total/", {"text": "Please look."})
    course = f"courses/{group.course.pk}/review"
    paths = [f"{root}{path}" for root in ("/", "/api/v1/") for path in (f"{course}/?show=all", f"answers/{slip.pk}/")]
    paths.append(f"/{course}/together/?item={slip.question.assignment_item_id}&part=total&mistake=variance-ratio")
    Ticket.objects.create(submission=slip.submission, enrolment=student)
    paths += [f"{root}courses/{group.course.pk}/waiting/" for root in ("/", "/api/v1/")]
    assert all(student.name in desk.get(path).text for path in paths)
    ta.put(f"/api/v1/{course}/names/", {"hidden": True})
    for path in paths:
        shown = desk.get(path).text
        assert "Student #" in shown
        assert not any(secret in shown for secret in (student.name, student.email, student.student_id))


def test_queries_do_not_grow_with_the_class(group, homework, essay, desk):
    def count():
        paths = [f"/courses/{group.course.pk}/review/?show={show}" for show in ("needs", "all")]
        paths += [f"/api/v1/courses/{group.course.pk}/review/", f"/answers/{essay.pk}/?show=needs"]
        with CaptureQueriesContext(connection) as queries:
            assert [desk.get(path).status_code for path in paths] == [200] * 4
        return len(queries)

    count()
    few = count()
    for number in range(6):
        answered(homework, add_student(group.course, f"Student {number + 3}"), why="More.")
    assert count() == few


def test_paging_shows_each_answer_once(group, homework, essay, desk, monkeypatch):
    monkeypatch.setattr("grading.review.pages.queue.PAGE", 1)
    other = answered(homework, group.students[1], why="Another.")
    for show, order in (("needs", [essay.pk, other.pk]), ("all", [other.pk, essay.pk])):
        first = desk.get(f"/courses/{group.course.pk}/review/", {"show": show}).context
        second = desk.get(f"/courses/{group.course.pk}/review/", {"show": show, "after": first["more"]}).context
        assert [row.id for row in first["rows"] + second["rows"]] == order
        assert second["more"] is None


def test_work_that_the_machine_set_aside_needs_a_person(homework, student, listed, ta, monkeypatch):
    broken = PartVerdict("error", reason="The server broke.")
    monkeypatch.setattr(grading.work, "judge", lambda *_, **__: {"total": broken})
    failed = answered(homework, student, total=1)
    for _ in range(tickets.MOST_TRIES):
        assert listed() == []
        Ticket.objects.update(leased_until=None)
        marking.mark_submission(failed.submission_id)
    assert listed() == [failed.pk]
    ta.post(f"/api/v1/answers/{failed.pk}/marks/", {"start": 1})
    assert listed() == []
