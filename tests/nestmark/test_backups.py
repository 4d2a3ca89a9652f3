import gc
import json
import stat
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from accounts.models import User
from courses.models import Assignment, Course, Enrolment
from grading.models import Answer, Mark
from grading.scoring.totals import assignment_scores
from nestmark.backups import saving
from nestmark.backups.restoring import restore
from nestmark.backups.saving import back_up
from question_bank.models import Bank, KeyRevision
from question_bank.store.banks import make_bank
from question_bank.store.loading import load_question
from question_bank.store.transfer import export_files, import_files
from question_bank.store.variants import assign_variants
from tests.support.courses import make_class, make_user
from tests.support.lived_in_site import ESSAY, lived_in_site, whole_database
from tests.support.make_samples import SAMPLES
from tests.support.sites import NESTMARK, clean_environment
from ui.errors import Conflict, Refusal

pytestmark = pytest.mark.django_db(transaction=True)
RELEASES = sorted(SAMPLES.iterdir())


@pytest.fixture(autouse=True)
def nobody_else_connected():
    """Earlier tests' threads and event loops leave connections open, and a restore refuses a database in use."""
    for each in gc.get_objects():
        if type(each) is type(connections["default"]) and each is not connections["default"] and each.connection:
            each.connection.close()
            each.connection = None


