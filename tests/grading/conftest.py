import pytest

from tests.support.courses import make_assignment, make_class
from tests.support.grading import TWO_SUMS, open_question


@pytest.fixture
def group(db):
    return make_class(students=2)


@pytest.fixture
def student(group):
    return group.students[0]


@pytest.fixture
def api(api_as, student):
    return api_as(student.user)


@pytest.fixture
def browse(client, student):
    client.force_login(student.user)
    return client


@pytest.fixture
def set_work(group, student):
    """Publishes an item with these settings, and gives the first student's question."""
    return lambda item=TWO_SUMS, **settings: open_question(
        make_assignment(group.course, item, points=4, **settings), student
    )


@pytest.fixture
def send(api):
    def post(question, key=None, **answers):
        body = {"answers": {part: str(text) for part, text in answers.items()}}
        return api.post(f"/api/v1/questions/{question.pk}/submissions/", body, headers={"Idempotency-Key": key or ""})

    return post
