import pytest

from question_bank.presenting import student_view
from question_bank.rendering.markdown import to_html
from question_bank.rendering.maths import mathml
from tests.support.items import Question


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
        "![x](https://example.org/x.png)",
        r"$\text{<script>alert(1)</script>}$",
        r"$\color{red} x$",
        r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$",
        "| a |\n|:-:|\n| 1 |",
        r"$\href{javascript:alert(1)}{x}$",
    ],
)
def test_text_puts_no_script_style_or_image_in_a_page(text):
    html = to_html(text)
    assert not [
        mark for mark in ("<script", 'href="javascript', "<img", 'style="') if mark in html.replace("displaystyle", "")
    ]


def test_money_is_not_maths():
    assert to_html("$5 a visit and $10 a year") == "<p>$5 a visit and $10 a year</p>\n"
    assert "<msup><mi>τ</mi><mn>2</mn></msup>" in to_html(r"so $\tau^2$ is")


@pytest.mark.parametrize(
    "latex", [r"\sqrt{" * 6000 + "x" + "}" * 6000, r"\newcommand{\a}{\a\a}\a", r"\nonsense"], ids=range(3)
)
def test_maths_that_cannot_be_converted_is_shown_as_its_source(latex):
    assert mathml(latex).startswith("<code>")


@pytest.mark.parametrize(
    "latex", ["{" * 999 + "x" + "}" * 999, "x^{" * 499 + "x" + "}" * 499, r"\sqrt" * 399 + " x"], ids=range(3)
)
def test_the_deepest_maths_within_the_limit_is_survived(latex):
    assert to_html(f"${latex}$").startswith("<p>")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ x }}, {{ x * 1 }}, {{ x | 3 }}", "-1.50, -1.5, -1.500"),
        ("2 {{ x | signed }}, {{ x | brackets }}, {{ round(2 / 3, 2) }}", "2 - 1.50, (-1.50), 0.67"),
        (r"$\frac{{{ x }}}{2^{n}}$", r"$\frac{-1.50}{2^{n}}$"),
        ("{{ [1, 2] }} ${{ [1, 2] | column }}$", r"1, 2 $\begin{pmatrix} 1 \\ 2 \end{pmatrix}$"),
        ("{{ if x > 0 }}up{{ elif x < -1 }}far {{ if true }}down{{ end }}{{ else }}down{{ end }}.", "far down."),
        ('{{ "(1 | id)" }}', "(1 | id)"),
    ],
)
def test_placeholders_print_values_and_leave_latex_braces_alone(text, expected):
    question = Question(
        f"given: {{x: {{from: -1.5, to: -1.5, step: 0.05}}}}\ntext: '{text}'\n"
        "parts: [{id: one, kind: number, ask: One?, key: 1}]"
    )
    assert student_view(question.item, question.variant).text == expected
