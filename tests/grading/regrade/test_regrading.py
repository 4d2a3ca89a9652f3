from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from courses.assignment_items import change_item
from courses.exams import start_exam
from courses.models import Assignment, ExamStart
from courses.publishing import publish_now, unpublish
from grading import corrections, questions
from grading.hints import take_hint
from grading.marks import override_mark
from grading.models import Answer, Correction, Mark, Notice, Question, Regrade
from grading.practice import practise
from grading.regrade import jobs, proposals, remarking
from grading.regrade.editing import Edit, PartEdit
from grading.regrade.reports import Report
from grading.work import fresh_work
from question_bank.format.folder import bundled_item
from question_bank.models import ItemVersion
from question_bank.parts.verdict import PartVerdict
from tests.support.bank import bundled_source, make_version
from tests.support.courses import add_student, make_assignment
from tests.support.grading import TWO_SUMS, answer, given, open_question, right_answers, score_of
from tests.support.regrades import MISKEYED
from ui import jobs as ui_jobs
from ui.errors import Conflict, Refusal
from ui.models import JobUnit

FIX = {"key": "2 * n"}
QUARTER = Fraction(1, 4)


def told(question):
    return " ".join(question.notices.values_list("text", flat=True))


@pytest.fixture
def wronged(set_work):
    """A right answer that the wrong key refused."""
    question = set_work(MISKEYED)
    answer(question, total=2 * given(question))
    return question


@pytest.fixture
def lucky(group, wronged):
    """A wrong answer that the wrong key accepted."""
    question = open_question(wronged.assignment, group.students[1])
    answer(question, total=4 * given(question))
    return question


def test_a_preview_names_whose_marks_would_change_and_changes_none(regrade, wronged, lucky):
    report = Report(regrade.preview(wronged, total=FIX))
    assert report.state == "ready"
    assert [(e.question, e.points_before, e.points_after, e.kept) for e in report.concerned] == [
        (lucky, 1, 1, True),
        (wronged, 0, 1, False),
    ]
    assert (score_of(wronged).share, Mark.objects.count(), Notice.objects.count()) == (0, 2, 0)


@pytest.mark.parametrize(("no_score_falls", "kept"), [(True, QUARTER), (False, 0)])
def test_no_score_falls_unless_the_instructor_allows_it(regrade, wronged, lucky, no_score_falls, kept):
    regrade(wronged, total=FIX, no_score_falls=no_score_falls, reason="The key doubled twice.")
    assert (score_of(wronged).share, score_of(lucky).share) == (QUARTER, kept)
    assert "The key doubled twice. Your score went from 0% to 25%." in told(wronged)
    assert ("You keep your score of 25%" in told(lucky)) == no_score_falls


def test_a_persons_mark_stays(group, regrade, wronged):
    override_mark(group.ta.user, Answer.objects.get(), Fraction(1, 2))
    assert Report(regrade(wronged, total=FIX)).counts["marked_by_people"] == 1
    assert score_of(wronged).share == Fraction(1, 8)


def test_attempts_and_hints_spent_against_a_wrong_key_are_given_back(regrade, set_work):
    question = set_work(MISKEYED, attempt_limit=3, scoring="last")
    take_hint(fresh_work(question.pk), "total", 1)
    answer(question, total=1)
    answer(question, total=2 * given(question))
    take_hint(fresh_work(question.pk), "total", 2)
    answer(question, total=2)
    regrade(question, total=FIX)
    work = fresh_work(question.pk)
    # The first hint and the first answer came before the wrong key had misled anyone.
    assert (work.attempts_left("total"), work.score.part("total").credit) == (2, Fraction(9, 10))
    assert "given back 2 attempts and 1 hint." in told(question)


def test_a_hint_that_was_itself_wrong_is_given_back(regrade, set_work):
    question = set_work(TWO_SUMS.replace("There are two arms.", "There are four arms."))
    take_hint(fresh_work(question.pk), "total", 1)
    answer(question, total=2 * given(question))
    regrade(question, TWO_SUMS)
    assert score_of(question).part("total").credit == 1


