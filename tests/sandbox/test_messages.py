import base64
import sys

import pytest

from sandbox import pool
from sandbox.jobs import Frame, Job, Limits

pytestmark = pytest.mark.needs("sandbox")
DATA = Frame("y,g\n1.5,a\n2.5,b\n")


def run(language, source, **options):
    return pool.run(Job(language, source, "analyse", [DATA], **options))


def r(*case):
    return pytest.param("r", *case, marks=pytest.mark.needs("r"))


@pytest.mark.parametrize(
    ("language", "source", "said"),
    [
        ("python", "x = 1\ndef analyse(data)\n    return 1", "Line 2"),
        ("python", "def analyze(data):\n    return 1", "It defines analyze"),
        ("python", "def analyse():\n    return 1", "must take 1 argument"),
        ("python", "if __name__ == '__main__':\n    def analyse(data): return 1", "no function named analyse"),
        ("python", "analyse <- function(data) {\n  1\n}", "looks like R"),
        ("python", "x = " + "(" * 5000, "syntax error"),
        ("python", "x = 1\0", "NUL"),
        ("python", "#" * 210_000, "200 KB"),
        r("x <- 1\nanalyse <- function(data) { 1 +* 2 }", "Line 2"),
        r("analyze <- function(data) 1", "It defines analyze"),
        r("analyse <- function() 1", "must take 1 argument"),
        r("def analyse(data):\n    return 1", "looks like Python"),
    ],
    ids=lambda each: each[:30],
)
def test_code_that_cannot_be_called_is_unreadable(language, source, said):
    report = run(language, source)
    assert report.unreadable
    assert said in report.problem


@pytest.mark.parametrize(
    ("language", "source", "said"),
    [
        ("python", "import sys\ndef analyse(data):\n    sys.exit(0)", "ended the program on line 3"),
        ("python", "quit()", "ended the program on line 1"),
        ("python", "import os\ndef analyse(data): os._exit(0)", "ended the program"),
        ("python", "def analyse(data):\n    return input('ICC?')", "typed input on line 2"),
        ("python", "def analyse(data):\n    while True: print('x' * 999)", "1 MB of output"),
        ("python", "import numpy\ndef analyse(data): return numpy.ones(10**9)", "memory limit of 512 MB"),
        ("python", "def analyse(data):\n    while True: pass", "time limit of 1 s"),
        ("python", "import time\ndef analyse(data): time.sleep(999)", "without computing"),
        ("python", "def analyse(data): return analyse(data)", "RecursionError"),
        ("python", "import ctypes\ndef analyse(data): ctypes.string_at(0)", "crashed"),
        ("python", "import multiprocessing\ndef analyse(data): multiprocessing.Pool(2)", "one process"),
        ("python", "import os\ndef analyse(data): os.write(4, b'{\"value\": 3}\\n')", "could not be read"),
        ("python", "import os\ndef analyse(data):\n    while True: os.write(4, b'1' * 2**16)", "too large"),
        r("analyse <- function(data) quit()", "quit()"),
        r("analyse <- function(data) {\n  readline('ICC?')\n}", "typed input on line 2"),
        r("analyse <- function(data) repeat cat(strrep('x', 9999))", "1 MB of output"),
        r("analyse <- function(data) numeric(1e9)", "memory limit of 512 MB"),
        r("analyse <- function(data) {\n  parallel::mclapply(1:2, sqrt, mc.cores = 2)\n}", "one process"),
    ],
    ids=lambda each: each[-30:],
)
def test_each_way_of_not_returning_has_a_plain_message(language, source, said):
    report = run(
        language, source, limits=Limits(cpu_seconds=1 if said in ("time limit of 1 s", "without computing") else 10)
    )
    assert said in report.problem
    assert not report.unreadable


@pytest.mark.parametrize(
    ("language", "source", "error"),
    [
        ("python", "def pick(data):\n    return data['nope']\ndef analyse(data):\n    return pick(data)", "KeyError"),
        r("pick <- function(data) {\n  log(data$g) }\nanalyse <- function(data) {\n  pick(data) }", "non-numeric"),
    ],
)
def test_a_traceback_has_only_the_students_lines(language, source, error):
    problem = run(language, source).problem
    assert problem.index("Line 4") < problem.index("Line 2") < problem.index(error)
    assert "/" not in problem


def test_none_of_our_paths_reach_the_student():
    source = (
        "import numpy, os\ndef analyse(data):\n    print(numpy, os.getcwd(), numpy.log(0))\n    from numpy import x"
    )
    report = run("python", source)
    assert "RuntimeWarning: divide by zero" in report.output
    assert "ImportError" in report.problem
    for ours in (sys.prefix, "site-packages", "nestmark-sandbox"):
        assert ours not in report.output + report.problem


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import pandas\nd = pandas.read_csv('C:/me/d.csv')\ndef analyse(data): return data.y.sum()"),
        r("rm(list = ls())\nsetwd('C:/me')\nc <- paste <- NULL\nanalyse <- function(data) sum(data$y)"),
    ],
)
def test_a_line_that_works_only_on_the_students_laptop_costs_nothing(language, source):
    report = run(language, source)
    assert report.values[0].cells == [4]
    assert "Line 2" in report.remark


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "python",
            "from matplotlib import pyplot as p\np.switch_backend('Agg')\n"
            "def analyse(d): d.plot(); p.show(); p.hist(d.y)",
        ),
        r("analyse <- function(d) { write.csv(d, tempfile()); plot(d$y); hist(d$y); 1 }"),
    ],
)
def test_plots_come_back_only_when_asked_for(language, source):
    assert [base64.b64decode(plot)[1:4] for plot in run(language, source, plots=True).plots] == [b"PNG"] * 2
    assert not run(language, source).plots


def test_the_own_data_is_also_a_file_and_large_arguments_arrive_whole():
    source = "import pandas\nn = len(pandas.read_csv('trial.csv'))\ndef analyse(data): return [n, len(data)]"
    large = Frame("y\n" + "1.25\n" * 50_000)
    report = run("python", source, files={"trial.csv": DATA.csv}, hidden=[[large]])
    assert [value.cells for value in report.values] == [[2, 2], [2, 50_000]]
