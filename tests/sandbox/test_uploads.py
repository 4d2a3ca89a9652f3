import json

import pytest

from sandbox.uploads import Upload, UploadError, read_upload

CODE = "# café\ndef analyse(data):\n    return 1\n"


def notebook(*cells, language="python"):
    made = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells]
    prose = {"cell_type": "markdown", "source": "# My answer"}
    return json.dumps({"metadata": {"kernelspec": {"language": language}}, "cells": [prose, *made]}).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(encoding, ending):
    assert read_upload("A.PY", CODE.replace("\n", ending).encode(encoding)) == Upload(CODE, "python")


def test_a_notebook_gives_its_code_without_jupyters_own_commands():
    cells = ["%matplotlib inline\n!pip install x\nlen?", "%%bash\nls -l", "%%time\n%time a = (7\n  % 4\n  != 0)"]
    scope = {}
    exec(read_upload("a.ipynb", notebook(*cells, "if a:\n    !ls\nb = 2")).source, scope)
    assert (scope["a"], scope["b"]) == (True, 2)


def test_a_notebook_names_its_language():
    assert read_upload("a.ipynb", notebook("!TRUE", language="R")) == Upload("!TRUE\n", "r")


def test_r_markdown_keeps_its_line_numbers():
    text = "---\ntitle: x\n---\n```{r setup}\nx <- 1\n```\nProse\n```\nnot code\n```\n"
    upload = read_upload("a.Rmd", text.encode())
    assert upload.language == "r"
    assert [(n, line) for n, line in enumerate(upload.source.split("\n"), 1) if line] == [(5, "x <- 1")]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.docx", b"x", "ends in one of"),
        ("a.py", b" \n", "no code"),
        ("a.py", b"PK\x03\x04\x00\x00\x81\x8d", "not plain text"),
        ("a.py", b"x = 1\n" * 40_000, "200 KB"),
        ("a.ipynb", b"x = 1", "not a Jupyter notebook"),
        ("a.ipynb", b"[" * 100_000, "not a Jupyter notebook"),
        ("a.ipynb", notebook("1", language="julia"), "neither Python nor R"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_file_that_is_not_code_is_refused_with_the_cause(name, content, said):
    with pytest.raises(UploadError, match=said):
        read_upload(name, content)