def test_an_unreleased_exam_tells_nothing_of_its_regrade(group, student, api, browse, regrade):
    now = timezone.now()
    times = {"opens_at": now - timedelta(hours=3), "due_at": now + timedelta(hours=2)}
    exam = make_assignment(group.course, MISKEYED, kind="exam", attempt_limit=3, **times)
    start_exam(exam, student)
    question = open_question(exam, student)
    answer(question, total=2 * given(question))

    def seen():
        urls = [
            f"/api/v1/questions/{question.pk}/",
            "/api/v1/notices/",
            f"/api/v1/questions/{question.pk}/submissions/",
        ]
        return [api.get(url).json() for url in urls]

    before = seen()
    regrade(question, total=FIX, reason="It is twice n.")
    assert seen() == before
    assert b"regraded" not in browse.get(question.get_absolute_url()).content + browse.get("/").content

    ExamStart.objects.update(started_at=now - timedelta(hours=2))
    Assignment.objects.update(due_at=now, closes_at=now, marks_released_at=now)
    assert "It is twice n. Your score went from 0% to 25%." in api.get("/api/v1/notices/").json()["results"][0]["text"]


def test_a_void_parts_points_go_to_the_rest_and_nothing_is_marked_again(regrade, set_work):
    question = set_work()
    answer(question, total=2 * given(question), visits=1)
    voided = regrade(question, visits={"void": True})
    assert (score_of(question).share, Mark.objects.count(), ItemVersion.objects.count()) == (1, 2, 1)
    assert "no longer counts" in told(question)
    regrade.undo(voided)
    assert score_of(question).share == QUARTER


def test_a_bundled_item_is_corrected_for_the_assignment_and_stays_as_it_was_in_the_bank(regrade, set_work):
    question = set_work("icc-and-design-effect")
    answer(question, icc=f"{float(right_answers(question)['icc']) + 0.004:.3f}")
    assert score_of(question).share == 0
    regrade(question, icc={"tolerance": "0.006", "points": "3"})
    assert score_of(question).share == Fraction(1, 2)
    assert question.version.item.versions.count() == 1


def test_an_essays_weight_changes_without_its_rubric_being_rewritten_by_hand(group, regrade, set_work):
    essay = "  - {id: why, kind: essay, ask: Why, answer: So., rubric: [Says so, {text: Says why, points: 2}]}\n"
    question = set_work(TWO_SUMS.replace("solution:", f"{essay}solution:"))
    answer(question, why="It is so.")
    override_mark(group.ta.user, Answer.objects.get(), Fraction(2, 3))
    regrade(question, why={"points": "4"})
    assert score_of(question).share == Fraction(1, 3)


def test_a_correction_is_forgotten_when_its_item_is_replaced_before_anyone_begins(group, student, regrade):
    assignment = make_assignment(group.course, MISKEYED)
    item = assignment.items.get()
    regrade.apply(regrade.settled(proposals.propose(regrade.user, item, Edit({"total": PartEdit(key="3 * n")}))))
    unpublish(assignment)
    change_item(item, version=make_version(TWO_SUMS))
    publish_now(assignment)
    question = open_question(assignment, student)
    answer(question, total=2 * given(question))
    assert score_of(question).share == QUARTER


def test_a_late_joiner_on_whose_variant_the_correction_fails_can_still_work(group, regrade, wronged):
    held = [given(open_question(wronged.assignment, student)) for student in group.students]
    proposal = regrade(wronged, total={"key": f"2 * n + 0 * sqrt(-abs((n - {held[0]}) * (n - {held[1]})))"})
    open_question(wronged.assignment, add_student(group.course))
    jobs.catch_up()
    report = Report(regrade.settled(proposal))
    assert (report.state, report.concerned[0].question.enrolment.name) == ("unfinished", "Late Student")


def test_no_score_falls_although_the_web_servers_clock_runs_ahead_of_the_workers(regrade, set_work):
    question = set_work(MISKEYED)
    answer(question, timezone.now() + timedelta(minutes=5), total=4 * given(question))
    regrade(question, total=FIX)
    assert score_of(question).share == QUARTER


def test_a_fix_made_in_the_bank_can_be_taken(regrade, wronged):
    with pytest.raises(Refusal, match="newer version"):
        regrade(wronged, from_bank=True)
    make_version(TWO_SUMS)
    regrade(fresh_work(wronged.pk).question, from_bank=True)
    assert score_of(wronged).share == QUARTER


