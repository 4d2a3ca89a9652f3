import json

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import models

from accounts.models import User
from courses.models import Enrolment, Role
from courses.people import enrol
from courses.publishing import publish
from grading.models import Mark, Question
from grading.scoring.totals import assignment_scores
from lms.models import Identity, Member
from nestmark.personal_data import coverage
from nestmark.personal_data.erasing import erase_person
from nestmark.personal_data.mentions import Mentions, spellings
from question_bank.models import StoredVariant
from tests.support.courses import make_class
from tests.support.lived_in_site import ESSAY, STUDENT_ID, TRACE, lived_in_site, whole_database
from tests.support.world import World
from ui.errors import Conflict, Refusal

MODELS = apps.get_models(include_auto_created=True)
# Other people's own names and work, items and what was made of them, and the names of things.
STAYS = """
accounts.ApiToken.name accounts.User.name courses.Enrolment.name courses.Enrolment.sort_name lms.Member.name
courses.RosterUpload.people grading.Answer.text grading.Draft.text grading.Run.code grading.Ticket.problem
grading.Mark.feedback_html grading.Mark.message grading.Mark.read_as_html lms.ExportedSheet.sheet
question_bank.Blob.content question_bank.ItemVersion.catalogue question_bank.ItemVersion.source
question_bank.ItemVersion.title question_bank.KeyRevision.keys question_bank.StoredVariant.shown
courses.Course.term courses.Course.title courses.Pool.name courses.Section.name lms.CourseLink.title
lms.Platform.client_id lms.Platform.name question_bank.Bank.name
"""


@pytest.fixture
def site(run_tasks):
    return lived_in_site(run_tasks)


def tables_holding(*words):
    texts = {label: repr(rows).lower() for label, rows in whole_database().items()}
    return {label for label, text in texts.items() if any(word in text for word in words)}


def test_every_model_says_whether_it_holds_a_students_data():
    """Name a new model in nestmark/personal_data/coverage.py, and give it a row in the lived-in site."""
    named = [*coverage.THEIRS, *coverage.THEIRS_UNEXPORTED, *coverage.SEARCHED, *coverage.NOBODYS]
    assert sorted(named) == sorted(model._meta.label for model in MODELS)


def test_whatever_hangs_from_an_account_is_counted_as_its_owners():
    owned = {User}
    for _ in MODELS:
        owned |= {
            model
            for model in MODELS
            for field in model._meta.concrete_fields
            if field.related_model in owned and field.remote_field.on_delete is not models.SET_NULL
        }
    assert {model._meta.label for model in owned} == {*coverage.THEIRS, *coverage.THEIRS_UNEXPORTED}


def test_erasure_leaves_no_trace_of_the_student_and_all_of_a_classmates_work(site, api_as):
    administrator, leaver, stayer = api_as(site.administrator), site.leaver.user, site.stayer.user
    variants = list(Question.objects.filter(enrolment=site.leaver).values_list("variant", flat=True))
    classmate = administrator.get(f"/api/v1/accounts/{stayer.pk}/data/").json()
    holding_classmate = tables_holding(stayer.username, "student 2")
    loose = {"courses.RosterUpload", "ui.JobUnit", "lms.Launch", "lms.Member", "grading.Remark", "grading.Run"}
    assert tables_holding(TRACE, STUDENT_ID) >= loose

    reply = administrator.post(f"/api/v1/accounts/{leaver.pk}/erasure/", {"confirm": leaver.username})

    assert reply.status_code == 200, reply.data
    assert tables_holding(TRACE, f"'{STUDENT_ID}'", f"practice:{site.leaver.pk}'") == set()
    assert not StoredVariant.objects.filter(pk__in=variants).exists()
    assert [session.get_decoded()["_auth_user_id"] for session in Session.objects.all()] == [str(stayer.pk)]
    assert tables_holding(stayer.username, "student 2") >= holding_classmate - {
        "grading.InsightReport",
        "grading.GradeFile",
    }
    after = administrator.get(f"/api/v1/accounts/{stayer.pk}/data/").json()
    assert (after["records"], after["courses"]) == (classmate["records"], classmate["courses"])
    gradebook = api_as(site.room.instructor.user).get(f"/api/v1/courses/{site.room.course.pk}/gradebook/")
    assert len(gradebook.json()["results"]) == 1


def test_erasure_takes_them_out_of_what_others_wrote_and_says_where_it_cannot(run_tasks):
    def naming_them():
        rows = [(label, row) for label, table in whole_database().items() for row in table]
        return {f"{label}.{field}" for label, row in rows for field, value in row.items() if "7391552" in repr(value)}

    def scores():
        return assignment_scores([world.homework], world.students)

    world = World(run_tasks, say=lambda text: f"{text} (7391552)")
    enrol(world.course, User.objects.create_user("leaver"), Role.STUDENT, student_id="7391552")
    before, scores_before = naming_them(), scores()

    erased = erase_person(User.objects.get(username="leaver"), "leaver")

    left = naming_them()
    prose = "Mark.comment Mark.reason Mark.rubric Remark.text Regrade.reason Proposal.reason RubricLine.text"
    assert before - left >= {f"grading.{field}" for field in prose.split()} | {"courses.Extension.reason"}
    reported = ["answers", "drafts", "trial runs", "sections", "versions of items"]
    assert [kind for kind in reported if f"{kind} (" not in str(erased)] == []
    assert left == set(STAYS.split())
    assert scores() == scores_before and "7391552" not in str(erased)


