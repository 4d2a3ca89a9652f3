import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from django.utils import timezone

from courses.models import Assignment, Enrolment
from courses.people import drop
from grading.gradebook import export_jobs
from grading.gradebook.platforms import PLATFORMS
from grading.models import Export, GradeFile
from ui.errors import Refusal
from ui.models import Job


@pytest.fixture
def export(api_as, term):
    for number, student in enumerate(term.students, start=1):
        Enrolment.objects.filter(pk=student.pk).update(
            student_id=f"00{number}", username=f"s{number}", email=f"s{number}@example.edu", platform_id=f"9{number}"
        )
    Enrolment.objects.filter(pk=term.students[0].pk).update(given_name="Zoë", family_name="One")
    return lambda shape, **options: api_as(term.instructor.user).post(f"{term.url}export/", {"shape": shape, **options})


def read(reply):
    assert reply.status_code == 200, reply.content
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def change(student, **fields):
    Enrolment.objects.filter(pk=student.pk).update(**fields)


def test_a_csv_has_each_grade_with_its_status(export):
    header, *lines = read(export("csv"))
    assert header[5:] == ["Homework 1 (out of 8)", "Homework 1 status", "Total", "Out of", "Percent"]
    assert [(line[1], *line[5:7], line[-1]) for line in lines] == [
        ("001", "4", "marked", "50"),
        ("002", "0", "marked", "0"),
        ("003", "0.75", "marked, late", "9.38"),
        ("004", "1", "awaiting", "12.5"),
        ("005", "", "excused", ""),
        ("006", "", "not started", ""),
    ]


def test_a_workbook_keeps_ids_as_text_and_grades_as_numbers(export, term):
    change(term.students[2], name="=1+1")
    cells = list(openpyxl.load_workbook(io.BytesIO(export("xlsx").content)).active.rows)[3]
    assert [(cells[n].value, cells[n].data_type) for n in (0, 1, 5)] == [("=1+1", "s"), ("003", "s"), (0.75, "n")]


@pytest.mark.parametrize("shape", ["csv", *PLATFORMS])
def test_no_text_becomes_a_formula_and_every_row_is_as_long_as_the_header(export, term, shape):
    change(term.students[1], name='=HYPERLINK("x"), Jr')
    Assignment.objects.update(title="@SUM(A1)")
    lines = read(export(shape))
    assert not [cell for line in lines for cell in line if cell.startswith(("=", "@", "+", "-"))]
    assert len({len(line) for line in lines}) == 1


def test_canvas_gets_its_columns_in_order_with_maxima_and_excusals(export):
    lines = read(export("canvas"))
    assert lines[:3] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1"],
        ["    Points Possible", "", "", "", "", "8.00"],
        ["One, Zoë", "91", "001", "s1", "", "4"],
    ]
    assert [line[5] for line in lines[3:]] == ["0", "0.75", "", "EX", ""]


def test_canvas_is_given_no_heading_that_it_would_drop_or_take_for_another_column():
    titles = ["Final Grade check", "Homework (2)", "Quiz", "quiz", "Section"]
    headings = PLATFORMS["canvas"].headings([Assignment(pk=n, title=title) for n, title in enumerate(titles)], {})
    assert headings == ["Final-Grade check", "Homework [2]", "Quiz", "quiz - 2", "Section - 2"]
    with pytest.raises(Refusal, match="same column heading"):
        PLATFORMS["canvas"].headings([Assignment(pk=1), Assignment(pk=2)], {1: "A (7)", 2: "A (7)"})


def test_moodle_gets_one_key_that_everyone_has_and_only_numbers(export, term):
    header, *lines = read(export("moodle"))
    assert header == ["First name", "Last name", "Email address", "Homework 1"]
    assert [line[3] for line in lines] == ["4", "0", "0.75", "", "", ""]
    change(term.students[1], email="")
    header, *lines = read(export("moodle"))
    assert (header[2], lines[1][2]) == ("ID number", "002")


def test_blackboard_gets_a_quoted_file_and_its_column_is_remembered(export, term):
    heading = "Lab 1 [Total Pts: 8 Score] |730152"
    export("blackboard", headings=[{"assignment": term.homework.pk, "heading": heading}])
    assert export("blackboard").content.decode().splitlines()[:2] == [
        f'\ufeff"Last Name","First Name","Username","Student ID","{heading}"',
        '"One","Zoë","s1","001","4"',
    ]
    other = [{"assignment": term.homework.pk, "heading": heading.replace(": 8", ": 100")}]
    assert "column is out of 100" in export("blackboard", headings=other).json()["detail"]