def test_a_second_option_of_a_choice_can_be_accepted(regrade, set_work):
    choice = "  - {id: best, kind: choice, ask: Which, shuffle: false, options: [{text: ML, right: true}, REML, OLS]}\n"
    question = set_work(TWO_SUMS.replace("solution:", f"{choice}solution:"))
    answer(question, best="b")
    regrade(question, best={"accept": [2]})
    assert score_of(question).part("best").credit == 1


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [("two arms of", "three arms of", "a student saw"), ("to: 900", "to: 800", "how 'n' is drawn")],
)
def test_an_edit_that_changes_what_was_shown_is_refused_with_the_reason(regrade, wronged, old, new, why):
    proposal = regrade.preview(wronged, MISKEYED.replace(old, new))
    assert (proposals.state_of(proposal), why in proposal.job.message) == ("refused", True)
    with pytest.raises(Conflict):
        regrade.apply(proposal)
    assert not Regrade.objects.exists()


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ({}, "changes nothing"),
        ({"total": {"key": "4 * n", "points": "1"}}, "changes nothing"),
        ({"total": {"key": "2 * nn"}}, "nn"),
        ({"total": {"points": "-1"}}, "line"),
        ({"total": {"accept": [1]}}, "no option 1"),
        ({"other": {"void": True}}, "no part “other”"),
        ({"source": "id: [\n"}, "not valid YAML"),
    ],
)
def test_a_faulty_edit_is_refused_at_once(regrade, wronged, edit, why):
    with pytest.raises(Refusal, match=f"(?i){why}"):
        regrade.preview(wronged, **edit)


def test_answers_that_arrive_after_the_preview_or_during_the_regrade_are_corrected(regrade, set_work, monkeypatch):
    question = set_work(MISKEYED)
    proposal = regrade.preview(question, total=FIX)
    answer(question, visits=6 * given(question))
    interruptions = [lambda: answer(question, total=2 * given(question))]

    def interrupted(*arguments):
        while interruptions:
            interruptions.pop()()
        return corrections.judge_again(*arguments)

    monkeypatch.setattr(remarking, "judge_again", interrupted)
    regrade.apply(proposal)
    assert (score_of(question).share, Correction.objects.count()) == (1, 1)


def test_late_joiners_and_late_openers_get_the_corrected_key(group, regrade, wronged):
    regrade(wronged, total=FIX)
    for student in (group.students[1], add_student(group.course)):
        question = open_question(wronged.assignment, student)
        answer(question, total=2 * given(question))
        assert score_of(question).share == QUARTER


def test_a_question_opened_at_the_moment_of_a_regrade_is_caught_up(group, regrade, wronged, monkeypatch):
    proposal = regrade(wronged, total=FIX)
    monkeypatch.setattr(questions, "latest_regrades", lambda items: {})
    question = open_question(wronged.assignment, group.students[1])
    answer(question, total=2 * given(question))
    assert proposals.state_of(proposal) == "unfinished"
    jobs.catch_up()
    assert (proposals.state_of(regrade.settled(proposal)), score_of(question).share) == ("applied", QUARTER)


def test_practice_after_a_regrade_has_the_corrected_key_and_never_the_graded_variant(student, regrade, set_work):
    question = set_work(MISKEYED.replace("to: 900", "to: 14"), due_at=timezone.now() + timedelta(hours=1))
    regrade(question, total=FIX)
    Assignment.objects.update(due_at=timezone.now())
    for _ in range(6):
        extra = practise(student, item_id=question.assignment_item_id)
        answer(extra, total=2 * given(extra))
        assert (given(extra) != given(question), score_of(extra).share) == (True, QUARTER)


def test_a_regrade_survives_the_death_of_its_worker(regrade, wronged, lucky, run_tasks, monkeypatch):
    proposal = regrade.preview(wronged, total=FIX, no_score_falls=False)
    proposals.apply(regrade.user, proposal)
    tell = jobs.tell_student

    def die_at_the_second(*arguments):
        tell(*arguments)
        if Correction.objects.count() == 2:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(jobs, "tell_student", die_at_the_second)
        run_tasks()
    assert Correction.objects.count() == 1
    with pytest.raises(Conflict, match="being applied"):
        regrade.preview(wronged, visits={"void": True})

    JobUnit.objects.update(leased_until=timezone.now())
    monkeypatch.setattr(ui_jobs.queue, "depth", lambda name: 0)
    ui_jobs.resume_jobs()
    assert proposals.state_of(regrade.settled(proposal)) == "applied"
    assert (score_of(wronged).share, score_of(lucky).share, Notice.objects.count()) == (QUARTER, 0, 2)