def nestmark(*arguments, **site):
    done = subprocess.run([*NESTMARK, *arguments], env=clean_environment(**site), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rewritten(path, name, change):
    """A copy of the backup with one member changed, and a right checksum."""
    copy = path.with_name("changed.zip")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return copy


def in_another_connection(function):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(function).result(10)
        thread.submit(connections.close_all)


def test_a_site_moves_to_postgresql_and_back_with_every_value_as_it_was(run_tasks, postgres_url, tmp_path):
    lived_in_site(run_tasks)
    departed = make_user("Departed")
    last_id = departed.pk
    departed.delete()
    before = whole_database()
    back_up(tmp_path / "first.zip")
    if connection.vendor == "sqlite":
        Mark.objects.filter(pk=before["grading.Mark"][0]["id"]).update(output="a\0b", rubric=["\0", "\\u0000"])
        back_up(tmp_path / "first.zip", replace=True)
        before["grading.Mark"][0] |= {"output": "a\ufffdb", "rubric": ["\ufffd", "\\u0000"]}
    assert stat.S_IMODE((tmp_path / "first.zip").stat().st_mode) == 0o600

    other = {"DATA_DIR": tmp_path / "other", "DATABASE_URL": postgres_url}
    nestmark("restore", tmp_path / "first.zip", **other)
    assert (tmp_path / "other" / "secret.key").read_text() == settings.SECRET_KEY
    nestmark("backup", tmp_path / "second.zip", **other)
    Course.objects.update(title="Changed since")
    restore(tmp_path / "second.zip", replace=True)

    assert whole_database() == before
    assert make_user("Newcomer").pk == last_id + 1
    first = before["grading.Answer"][0]
    assert Answer.objects.filter(pk=first["id"], arrived_at=first["arrived_at"]).exists()


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(tmp_path, monkeypatch):
    make_class(students=1)
    write_rows = saving.write_rows

    def enrol_a_class_midway(archive, table, rows):
        if table == "courses_course":
            in_another_connection(make_class)
        return write_rows(archive, table, rows)

    monkeypatch.setattr(saving, "write_rows", enrol_a_class_midway)
    tables = back_up(tmp_path / "site.zip").tables
    assert [tables[name].rows for name in ("accounts_user", "courses_course", "courses_enrolment")] == [3, 1, 3]
    assert Enrolment.objects.count() == 7


def test_a_backup_from_before_a_migration_is_restored_and_then_migrated(tmp_path, api_as):
    student = api_as(make_user("Student 1"))
    call_command("migrate", "knox", "0008", verbosity=0)
    call_command("migrate", "nestmark", "zero", verbosity=0)
    assert "nestmark_tally" not in back_up(tmp_path / "old.zip").tables
    restore(tmp_path / "old.zip", replace=True)
    call_command("migrate", check_unapplied=True, verbosity=0)
    assert student.get("/api/v1/me/").json()["name"] == "Student 1"


def test_a_backup_that_fails_leaves_no_file_and_spares_the_last_one(tmp_path, monkeypatch):
    path, other = tmp_path / "site.zip", tmp_path / "notes.txt"
    back_up(path)
    other.write_text("Not a backup")
    earlier = path.read_bytes()
    for taken, replace in [(path, False), (other, True)]:
        with pytest.raises(Refusal, match="there already"):
            back_up(taken, replace=replace)

    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(saving.os, "fsync", full_disk)
    with pytest.raises(Refusal, match="No space left"):
        back_up(path, replace=True)
    assert sorted(tmp_path.iterdir()) == [other, path] and path.read_bytes() == earlier


def test_a_restore_that_is_refused_or_fails_changes_nothing(tmp_path, monkeypatch):
    path, broken = tmp_path / "site.zip", tmp_path / "broken.zip"
    make_class()
    back_up(path)
    make_class()
    before, whole = whole_database(), path.read_bytes()

    with pytest.raises(Conflict, match="--replace"):
        restore(path)
    with ThreadPoolExecutor(1) as web_server:
        web_server.submit(User.objects.count).result()
        with pytest.raises(Conflict, match="in use"):
            restore(path, replace=True)
        web_server.submit(connections.close_all)

    at = zipfile.ZipFile(path).getinfo("tables/accounts_user.jsonl").header_offset + 120
    for damaged in (b"", b"Not a backup", whole[:-100], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
        broken.write_bytes(damaged)
        with pytest.raises(Refusal, match="damaged"):
            restore(broken, replace=True)
    for later in ({"format": 2}, {"migrations": [["grading", "9999_to_come"]]}):
        changed = rewritten(path, "manifest.json", lambda text, later=later: json.dumps(json.loads(text) | later))
        with pytest.raises(Refusal, match="later release"):
            restore(changed, replace=True)
    with pytest.raises(Refusal, match="NESTMARK_SECRET_KEY is not the backup's"):
        restore(rewritten(path, "secret.key", lambda key: b"another"), replace=True)

    # This shows only once the old tables are gone and the new ones are full.
    orphaned = rewritten(
        path, "tables/courses_course.jsonl", lambda rows: rows.replace(b'",%d,"' % course_id(before), b'",0,"')
    )
    with pytest.raises(Refusal, match="nothing was changed"):
        restore(orphaned, replace=True)
    assert whole_database() == before


def course_id(database):
    return database["courses.Course"][0]["id"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_each_releases_backup_opens_whole(release):
    stored = restore(release / "backup.zip").manifest.tables
    with connection.cursor() as cursor:
        for name, table in stored.items():
            cursor.execute(f"SELECT COUNT(*) FROM {name}")
            assert cursor.fetchone()[0] >= table.rows, name
    homework = Assignment.objects.select_related("course").get(title="Homework 1")
    scores = assignment_scores([homework], homework.course.enrolments.students())
    assert [score.points for score in scores.values()] == [5, 5]
    assert Mark.objects.get(by_person=True, answer__text=ESSAY.format(who="leaver1")).credit == Fraction(1, 3)
    for revision in KeyRevision.objects.all():
        assert load_question(revision.pk).keys.parts
    archive = zipfile.ZipFile(release / "bank.zip")
    assert export_files(Bank.objects.get(name="Sums")) == {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_each_releases_bank_export_and_item_files_open_whole(release):
    teacher = make_user("Instructor", can_teach=True)
    bank, archive = make_bank(teacher, "Imported"), zipfile.ZipFile(release / "bank.zip")
    report = import_files(teacher, bank, {"bank.zip": (release / "bank.zip").read_bytes()})
    assert sorted(report.added) == sorted(archive.namelist())
    assert export_files(bank) == {name: archive.read(name) for name in archive.namelist()}
    versions = [item.current for item in bank.items.all()]
    kinds = {kind for version in versions for kind in version.kinds}
    assert kinds >= {"number", "formula", "model", "matrix", "choice", "essay", "code"}
    for version in versions:
        assert assign_variants(version, "sample", ["1"])
