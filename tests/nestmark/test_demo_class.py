from courses.models import Kind
from grading.insight.reports import insight_for
from grading.models import Mark, Question, SecondLook, Submission
from grading.scoring.totals import Status, assignment_scores
from nestmark.demo import coursework, simulation
from nestmark.demo.course import make_sample_course
from question_bank.store.bundled import sync_bundled_bank
from ui.models import Job


def test_the_simulated_class_fills_the_staff_pages_and_leaves_the_demos_own_students_alone(db, run_tasks, api_as):
    sync_bundled_bank()
    course = make_sample_course()
    own = list(course.enrolments.students())
    simulation.simulate_class(course)
    run_tasks()
    stages = Job.objects.filter(kind=simulation.JOB).values_list("status", flat=True)
    assert list(stages) == [Job.Status.DONE] * len(simulation.STAGES)

    listed = api_as(own[0].user).get("/api/v1/assignments/").json()["results"]
    assert listed[0]["title"] == "Five ideas and a fit"
    assert [one["kind"] for one in listed[1:3]] == [Kind.PRACTICE, Kind.EXAM]
    assert api_as(own[0].user).post(f"/api/v1/assignments/{listed[2]['id']}/start/").status_code == 200
    workers = Question.objects.exclude(submissions=None).values_list("enrolment__name", "assignment__title")
    assert all(name.startswith("Simulated student") and title.startswith("Simulated") for name, title in workers)

    homework, students = coursework.past_homework(course), coursework.simulated_students(course)
    scores = assignment_scores(homework, students).values()
    assert {score.status for score in scores} == set(Status)
    assert any(score.late for score in scores)
    assert any(score.status == Status.MARKED and score.points == 0 for score in scores)
    marks = Mark.objects.standing()
    assert all(marks.filter(**{kind: True}).exists() for kind in ("needs_person", "flagged", "by_person"))
    assert sorted(look.remarks.count() for look in SecondLook.objects.all()) == [1, 3]

    _, second, third = insight_for(course.enrolments.staff().earliest("pk")).findings.values()
    assert [part.part for part in second.miskeyed] == ["se"]
    assert "The square root of the key" in [pattern.description for pattern in second.shared_answers]
    assert "pool" in [one.kind for one in second.unfair]
    assert "d12" in [one.given for one in third.unfair]

    # As after a crash, each stage is run again.
    def record():
        return [model.objects.count() for model in (Submission, Mark, SecondLook, Job)], course.assignments.count()

    before = record()
    for stage, units in simulation.STAGES:
        stage(course, units[-1])
    simulation.simulate_class(course)
    assert record() == before
