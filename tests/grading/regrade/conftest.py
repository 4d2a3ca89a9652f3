import pytest

from tests.support.regrades import Regrader


@pytest.fixture
def regrade(group, run_tasks):
    return Regrader(group.instructor.user, run_tasks)
