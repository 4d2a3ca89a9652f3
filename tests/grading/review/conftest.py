import pytest

from tests.support.courses import make_assignment
from tests.support.review import EXPLAIN, add_ta, answered


@pytest.fixture
def homework(group):
    """Worth 4 points: 1 for `total`, and 3 for the essay `why`."""
    return make_assignment(group.course, EXPLAIN, points=4)


@pytest.fixture
def essay(homework, student):
    return answered(homework, student, why="They share a clinic.")


@pytest.fixture
def ta(api_as, group):
    return api_as(group.ta.user)


@pytest.fixture
def other_ta(api_as, group):
    return api_as(add_ta(group.course).user)


@pytest.fixture
def desk(client, group):
    client.force_login(group.ta.user)
    return client


@pytest.fixture
def listed(ta, group):
    """The ids of the answers in a queue."""

    def ids(caller=ta, **filters):
        reply = caller.get(f"/api/v1/courses/{group.course.pk}/review/", filters)
        assert reply.status_code == 200, reply.content
        return [row["id"] for row in reply.json()["results"]]

    return ids


@pytest.fixture
def rubric(ta, homework):
    """The ids of the essay's two lines."""
    return [line["id"] for line in ta.get(f"/api/v1/rubrics/{homework.items.get().pk}/why/").json()["lines"]]
