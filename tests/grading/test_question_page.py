import re
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.models import Enrolment
from courses.preview import discard_previews
from grading.models import Answer, Question
from grading.scoring.totals import assignment_scores
from tests.support.grading import answer, given, score_of


def post(browse, question, do, **texts):
    fields = {f"answer.{part}": text for part, text in texts.items()}
    return browse.post(question.get_absolute_url(), {"do": do, **fields}, follow=True)


def test_without_javascript_a_part_is_submitted_alone_and_the_rest_is_kept(browse, set_work):
    question = set_work(attempt_limit=3)
    page = post(browse, question, "submit:total", total=2 * given(question), visits="half <b>done").content.decode()
    assert "Correct" in page
    assert 'value="half &lt;b&gt;done"' in page
    assert list(Answer.objects.values_list("part", flat=True)) == ["total"]


def test_an_unreadable_answer_is_explained_and_kept(browse, set_work):
    question = set_work(attempt_limit=3)
    page = post(browse, question, "submit", total="12 +* 3").content.decode()
    assert "Could not be read" in page
    assert 'value="12 +* 3"' in page
    assert score_of(question).part("total").attempts_used == 0


def test_a_refused_submission_keeps_what_was_typed(browse, set_work):
    question = set_work(attempt_limit=1)
    post(browse, question, "submit", total="5")
    reply = post(browse, question, "submit:total", total="6543")
    assert reply.status_code == 400
    assert b'value="6543"' in reply.content


def test_submitting_all_leaves_out_a_part_with_no_attempt_left(browse, set_work):
    question = set_work(attempt_limit=1)
    post(browse, question, "submit", total="5")
    post(browse, question, "submit", total="6", visits="7")
    assert list(Answer.objects.values_list("text", flat=True)) == ["5", "7"]


def test_an_old_tab_saves_only_the_part_that_it_changed(browse, api, set_work):
    question = set_work()
    url = f"/questions/{question.pk}/draft/"
    browse.post(url, {"answer.total": "new", "changed": "total"})
    browse.post(url, {"answer.total": "old", "answer.visits": "9", "changed": "visits"})
    assert api.get(f"/api/v1/questions/{question.pk}/drafts/").json()["answers"] == {"total": "new", "visits": "9"}


def test_home_shows_what_is_due_and_how_far_the_student_has_come(browse, api, set_work, send):
    question = set_work(title="Week 2", due_at=timezone.now() + timedelta(days=2))
    set_work(title="Week 1", due_at=timezone.now() + timedelta(days=1))
    send(question, total=2 * given(question))
    page = browse.get("/").content.decode()
    assert page.index("Week 1") < page.index("Week 2")
    assert "1 of 2 answered" in page
    assert "1 / 4" in browse.get(f"/assignments/{question.assignment_id}/").content.decode()
    assert [(row["title"], row["points"]) for row in api.get("/api/v1/progress/").json()["results"]] == [
        ("Week 1", None),
        ("Week 2", 1),
    ]


def test_the_snippets_link_gives_the_students_own_data_while_they_are_enrolled(browse, student, set_work):
    question = set_work("code-cluster-trial")
    link = re.search(r"read_csv\(&quot;(.*?)&quot;", browse.get(question.get_absolute_url()).content.decode())[1]
    assert Client().get(link).content == browse.get(f"/questions/{question.pk}/data/").content
    assert Client().get(link.replace("/data/", "/data/x")).status_code == 404
    Enrolment.objects.filter(pk=student.pk).update(dropped_at=timezone.now())
    assert Client().get(link).status_code == 404


def test_a_preview_counts_for_nothing_and_can_be_discarded(group, client, set_work):
    assignment = set_work(opens_at=timezone.now() + timedelta(days=1)).assignment
    client.force_login(group.ta.user)
    assert b"previewing" in client.get(f"/assignments/{assignment.pk}/").content
    preview = Question.objects.get(enrolment__is_preview=True)
    assert b"Correct" in post(client, preview, "submit", total=2 * given(preview)).content
    assert not any(score.points for score in assignment_scores([assignment], group.students).values())
    discard_previews(assignment, group.ta)
    assert not Answer.objects.exists()


def test_the_pages_queries_do_not_grow_with_the_term(browse, set_work):
    def queries():
        question = set_work(solutions_release="at_once")
        answer(question, total=2 * given(question), visits=6 * given(question))
        paths = ["/", f"/assignments/{question.assignment_id}/", question.get_absolute_url()]
        with CaptureQueriesContext(connection) as captured:
            assert {browse.get(path).status_code for path in paths} == {200}
        return len(captured)

    assert len({queries() for _ in range(3)}) == 1
