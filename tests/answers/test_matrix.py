from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from answers.grid import join_cells
from answers.key import Mistake
from answers.matrix import MatrixBox, MatrixKey
from answers.verdict import Unreadable

SQUARE = MatrixBox(rows=2, columns=2, decimals=2)
M = MatrixKey(
    box=SQUARE,
    value=np.array([[2.5, -0.18], [1, 0.04]]),
    mistakes=(Mistake(name="transposed", value=[[2.5, 1], [-0.18, 0.04]]),),
)
V = MatrixKey(box=MatrixBox(rows=3, decimals=1), value=[0.5, -1, 234])
X = [[1, 0, 2], [1, 0, 3], [1, 1, 5], [1, 1, 9]]


@pytest.mark.parametrize(
    "typed",
    [
        "2.5, -0.18; 1, 0.04",
        "2.5,-0.18\n1,0.04\n",
        "2.5 -0.18\r\n1 .04",
        "2,5\t-0,18\n1\t0,04\n",
        "2,5;-0,18\n1;0,04",
        "2,5 −0,18; 1 0,04",
        "5/2 -9/50; 1 4e-2",
        "[2.5 -0.18; 1 0.04]",
        "[2.5 1; -0.18 0.04]'",
        "[[2.5, -0.18], [1, 0.04]]",
        "[[2.5,-0.18],[1,0.04],]",
        "[[ 2.5  -0.18]\n [ 1.    0.04]]",
        "[2.5, -0.18]\n[1, 0.04]",
        "((2.5, -0.18), (1, 0.04))",
        "{{2.5, -0.18}, {1, 0.04}}",
        "array([[ 2.5 , -0.18],\n       [ 1.  ,  0.04]])",
        "Out[4]: \narray([[ 2.5 , -0.18],\n       [ 1.  ,  0.04]], dtype=float32)",
        "D = np.array([[2.5, -0.18], [1, 0.04]])",
        "     [,1]  [,2]\n[1,]  2.5 -0.18\n[2,]  1.0  0.04",
        "> D\n     [,1]  [,2]\n[1,]  2.5 -0.18\n[2,]  1.0  0.04",
        "##      [,1]  [,2]\n## [1,]  2.5 -0.18\n## [2,]  1.0  0.04",
        "            (Intercept)  Days\n(Intercept)         2.5 -0.18\nDays                1.0  0.04",
        '  (Intercept)     x\n1         2.5 -0.18\n2         1.0  0.04\nattr(,"assign")\n[1] 0 1',
        "     0     1\n0  2.5 -0.18\n1  1.0  0.04",
        "\ta\tb\na\t2.5\t-0.18\nb\t1\t0.04",
        "D <- matrix(c(2.5, 1, -0.18, 0.04), nrow = 2)",
        "matrix(c(2.5, -0.18,\n 1, 0.04), 2, 2, byrow = TRUE)",
        "rbind(c(2.5, -0.18), c(1, 0.04))",
        "cbind(a = c(2.5, 1), b = c(-0.18, 0.04))",
        r"$D^* = \begin{pmatrix} 2.5 & -0.18 \\ 1 & 0.04 \end{pmatrix}$",
        r"\left[\begin{array}{cc} \frac{5}{2} & -0.18 \\ 1 & 0.04 \\ \end{array}\right]",
    ],
)
def test_a_matrix_is_read_as_it_is_typed_or_pasted(typed):
    assert M.judge(typed).outcome == "correct", M.judge(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "0.5, -1, 234",
        "0.5,-1,234",
        "0.5 -1 234",
        "0,5\n-1\n234",
        "0,5; -1; 234",
        "c(0.5, -1, 234)",
        "(0.5, −1, 234)ᵀ",
        "[1]   0.5  -1.0 234.0",
        "[1]   0.5  -1.0\n[3] 234.0",
        "    a     b     c \n  0.5  -1.0 234.0 ",
        "    1     2     3 \n  0.5  -1.0 234.0 ",
        "array([  0.5,  -1. ,\n 234. ])",
        "[[0.5], [-1], [234]]",
        "0      0.5\n1     -1.0\n2    234.0\ndtype: float64",
        "      [,1]\n[1,]   0.5\n[2,]  -1.0\n[3,] 234.0",
    ],
)
def test_a_vector_may_be_a_row_or_a_column(typed):
    assert V.judge(typed).outcome == "correct", V.judge(typed)
    assert V.box.read(typed).value == [Fraction(1, 2), -1, 234]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 2 3; 4 5 6", "This is 2 by 3. Enter 2 rows of 2 numbers"),
        ("1 2; 3", "same number of cells"),
        ("1\t\n3\t4", "row 1, column 2: Nothing"),
        ("\t2\n3\t4", "row 1, column 1: Nothing"),
        ("1 2; 3 x", "row 2, column 2"),
        ("matrix(c(1, 2, 3), 2)", "do not fill"),
        (r"2\begin{pmatrix}1&2\\3&4\end{pmatrix}", "factor"),
    ],
)
def test_the_wrong_shape_or_a_bad_cell_is_invalid_and_says_where(typed, words):
    verdict = M.judge(typed)
    assert verdict.outcome == "invalid"
    assert words in verdict.message


