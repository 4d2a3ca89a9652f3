import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from tables.limits import Limits, TableError
from tables.rows import read_rows
from tables.workbook import read_records


def cells(content):
    return [list(row.cells) for row in read_rows(content)]


def workbook(*rows, formats=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for place, number_format in dict(formats).items():
        book.active[place].number_format = number_format
    book.create_sheet("Notes").append(["not read"])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_cells(encoding, separator, newline):
    rows = [["name", "id"], ["Zoë Großkreutz", "007"], ["D’Alençon", "12"]]
    assert cells(newline.join(map(separator.join, rows)).encode(encoding)) == rows


@pytest.mark.parametrize(
    "name",
    ["É", "Ñuñez Åß", "林雨桐", "Nguyễn Thị Hạnh", "محمد", "ÉÀÜÖ", "Ægir §±°µ", "Иван Šimon 박", "ễ e林ßễ", "ÖbÅ"],
)
def test_short_utf8_is_never_taken_for_another_encoding(name):
    assert cells(f"n,i\n{name},1".encode())[1] == [name, "1"]


@pytest.mark.parametrize("name", ["É", "Ñuñez Åß", "ÉÀÜÖ", "Ægir §±°µ", "Žofie"])
def test_short_windows_text_is_read(name):
    assert cells(f"n,i\n{name},1".encode("cp1252"))[1] == [name, "1"]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("a;b\n1,5;2,5\n3,5;4,5", ["3,5", "4,5"]),
        ("Trial, spring, 2026\na;b\n1,5;2,5\n3,5;4,5", ["3,5", "4,5"]),
        ("name,groups\nAnn,a;b;c\nBo,a;b;d", ["Bo", "a;b;d"]),
        ("sep=|\na|b\n1,2|3", ["1,2", "3"]),
        ('a, b\n"x, y" , "say ""hi"""', ["x, y", 'say "hi"']),
        ('a,b\n="007",\'=Dex', ["007", "=Dex"]),
        ("a,b\n=Dex,'t Hooft", ["=Dex", "'t Hooft"]),
        ("a,b\n Zoe\u0308\u00a0 Li ,\u200b7", ["Zoë Li", "7"]),
    ],
)
def test_separators_quotes_and_guards(text, last):
    assert cells(text.encode())[-1] == last


def test_rows_keep_the_line_on_which_they_start():
    rows = read_rows(b'sep=,\na,b\n\n"two\nlines",1\n,\nlast,2\n')
    assert [(row.line, row.cells[0]) for row in rows] == [(2, "a"), (4, "two lines"), (7, "last")]


@pytest.mark.parametrize("text", ['a,b\n"Ann,1\nBo,2\n', 'a,b\n"Ann,1\nBo,2\n"Cy",3\n', 'a,b\n"Ann,1'])
def test_a_stray_quote_never_swallows_rows(text):
    with pytest.raises(TableError, match=r"Line 2 .* never closed"):
        read_rows(text.encode())


def test_workbook_ids_read_as_displayed():
    formats = {"A1": "000000", "B1": '"S"00000', "C1": "000-0000", "D1": "00"}
    content = workbook([4207, 42, 1234, 12345, 20263340.0, 1.25, "007"], formats=formats)
    assert cells(content) == [["004207", "S00042", "000-1234", "12345", "20263340", "1.25", "007"]]


def test_limits_are_named():
    with pytest.raises(TableError, match="limit of 1 MB"):
        read_rows(b"a" * 1_100_000, Limits(megabytes=1))
    for content in (b"a,b\n" * 100, workbook(*[["a"]] * 100)):
        with pytest.raises(TableError, match="rows than the limit of 10"):
            read_rows(content, Limits(rows=10))
    packed = io.BytesIO(workbook(["a"]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", " " * 2_000_000)
    with pytest.raises(TableError, match=r"Unpacked.*limit of 1 MB"):
        read_rows(packed.getvalue(), Limits(megabytes=1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1", "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "neither"),
    ],
)
def test_other_files_are_refused_with_the_cause(content, cause):
    with pytest.raises(TableError, match=cause):
        read_rows(content)


@pytest.mark.parametrize("rare", ["τ²", "–", "’", "é"])
def test_one_rare_character_in_a_long_utf8_file_is_kept(rare):
    plain = "A plain name,12345\n" * 700
    assert cells(f"{plain}x{rare},1\n{plain}".encode())[700] == [f"x{rare}", "1"]


def test_a_formula_reads_as_its_stored_result_or_else_as_its_text():
    book, saved, changed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["id", "n"], ['="007"', 1], ["x", 2], ["=1+2", '=""'], ["y", "=2+2"]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            stored = re.sub(rb"(<f>1\+2</f>)<v ?(?:/>|></v>)", rb"\1<v>3</v>", source.read(name))
            target.writestr(name, stored.replace(b'><f>""</f>', b' t="str"><f>""</f>'))
    cells = [list(cells) for _, cells in read_records(changed.getvalue(), Limits(rows=10, megabytes=1))]
    assert cells == [["id", "n"], ['="007"', "1"], ["x", "2"], ["3", ""], ["y", "=2+2"]]
