import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from courses.rosters.reading import read_roster
from ui.errors import Refusal

ROSTERS = Path(__file__).parent / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))


def read(text):
    return [(person.name, person.email, person.student_id) for person in read_roster(text.encode())]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_platform_s_list_reads_as_expected_with_no_database(name):
    if "refused" in EXPECTED[name]:
        with pytest.raises(Refusal, match=f"Rows 3 and 6 .*{EXPECTED[name]['refused']}"):
            read_roster((ROSTERS / name).read_bytes())
    else:
        call_command("import_roster", str(ROSTERS / name), "--json", stdout=(out := StringIO()))
        assert json.loads(out.getvalue()) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Name,Email,Student ID\nA B,a@example.edu,\nA B,,07\nA B,A@example.edu,07", [("A B", "a@example.edu", "07")]),
        ("Name,Student ID\nA B,1\nName,Student ID\nA B,2", [("A B", "", "1"), ("A B", "", "2")]),
        ("Student ID,Name\n1,A B\nTotal enrolled: 1,", [("A B", "", "1")]),
        ("Name;Vorname;Matrikelnummer\nB;A;1", [("A B", "", "1")]),
        ('Student,SIS User ID\n"B, Jr., A",1\n"Student, Test",2', [("A B, Jr.", "", "1"), ("Test Student", "", "2")]),
        ('Student,SIS User ID,SIS Login ID\n"B, A",1,ab\n"Student, Test",,9f3c7e', [("A B", "", "1")]),
        ("Printed by <office@example.edu>\nName,Email\nA B,a@example.edu", [("A B", "a@example.edu", "")]),
        ("Name,Email\nA B,A B <a@example.edu>", [("A B", "a@example.edu", "")]),
        ("a@example.edu; b@example.edu\nc@example.edu", [("", f"{x}@example.edu", "") for x in "abc"]),
        ('"A \\"Z\\" B" <a@example.edu>;', [('A "Z" B', "a@example.edu", "")]),
        (
            'A "Z" B <a@example.edu>, "C; D" <c@example.edu>',
            [('A "Z" B', "a@example.edu", ""), ("C; D", "c@example.edu", "")],
        ),
    ],
)
def test_lists_of_other_shapes(text, people):
    assert read(text) == people


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty|No header"),
        ("Name,Mark\nA B,3", "No header"),
        ("Name,Email\n", "nobody"),
        ("Name,Email\nA B,a@example.edu\nC D,c at example.edu", r"Row 3 \(C D\).*not an email address"),
        ("Name,Student ID\nA B,1.23457E+11", "Row 2.*rounded"),
        ("Name,Email,Student ID\nA B,a@example.edu,1\nA B,a@example.edu,2", "different student ids"),
        ("A B <a@example.edu>\nD, C <c@example.edu>", "Row 2: “D” has no email address"),
        ("A B <a@example.edu>, C D <a@example.edu>", "different names"),
        (f"Name,Student ID\n{'x' * 151},1", "longer than 150"),
        pytest.param("\n".join(f"A <{n}@example.edu>" for n in range(20_001)), "at most 20,000", id="too many"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)
