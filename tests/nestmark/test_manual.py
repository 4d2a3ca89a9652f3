import re
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.utils import timezone

from courses.exams import start_exam
from nestmark.manual import FOLDER
from tests.support.courses import make_assignment, make_class


@pytest.fixture
def room(client, db):
    room = make_class()
    client.force_login(room.students[0].user)
    return room


def test_every_link_of_the_manual_leads_to_a_page_and_a_heading_that_exist(client, room):
    paths = ["/help/", *(f"/help/{file.stem}/" for file in FOLDER.glob("*.md"))]
    pages = {path: client.get(path).text.partition("<main")[2] for path in paths}
    links = {urljoin(path, link) for path, html in pages.items() for link in re.findall(r'href="([^":]+)"', html)}
    assert "/help/tas/#second-looks" in links
    for link in links:
        path, _, heading = link.partition("#")
        assert path in pages, link
        assert not heading or f'id="{heading}"' in pages[path], link
    assert client.get("/help/absent/").status_code == 404


def test_the_manual_is_closed_to_a_student_whose_exam_clock_is_running(client, room):
    exam = make_assignment(room.course, kind="exam", due_at=timezone.now() + timedelta(hours=2), time_limit_minutes=60)
    assert "tau^2" in client.get("/help/answers/").text
    start_exam(exam, room.students[0])
    closed = client.get("/help/answers/").text
    assert "sitting an exam" in closed
    assert "tau^2" not in closed
