from datetime import UTC, datetime
from fractions import Fraction

import pytest

from grading.models import Mark, Submission
from tests.support.grading import answer
from ui.compiled import Compiled, execute, insert

WHEN = datetime(2027, 3, 28, 1, 30, 0, 250, tzinfo=UTC)


def fields_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def test_a_row_is_stored_and_read_as_the_orm_would(set_work):
    marked = answer(set_work(), total="1").answers.get()
    mark = Mark(
        answer=marked, revision_id=marked.question.revision_id, created_at=WHEN, outcome="partial",
        credit=Fraction(1, 3), flagged=True, rubric=[{"text": "100% of %s"}], message="'; -- σ²",
    )  # fmt: skip
    insert(mark)
    assert fields_of(Mark.objects.get(pk=mark.pk)) == fields_of(mark)
    found = Compiled(lambda: Mark.objects.filter(pk=1).select_related("answer__submission", "author")).first(mark.pk)
    assert fields_of(found) == fields_of(mark)
    assert fields_of(found.answer.submission) == fields_of(Submission.objects.get(pk=marked.submission_id))
    assert found.author is None
    columns = Compiled(lambda: Mark.objects.filter(pk=1).values_list("created_at", "credit", "flagged"))
    assert columns.all(mark.pk) == [(WHEN, Fraction(1, 3), True)]
    assert columns.all(2**63) == []
    assert execute("SELECT id FROM grading_mark WHERE created_at = %s", WHEN) == [(mark.pk,)]
    with pytest.raises(TypeError, match="never changes"):
        mark.save()