@pytest.mark.parametrize(
    ("written", "afterwards"),
    [
        ("Copied from ZOË  O'Neill.", "Copied from [erased]."),
        ("Zoe\u0308 O'Neill's\nO'Neill, Zoë", "[erased]'s\n[erased]"),
        ("_Zoë O'Neill_, <Zoe@Example.edu>, id 0042117.", "_[erased]_, <[erased]>, id [erased]."),
        ("Zoë O'Neill-Park wrote to mozoe@example.edu", None),
        ("Zoë asked for a mark of 0.0042117, not 00421179 or 31", None),
    ],
)
def test_only_what_can_mean_nobody_else_is_taken_out(written, afterwards):
    named = {"name": "Zoë O'Neill", "given_name": "Zoë", "family_name": "O'Neill", "email": "zoe@example.edu"}
    theirs = spellings(Enrolment(**named, username="mark", student_id="0042117", platform_id="31"))
    assert Mentions(theirs, spellings(Enrolment(name="Zoë O'Neill-Park")), []).without(written) == (
        afterwards or written
    )


def test_a_name_that_a_classmate_shares_is_left_and_the_administrator_is_told(site):
    Enrolment.objects.filter(pk=site.stayer.pk).update(name=site.leaver.name)
    Mark.objects.filter(by_person=True).update(comment=f"{site.leaver.name}, {site.leaver.email}")
    assert "same name or id" in str(erase_person(site.leaver.user, site.leaver.username))
    assert Mark.objects.get(by_person=True).comment == "Student Leaver, [erased]"


def test_an_export_has_their_work_and_nobody_elses_and_no_credential(site, capsys):
    user = site.leaver.user
    user.set_password("a long password")
    user.is_active = False
    user.save()
    call_command("export_student", user.email.upper())
    text = capsys.readouterr().out
    exported = json.loads(text)

    homework = exported["courses"][0]["assignments"][0]
    assert (homework["title"], homework["points"], homework["out_of"]) == ("Homework 1", "5", "8")
    assert homework["questions"][0]["parts"]["total"] == "How many patients are there?"
    assert ESSAY.format(who=user.username) in [answer["text"] for answer in exported["records"]["grading.Answer"]]
    assert "1/3" in [mark["credit"] for mark in exported["records"]["grading.Mark"]]
    assert len(exported["records"]["grading.Remark"]) == 2
    for secret in (site.stayer.username, "Student 2", user.password, '"digest"', '"keys"'):
        assert secret not in text


def test_marks_given_by_an_erased_ta_stand(site):
    given = Mark.objects.filter(by_person=True)
    credits = list(given.values_list("credit"))
    erase_person(site.room.ta.user, site.room.ta.user.username)
    assert list(given.filter(author=None).values_list("credit")) == credits != []


def test_erasure_waits_for_a_job_and_names_a_second_account_that_may_be_theirs(site, run_tasks):
    own = Member.objects.get(enrolment=site.leaver)
    twin = Identity.objects.create(platform=own.link.platform, subject="2", user=User.objects.create_user("twin"))
    Member.objects.create(link=own.link, identity=twin, match=site.leaver, role=Role.STUDENT, email=own.email)
    publish(site.draft, site.room.instructor.user)
    with pytest.raises(Conflict, match="Try again when it has finished"):
        erase_person(site.leaver.user, site.leaver.username)
    run_tasks()
    assert erase_person(site.leaver.user, site.leaver.username).other_accounts == ["twin"]
    assert tables_holding(TRACE) == set()


def test_only_an_administrator_exports_or_erases_and_only_when_sure(client, api_as, capsys):
    room = make_class(students=2)
    first, second = (student.user for student in room.students)
    administrator = User.objects.create_user("admin", is_superuser=True)
    for outsider in (room.instructor.user, first):
        client.force_login(outsider)
        assert api_as(outsider).get(f"/api/v1/accounts/{first.pk}/data/").status_code == 403
        assert api_as(outsider).post(f"/api/v1/accounts/{first.pk}/erasure/", {"confirm": "x"}).status_code == 403
        assert client.get(f"/accounts/{first.pk}/data/file/").status_code == 403
        assert client.post(f"/accounts/{first.pk}/data/", {"confirm": first.username}).status_code == 403
    for kept in (administrator, room.instructor.user):
        with pytest.raises(Refusal, match="first"):
            erase_person(kept, kept.username)

    client.force_login(administrator)
    assert "Nothing was erased" in client.post(f"/accounts/{first.pk}/data/", {"confirm": second.username}).text
    with pytest.raises(SystemExit):
        call_command("erase_student", second.username)
    assert "add --yes" in capsys.readouterr().err
    assert room.course.enrolments.students().count() == 2

    assert "is erased" in client.post(f"/accounts/{first.pk}/data/", {"confirm": first.username}, follow=True).text
    call_command("erase_student", second.username, "--yes")
    assert room.course.enrolments.students().count() == 0
