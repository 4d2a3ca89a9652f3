import pytest
from django.test import Client

from lms.lti import keys
from lms.models import ToolKey
from tests.support.courses import make_assignment, make_class
from tests.support.grading import TWO_SUMS
from tests.support.strict_platform import INSTRUCTOR, StrictPlatform

_first_key = {}


@pytest.fixture
def lms(request, db):
    """A registered stand-in: Canvas, unless the test asks for another."""
    if _first_key:  # Making a key takes longer than most of these tests.
        ToolKey.objects.create(**_first_key)
    _first_key.update(ToolKey.objects.values().get(pk=keys.signing_key().pk))
    with StrictPlatform(getattr(request, "param", "canvas")) as platform:
        platform.register()
        platform.add("teacher", INSTRUCTOR)
        platform.add("s1")
        yield platform


@pytest.fixture
def group(lms, run_tasks):
    """A course whose instructor has connected their account and linked it."""
    made, browser = make_class(students=0), Client()
    browser.force_login(made.instructor.user)
    page = lms.launch(browser, "teacher").request["PATH_INFO"]
    browser.post(page, {"step": "connect"})
    browser.post(page, {"step": "link", "course": made.course.pk})
    assert browser.get(page).url == f"/courses/{made.course.pk}/"
    made.browser, made.link = browser, made.course.platform_links.get()
    return made


@pytest.fixture
def homework(group):
    return make_assignment(group.course, TWO_SUMS, points=8)