def test_brightspace_gets_guarded_ids_no_names_and_an_end_of_line(export):
    assert read(export("brightspace"))[:2] == [
        ["OrgDefinedId", "Homework 1 Points Grade", "End-of-Line Indicator"],
        ["#001", "4", "#"],
    ]


@pytest.mark.parametrize("shape", PLATFORMS)
def test_a_student_whom_a_platform_cannot_match_is_named_and_never_written(export, term, shape):
    whole = read(export(shape))
    change(term.students[1], email="", username="", student_id="", platform_id="")
    assert "could not match Student 2" in export(shape).json()["detail"]
    assert len(read(export(shape, skip_unmatched=True))) == len(whole) - 1


def test_unreleased_marks_reach_a_platform_only_by_choice_and_show_as_changed_until_then(api_as, export, term):
    Assignment.objects.update(marks_release="manual")
    assert {line[3] for line in read(export("moodle"))[1:]} == {""}
    assert len(api_as(term.instructor.user).get(term.url, {"show": "changed"}).json()["results"]) == 4
    assert read(export("moodle", unreleased=True))[1][3] == "4"


def test_missing_work_is_a_zero_only_by_choice_and_once_it_has_closed(export, term):
    assert read(export("moodle", missing_as_zero=True))[-1][3] == ""
    term.close()
    assert [read(export("moodle", missing_as_zero=choice))[-1][3] for choice in (False, True)] == ["", "0"]


@pytest.mark.parametrize("shape", ["csv", "blackboard"])
def test_a_large_class_gets_the_same_file_from_a_job(api_as, export, term, run_tasks, request, shape):
    api, headings = api_as(term.instructor.user), [{"assignment": term.homework.pk, "heading": "Lab 1 |730152"}]
    at_once = export(shape, headings=headings, remember=False)
    request.getfixturevalue("large")
    started = export(shape, headings=headings)
    job = started.json()
    assert (started.status_code, job["done"], job["total"]) == (202, 0, 3)
    assert api.get(job["file_url"]).status_code == 409
    assert not Export.objects.exists()

    run_tasks()
    assert api.get(f"{term.url}export/{job['id']}/").json()["status"] == "done"
    file = api.get(job["file_url"])
    assert (file.content, file["Content-Disposition"]) == (at_once.content, at_once["Content-Disposition"])
    assert api.get(term.url, {"show": "changed"}).json()["results"] == []


def test_a_long_export_is_followed_and_fetched_by_plain_links(client, term, large, run_tasks):
    client.force_login(term.instructor.user)
    form = f"/courses/{term.course.pk}/gradebook/export/?shape=csv"
    waiting = client.post(form, {f"include-{term.homework.pk}": "on"}, follow=True)
    address = waiting.redirect_chain[0][0]
    assert "<progress" in waiting.text and f'href="{address}"' in client.get(form).text
    run_tasks()
    assert f'href="{address}file/"' in client.get(address).text
    assert len(read(client.get(f"{address}file/"))) == 7


def test_a_long_export_is_refused_before_it_starts(export, term, large):
    change(term.students[1], username="")
    assert "could not match Student 2" in export("blackboard").json()["detail"]
    assert [export("csv").status_code for _ in range(4)] == [202, 202, 202, 429]


def test_an_export_whose_worker_died_after_writing_is_remembered_once(export, run_tasks):
    job = Job.objects.get(pk=export("csv", as_job=True).json()["id"])
    export_jobs._export_some(job, export_jobs.THE_FILE)
    run_tasks()
    job.refresh_from_db()
    assert (job.status, Export.objects.count()) == ("done", 1)


def test_a_file_is_for_its_maker_while_they_are_staff_and_for_a_day(api_as, term, run_tasks):
    ta, asked = api_as(term.ta.user), {"shape": "csv", "as_job": True}
    file_url = ta.post(f"{term.url}export/", asked).json()["file_url"]
    run_tasks()
    assert [api.get(file_url).status_code for api in (ta, api_as(term.instructor.user))] == [200, 404]
    unfinished = ta.post(f"{term.url}export/", asked).json()["id"]
    drop(term.ta)
    run_tasks()
    assert ta.get(file_url).status_code == 404
    assert "no longer on the course's staff" in Job.objects.get(pk=unfinished).message

    for hours, kept in [(23, 1), (25, 0)]:
        Job.objects.update(started_at=timezone.now() - timedelta(hours=hours))
        export_jobs.forget_old_exports()
        assert GradeFile.objects.count() == kept
