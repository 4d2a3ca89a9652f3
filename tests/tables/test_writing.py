import io
from decimal import Decimal
from fractions import Fraction

from openpyxl import load_workbook

from tables.rows import read_rows
from tables.writing import write_csv, write_xlsx

ROW = ["007", "=1+1", "@cmd|x", "-Dex", -2.5, Fraction(1, 4), Decimal("-3.50"), None, float("nan"), "Zoë, Li"]


def test_csv_guards_text_and_leaves_numbers():
    assert write_csv([ROW]).decode() == "007,'=1+1,'@cmd|x,'-Dex,-2.5,0.25,-3.50,,,\"Zoë, Li\"\r\n"
    assert write_csv([["\t=1+1"]]).startswith(b"'")


def test_csv_for_a_spreadsheet_keeps_leading_zeros_and_reads_back():
    content = write_csv([ROW], for_spreadsheet=True)
    assert content.startswith(b'\xef\xbb\xbf"=""007"""')
    assert read_rows(content)[0].cells[:5] == ("007", "=1+1", "@cmd|x", "-Dex", "-2.5")


def test_workbook_text_is_never_a_formula():
    book = load_workbook(io.BytesIO(write_xlsx([["bell\x07", "#N/A"], ROW], title="STAT 201: A/B")))
    headings, row = book.active.iter_rows()
    assert [(cell.value, cell.data_type) for cell in headings[:2]] == [("bell", "s"), ("#N/A", "s")]
    assert [cell.value for cell in row] == ["007", "=1+1", "@cmd|x", "-Dex", -2.5, 0.25, -3.5, None, None, "Zoë, Li"]
    assert "f" not in {cell.data_type for cell in row}