@pytest.mark.parametrize(
    "cells",
    [[["2,5", ""], ["oops", "1 234.5"]], [["", ""], ["1", "2"]], [["1", "2"], ["", ""]], [["(1", "a=;"], ["2", "3"]]],
)
def test_a_grid_keeps_what_was_typed(cells):
    assert SQUARE.cells(join_cells(cells)) == cells


def test_a_column_with_a_gap_keeps_its_cells_in_place():
    cells = [[""], ["1, 2, 3"], [""]]
    assert V.box.cells(join_cells(cells)) == cells


def test_a_mistaken_matrix_is_named():
    assert M.judge("2.5 1; -0.18 0.04").mistakes == ("transposed",)


def test_right_cells_earn_their_share_only_if_the_item_says_so():
    typed = "2.5 0.18; 1 0.04"
    verdict = M.model_copy(update={"partial": True}).judge(typed)
    assert (M.judge(typed).credit, verdict.credit) == (0, Fraction(3, 4))
    assert verdict.counter_example == "Look again at row 1, column 2."


def test_cells_can_be_formulas():
    box = MatrixBox(rows=2, columns=2, symbols={"tau": "positive", "sigma": "positive"})
    key = MatrixKey(box=box, value=[["tau^2+sigma^2", "tau^2"], ["tau^2", "tau^2+sigma^2"]])
    assert key.judge("σ² + τ², τ²; tau*tau, (tau2 + sigma2)").outcome == "correct"
    assert key.judge(r"\begin{bmatrix}\tau^2+\sigma^2&\tau^2\\\tau^2&\tau^2+\sigma^2\end{bmatrix}").outcome == "correct"
    assert key.judge("sigma2 tau2; tau2 sigma2").outcome == "wrong"


@pytest.mark.parametrize(
    ("typed", "outcomes"),
    [
        ("1 0 2; 1 0 3; 1 1 5; 1 1 9", ["correct", "correct", "correct"]),
        ("cbind(c(2, 3, 5, 9), 1, c(0, 0, 1, 1))", ["wrong", "correct", "correct"]),
        ("1 -1 0; 1 -1 1; 1 1 3; 1 1 7", ["wrong", "wrong", "correct"]),
        ("1 0 2; 1 0 3; 0 1 5; 0 1 9", ["wrong", "wrong", "correct"]),
        ("1 1 2; 1 1 3; 1 1 5; 1 1 9", ["wrong", "wrong", "wrong"]),
        ("1 0 2; 0 0 3; 0 1 5; 0 1 9", ["wrong", "wrong", "wrong"]),
        ("0 2; 0 3; 1 5; 1 9", ["wrong", "wrong", "wrong"]),
        ("1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1", ["wrong", "wrong", "wrong"]),
    ],
)
def test_a_design_matrix_can_be_judged_up_to_column_order_or_coding(typed, outcomes):
    keys = [
        MatrixKey(box=MatrixBox(rows=4, columns=None), value=X, up_to=way)
        for way in ("exact", "column-order", "coding")
    ]
    assert [key.judge(typed).outcome for key in keys] == outcomes


@pytest.mark.parametrize(("typed", "outcome"), [("1 1 1", "correct"), ("c(1, 1, 1)", "correct"), ("1, 0, 1", "wrong")])
def test_a_design_matrix_of_one_column_may_be_typed_in_a_row(typed, outcome):
    assert MatrixKey(box=MatrixBox(rows=3, columns=None), value=[1, 1, 1]).judge(typed).outcome == outcome


@given(st.lists(st.lists(st.integers(-1, 2), min_size=4, max_size=4), min_size=3, max_size=3))
def test_two_codings_are_alike_when_numpy_finds_one_span(rows):
    both = np.array(rows)
    typed, value = both[:, :2], both[:, 2:]
    key = MatrixKey(box=MatrixBox(rows=3, columns=2), value=value, up_to="coding")
    ranks = {np.linalg.matrix_rank(each) for each in (typed, value, both)}
    assert (key.judge(join_cells(typed.astype(str).tolist())).outcome == "correct") == (len(ranks) == 1)


@pytest.mark.parametrize("typed", [", a; 25", ",a,;;1"])
@pytest.mark.parametrize("box", [MatrixBox(rows=2, columns=None), MatrixBox(rows=3)])
def test_headings_over_no_cells_are_unreadable(box, typed):
    with pytest.raises(Unreadable):
        box.read(typed)


def test_a_key_must_fit_its_box():
    with pytest.raises(ValueError, match="not the box's size"):
        MatrixKey(box=SQUARE, value=[1, 2])


def test_a_matrix_of_one_row_is_asked_for_in_the_singular():
    assert MatrixBox(rows=1, columns=2).hint() == "Enter a row of 2 numbers."
