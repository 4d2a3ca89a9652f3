from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Assignment, Enrolment, Section
from courses.people import drop
from grading.gradebook import known_scores
from tests.support.courses import add_student, make_class
from tests.support.grading import answer, given, open_question


def rows(api, term, **query):
    return api.get(term.url, query).json()["results"]


def names(api, term, **query):
    return [row["name"] for row in rows(api, term, **query)]


def test_not_started_awaiting_late_excused_and_zero_are_told_apart(api_as, term):
    found = rows(api_as(term.ta.user), term)
    assert [[(g["status"], g["points"], g["late"]) for g in row["grades"]] for row in found] == [
        [("marked", 4, False)],
        [("marked", 0, False)],
        [("marked", 0.75, True)],
        [("awaiting", 1, False)],
        [("excused", None, False)],
        [("not_started", None, False)],
    ]
    assert [row["out_of"] for row in found] == [8, 8, 8, 8, 0, 0]


def test_work_that_closes_unstarted_is_missing_and_counts_in_the_total(api_as, term):
    term.close()
    [row] = rows(api_as(term.ta.user), term, show="missing")
    assert (row["name"], row["points"], row["out_of"]) == ("Student 6", 0, 8)


def test_a_ta_sees_and_exports_only_their_own_sections(api_as, client, term):
    own, other = (Section.objects.create(course=term.course, name=name) for name in "AB")
    own.enrolments.add(term.ta, *term.students[:2])
    other.enrolments.add(term.students[2])
    Enrolment.objects.filter(pk=term.ta.pk).update(limited_to_sections=True)
    api = api_as(term.ta.user)
    assert (names(api, term), names(api, term, section=other.pk)) == (["Student 1", "Student 2"], [])
    assert b"Student 3" not in api.post(f"{term.url}export/", {"shape": "csv"}).content
    assert api.get(f"{term.url}{term.students[2].pk}/").status_code == 404
    client.force_login(term.ta.user)
    assert client.get(f"/courses/{term.course.pk}/gradebook/{term.students[2].pk}/").status_code == 404
    assert names(api_as(term.instructor.user), term, section=other.pk) == ["Student 3"]


def test_students_and_outsiders_see_no_gradebook(api_as, term):
    for user, status in ((term.students[0].user, 403), (make_class(0).instructor.user, 404)):
        api = api_as(user)
        replies = [api.get(term.url), api.get(f"{term.url}{term.students[0].pk}/"), api.post(f"{term.url}export/")]
        assert {reply.status_code for reply in replies} == {status}


def test_search_and_filters_leave_out_those_who_dropped(api_as, term):
    api = api_as(term.ta.user)
    assert names(api, term, text=term.students[1].student_id) == ["Student 2"]
    assert (names(api, term, show="late"), names(api, term, show="awaiting")) == (["Student 3"], ["Student 4"])
    drop(term.students[2])
    assert names(api, term, show="late") == []


def test_changes_are_shown_against_the_viewers_own_last_export(api_as, term):
    api = api_as(term.instructor.user)
    assert names(api, term, show="changed") == []
    api.post(f"{term.url}export/", {"shape": "xlsx"})
    assert names(api, term, show="changed") == []
    answer(term.zero, total=2 * given(term.zero))
    api_as(term.ta.user).post(f"{term.url}export/", {"shape": "csv"})
    api.post(f"{term.url}export/", {"shape": "csv", "remember": False})
    [row] = rows(api, term, show="changed")
    assert (row["name"], row["grades"][0]["exported"], row["grades"][0]["points"]) == ("Student 2", "0", 1)


def test_a_students_page_goes_down_to_each_part(api_as, term):
    [question] = api_as(term.ta.user).get(f"{term.url}{term.students[3].pk}/").json()["assignments"][0]["questions"]
    parts = [(part["id"], part["points"], part["out_of"], part["awaiting"]) for part in question["parts"]]
    assert parts == [("total", 1, 1, False), ("visits", None, 3, False), ("why", 0, 4, True)]


def test_scores_are_worked_out_again_only_when_the_work_or_its_rules_change(api_as, term, monkeypatch):
    api = api_as(term.ta.user)
    first = rows(api, term)
    with monkeypatch.context() as patch:
        patch.setattr(known_scores, "assignment_scores", None)
        assert rows(api, term) == first
    Assignment.objects.update(late_penalty_percent=50)
    assert rows(api, term)[2]["points"] == 0.5


def test_the_number_of_queries_does_not_grow_with_the_class(api_as, client, term):
    client.force_login(term.instructor.user)
    page = f"/courses/{term.course.pk}/gradebook/"

    def count():
        client.get(page)
        client.post(f"{page}export/?shape=moodle", {f"include-{term.homework.pk}": "on", "remember": "on"})
        with CaptureQueriesContext(connection) as queries:
            for url in (page, f"{page}?show=late", term.url):
                assert client.get(url).status_code == 200
            assert client.post(f"{page}export/?shape=moodle", {f"include-{term.homework.pk}": "on"}).content
        return len(queries)

    few = count()
    for _ in range(8):
        answer(open_question(term.homework, add_student(term.course)), total=1)
    assert count() == few


def test_a_filter_on_a_large_classs_grades_waits_for_one_job_and_then_answers(api_as, client, term, large, run_tasks):
    api, page = api_as(term.instructor.user), f"/courses/{term.course.pk}/gradebook/?show=late"
    client.force_login(term.instructor.user)
    first, second = (api.get(term.url, {"show": "late"}) for _ in range(2))
    assert (first.status_code, first.json()["id"]) == (202, second.json()["id"])
    assert "<progress" in client.get(page).text and "Nobody matches" not in client.get(page).text
    run_tasks()
    assert [row["name"] for row in api.get(term.url, {"show": "late"}).json()["results"]] == ["Student 3"]
    assert "Student 3" in client.get(page).text
