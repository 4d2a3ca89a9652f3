import pytest

from tables.datasets import read_dataset
from tables.limits import TableError
from tables.writing import write_xlsx

CLEAN = {"id": ["a", "b", "c"], "y": [1.5, -2.25, 1200.0]}


@pytest.mark.parametrize(
    "text",
    [
        "id,y\na,1.5\nb,-2.25\nc,1200",
        "\ufeffid;y\r\na;1,5\r\nb;−2,25\r\nc;1.200\r\n",
        'id,y\na,1.5\nb,-2.25\nc,"1,200"',
        "id\ty\na\t1,5\nb\t-2,25\nc\t1\u202f200",
        "Trial of 2026\n\nid,y,\na,1.5,\n,,\nb,-2.25,\nid,y,\nc,1.2e3,\nExported on Monday",
        '"","id","y"\n"1","a",1.5\n"2","b",-2.25\n"3","c",1200',
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text):
    assert read_dataset(text.encode()).columns == CLEAN


def test_workbook_numbers_are_never_ambiguous():
    assert read_dataset(write_xlsx([["y"], [1.234], ["2,5"]])).columns == {"y": [1.234, 2.5]}


def test_one_column_settles_the_decimal_mark_of_another():
    assert read_dataset(b"x;y\n1,5;1,234\n2;2,345").columns["y"] == [1.234, 2.345]


def test_missing_values_drop_their_rows_only_when_asked():
    data = read_dataset(b"g,y\nnone,1\nNA,2\nb,.\nb,n/a\n-,5")
    assert data.columns["g"] == ["none", None, "b", "b", "-"]
    assert data.complete().columns == {"g": ["none", "-"], "y": [1, 5]}
    assert data.complete().lines == [2, 6]


def test_factors_keep_leading_zeros_and_unused_columns_cannot_fail():
    data = read_dataset(b"id,y,notes\n007,1,3\n7,2,oops\n08,3,4", columns=["y"], factors=["id"])
    assert (data.columns, data.numeric) == ({"id": ["007", "7", "08"], "y": [1, 2, 3]}, {"y"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("g,y\na,1\n\nb,1O\nc,3", "Line 4, column “y”: “1O” is not a number"),
        ("g,y\na,12 kg\nb,13 kg", "Line 2, column “y”: “12 kg” is not a number"),
        ("g,y\na,1\nb,1e999", "“1e999” is not a number"),
        ("g;y\na;1,234\nb;12", "Line 2, column “y”: “1,234” could be 1.234 or 1234"),
        ("g;y\na;1.234\nb;12", "“1.234” could be 1.234 or 1234"),
        ("g;y\na;1.5\nb;2,5", "Line 3, column “y”: “2,5” has a decimal comma"),
        ("g,y\na,1,5\nb,2,5", "Line 2 has 3 cells, but line 1 names only 2"),
        ("y,y\n1,2", "two columns named “y”"),
        ("a,1\nb,2", "no line above it names the columns"),
        ("g,y\na,1\nb,2\nTotal,3", "Line 4 .* is a summary"),
        ("g,y\n", "no rows of data"),
        ("", "empty"),
        pytest.param("y\n" + "1\n" * 50_001, "limit of 50,000", id="too-long"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_place(text, message):
    with pytest.raises(TableError, match=message):
        read_dataset(text.encode())


def test_a_missing_column_suggests_the_nearest():
    with pytest.raises(TableError, match="Did you mean “Centre”"):
        read_dataset(b"Centre,y\na,1", columns=["center"])
