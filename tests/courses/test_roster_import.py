from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from accounts.models import User
from courses.models import Role
from courses.people import drop
from courses.rosters.importing import import_roster
from courses.rosters.plan import plan_import
from courses.rosters.reading import read_roster
from tests.support.courses import make_class
from ui.errors import Refusal

pytestmark = pytest.mark.django_db
CANVAS = Path(__file__).parent / "rosters" / "canvas_gradebook.csv"
HEADER = "Name,Email,Username,Student ID,Section\n"


@pytest.fixture
def room():
    return make_class(students=0, code="STAT201")


def load(room, rows, **options):
    return import_roster(room.course, room.instructor.user, read_roster((HEADER + rows).encode()), **options)


def test_importing_twice_changes_nothing_and_keeps_what_exports_need(room):
    for summary in ("8 added, 0 changed, 0 unchanged", "0 added, 0 changed, 8 unchanged"):
        call_command("import_roster", str(CANVAS), "--course", "stat201", stdout=(out := StringIO()))
        assert summary in out.getvalue()
    student = room.course.enrolments.get(username="sodwyer")
    assert (student.student_id, student.platform_id, student.family_name) == ("00409931", "90358", "O'Dwyer")
    assert [section.name for section in student.sections.all()] == ["STAT 201-001", "STAT 201-L02"]
    assert room.course.enrolments.students().earliest("sort_name").family_name == "=Quill"


def test_preview_tells_who_is_added_changed_or_missing_and_saves_nothing(room):
    load(room, "A A,,a,1,X\nB B,,b,2,X\nC C,,c,3,X")
    rows = f"A A,,a,1,X\nB Z,,b,2,Y\nD D,,d,4,\nTA,{room.ta.email},,,"
    plan = plan_import(room.course, read_roster((HEADER + rows).encode()))
    assert [(line.action, line.who.name) for line in plan.lines()] == [
        ("missing", "C C"),
        ("changed", "B Z"),
        ("staff", "TA"),
        ("added", "D D"),
    ]
    assert plan.changed[0].note == "name: B B → B Z; sections: X → Y"
    assert not User.objects.filter(username="d").exists()
    load(room, rows, drop_missing=True)
    assert sorted(room.course.enrolments.students().values_list("name", "sections__name")) == [
        ("A A", "X"),
        ("B Z", "Y"),
        ("D D", None),
    ]
    assert room.course.enrolments.get(user=room.ta.user).role == Role.TA


def test_lists_from_two_platforms_add_up_and_bring_back_the_dropped(room):
    load(room, "A A,,a,1,Design and Analysis")
    student = room.course.enrolments.students().get()
    drop(student)
    load(room, "A A,a@example.edu,,1,")
    again = room.course.enrolments.students().get()
    assert (again.pk, again.username, again.email, again.user.email) == (student.pk, "a", *["a@example.edu"] * 2)
    assert again.sections.get().name == "Design and Analysis"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A A,,a,2,", "username is that of A A, but the student id is that of B B"),
        ("Z Z,,z,1,", "student id 1 belongs to A A"),
        ("A A,,a,,\nA A,,,1,", "same account"),
        ("Q Q,p@example.edu,q,,", "two different accounts"),
    ],
)
def test_one_bad_row_refuses_the_whole_list(room, row, message):
    load(room, "A A,,a,1,\nB B,,b,2,")
    User.objects.create_user("p", email="p@example.edu")
    User.objects.create_user("q")
    with pytest.raises(Refusal, match=f"Row 3.*{message}"):
        load(room, f"New Person,,new,9,\n{row}")
    assert room.course.enrolments.students().count() == 2 and not User.objects.filter(username="new").exists()


def test_the_same_student_id_in_two_courses_is_not_taken_for_one_person(room):
    other = make_class(students=0)
    load(room, "A A,,,1,")
    load(other, "B B,,,1,")
    assert room.course.enrolments.students().get().user != other.course.enrolments.students().get().user


def test_people_are_stored_in_batches(room, django_assert_max_num_queries):
    with django_assert_max_num_queries(45):
        load(room, "\n".join(f"S {n},s{n}@example.edu,,{n},G{n % 5}" for n in range(500)))
    assert room.course.enrolments.students().count() == 500