def test_an_undo_restores_every_score_and_deletes_no_mark(regrade, wronged, lucky):
    corrected = regrade(wronged, total=FIX)
    answer(lucky, visits=6 * given(lucky))
    marks = set(Mark.objects.all())
    regrade.undo(corrected)
    assert (score_of(wronged).share, score_of(lucky).share) == (0, QUARTER)
    assert score_of(wronged).part("total").attempts_used == 1
    assert marks < set(Mark.objects.all())
    assert (proposals.state_of(corrected), "was undone" in told(wronged)) == ("undone", True)


def test_regrades_are_applied_once_and_undone_from_the_last_backwards(regrade, wronged):
    stale = regrade.preview(wronged, total={"also": "n"})
    first = regrade.apply(regrade(wronged, total=FIX))
    with pytest.raises(Conflict, match="since this preview"):
        regrade.apply(stale)
    second = regrade(wronged, visits={"void": True})
    assert (Regrade.objects.count(), score_of(wronged).share) == (2, 1)
    with pytest.raises(Conflict, match="last regrade"):
        regrade.undo(first)
    regrade.undo(second)
    assert score_of(wronged).share == QUARTER
    regrade.undo(first)
    assert score_of(wronged).share == 0


def test_an_answer_that_cannot_be_marked_again_keeps_its_mark_until_it_can(regrade, wronged, lucky, monkeypatch):
    proposal = regrade.preview(wronged, total=FIX, no_score_falls=False)
    answer(wronged, visits=1)
    with monkeypatch.context() as patch:
        failure = PartVerdict("error", reason="Out of disk.")
        patch.setattr(corrections, "judge", lambda item, variant, keys, texts, *_: dict.fromkeys(texts, failure))
        report = Report(regrade.apply(proposal))
    assert (report.state, "Out of disk." in report.concerned[0].problem) == ("unfinished", True)
    assert (score_of(wronged).awaiting, score_of(lucky).share) == (False, 0)
    assert Report(regrade.apply(proposal)).state == "applied"
    assert score_of(wronged).share == QUARTER


@pytest.mark.needs("sandbox")
def test_code_is_run_once_more_and_code_still_queued_meets_the_new_key(
    group, regrade, set_work, run_tasks, monkeypatch
):
    right = bundled_source("code-cluster-trial")
    question = set_work(right.replace("{key: fit.fixed.armtreated,", "{key: 3 * fit.fixed.armtreated,"))
    solution = bundled_item("code-cluster-trial").parts[0].solution.python
    answer(question, analyse=solution)
    run_tasks()
    assert score_of(question).share == Fraction(4, 5)
    proposal = regrade.preview(question, right)

    monkeypatch.setattr(remarking, "judge_again", None)
    queued = open_question(question.assignment, group.students[1])
    sent = answer(queued, analyse=solution)
    proposals.apply(regrade.user, proposal)
    jobs.correct_some(proposal.job, list(Question.objects.values_list("variant", flat=True)))
    assert not Mark.objects.filter(answer__submission=sent).exists()
    run_tasks()
    assert (score_of(question).share, score_of(queued).share) == (1, 1)


def test_the_api_previews_applies_and_undoes_for_instructors_alone(group, api_as, wronged, run_tasks):
    api, url = api_as(group.instructor.user), f"/api/v1/assignments/{wronged.assignment_id}/regrades/"
    terms = api.get(f"/api/v1/assignment-items/{wronged.assignment_item_id}/marking/").json()
    assert terms["parts"]["total"]["key"] == "4 * n"
    body = {"item": wronged.assignment_item_id, "parts": {"total": FIX | {"points": 3}}}
    made = api.post(url, body)
    assert (made.status_code, made.json()["state"]) == (202, "previewing")
    one = f"/api/v1/regrades/{made.json()['id']}/"
    assert api.post(f"{one}apply/").status_code == 409
    run_tasks()
    assert [(row["before"], row["after"]) for row in api.get(f"{one}effects/").json()["results"]] == [(0, 2)]
    for other in map(api_as, (group.ta.user, group.students[0].user)):
        replies = [other.post(url, body), other.get(one), other.get(f"{one}effects/"), other.post(f"{one}apply/")]
        assert {reply.status_code for reply in replies} == {403}
    api.post(f"{one}apply/")
    run_tasks()
    assert (api.get(one).json()["counts"]["rise"], api.delete(one).status_code) == (1, 409)
    undo = api.post(f"{one}undo/").json()
    run_tasks()
    api.post(f"/api/v1/regrades/{undo['id']}/apply/")
    run_tasks()
    listed = [(row["state"], row["undoes"]) for row in api.get(url).json()["results"]]
    assert listed == [("applied", made.json()["id"]), ("undone", None)]
