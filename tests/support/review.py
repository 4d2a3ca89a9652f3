"""Builders for review: an item with an essay, and a class that has answered it."""

from courses.models import Role, Section
from courses.people import enrol
from tests.support.courses import make_user
from tests.support.grading import answer, open_question

EXPLAIN = """
id: explain-the-icc
title: Explaining the ICC
skills: [B1]
given:
  n: {from: 11, to: 900}
text: A trial has two arms of {{ n }} patients, treated in clinics.
parts:
  - id: total
    kind: number
    ask: How many patients are there?
    key: 2 * n
    decimals: 0
    mistakes:
      variance-ratio: n
  - id: why
    kind: essay
    ask: Why do these patients tell us less than as many independent ones?
    answer: Patients of a clinic share its effect $u_j$, so they are correlated, and each adds less than a new one.
    rubric:
      - {text: Names the shared clinic effect $u_j$, points: 1}
      - {text: Links the correlation to lost information, points: 2}
solution: Twice {{ n }} is {{ total }} patients.
"""


def answered(assignment, student, at=None, **texts):
    """The Answer to the one part given."""
    return answer(open_question(assignment, student), at, **texts).answers.get()


def add_ta(course, name="TA 2", students=None):
    """With `students`, a TA who is limited to a section that holds just those."""
    ta = enrol(course, make_user(name), Role.TA)
    if students is not None:
        Section.objects.create(course=course, name=f"Section of {name}").enrolments.add(ta, *students)
        ta.limited_to_sections = True
        ta.save()
    return ta
