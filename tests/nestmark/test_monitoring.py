import json
import logging
from datetime import timedelta

import pytest
from celery import shared_task
from django.db import IntegrityError, transaction
from django.test import Client
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.links import issue_links
from accounts.models import User
from grading.models import Submission, Ticket
from nestmark.logs import JsonFormatter
from nestmark.monitoring import traffic
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import make_assignment, make_class
from tests.support.grading import TWO_SUMS, open_question
from tests.support.services import wait_for

SECRET = "s3cr3t"
BEARER = {"Authorization": "Bearer scraper"}


@pytest.fixture
def waiting(db):
    """Two submissions in the queue, the older for ten minutes, and one set aside for two hours."""
    room, now = make_class(students=1, code="STAT101"), timezone.now()
    question = open_question(make_assignment(room.course, TWO_SUMS), room.students[0])
    for minutes, more in [(1, {}), (10, {}), (120, {"set_aside_at": now, "problem": "Its worker stopped."})]:
        submission = Submission.objects.create(question=question, arrived_at=now - timedelta(minutes=minutes))
        Ticket.objects.create(submission=submission, enrolment=room.students[0], **more)
    return room


def scrape():
    families = text_string_to_metric_families(Client().get("/metrics", headers=BEARER).text)
    return {(s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples}


def test_an_administrator_alone_sees_the_depth_and_age_of_the_whole_queue(waiting, api_as, client):
    reply = api_as(User.objects.create_user("admin", is_superuser=True)).get("/api/v1/queue/").json()
    lines = {line["name"]: (line["depth"], line["oldest_seconds"] // 60) for line in reply["queues"]}
    assert (lines["marking"], lines["set_aside"], lines["held_up"]) == ((2, 10), (1, 120), (0, 0))
    by_course = [(line["code"], line["depth"], line["problem"]) for line in reply["courses"]]
    assert by_course == [("STAT101", 1, "Its worker stopped."), ("STAT101", 2, "")]
    client.force_login(waiting.instructor.user)
    assert client.get("/queue/").status_code == client.get("/api/v1/queue/").status_code == 403


def test_the_administrators_pages_are_accessible(live_server, waiting, page):
    sign_in(page, live_server.url, User.objects.create_user("admin", is_superuser=True))
    for path, shown in [("/queue/", "2 h 0 min"), (f"/accounts/{waiting.students[0].user_id}/data/", "STAT101")]:
        page.goto(live_server.url + path)
        assert shown in page.inner_text("main")
        assert_accessible(page)


def test_metrics_are_closed_until_a_token_is_set_and_then_open_only_to_it(db, settings):
    assert Client().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "scraper"
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "Traffic" not in name]
    for wrong in ("", "Bearer ", "Bearer scrape", "Bearer é"):
        assert Client().get("/metrics", headers={"Authorization": wrong}).status_code == 401
    assert scrape()["nestmark_database_up",] == 1


def test_any_process_gives_the_metrics_of_them_all(transactional_db, waiting, settings, monkeypatch):
    settings.METRICS_TOKEN = "scraper"
    monkeypatch.setattr(traffic, "SAVE_SECONDS", 0.05)
    # Each client has its own middleware, as each web process does.
    for process in (Client(), Client(), Client()):
        process.get("/health/live/")
        process.get("/health/live/")
        process.get(f"/welcome/{SECRET}/{SECRET}/")
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "Traffic" not in name]
    wait_for(lambda: scrape().get(("nestmark_requests_total", "404", "none")) == 3)

    figures = scrape()
    assert figures["nestmark_requests_total", "200", "live"] == 6
    assert figures["nestmark_request_seconds_bucket", "+Inf", "live"] == 6
    assert figures["nestmark_request_seconds_sum", "live"] > 0
    assert (figures["nestmark_queue_depth", "marking"], figures["nestmark_submissions",]) == (2, 3)
    assert figures["nestmark_queue_oldest_seconds", "marking"] // 60 == 10
    assert SECRET not in repr(figures)


@pytest.fixture
def logged(caplog):
    def lines():
        texts = [JsonFormatter().format(record) for record in caplog.records]
        assert not any(SECRET in text or "\n" in text for text in texts)
        return [json.loads(text) for text in texts]

    return lines


def test_a_failed_request_is_logged_by_its_route_and_not_its_link(db, logged, monkeypatch, caplog):
    def fail(*arguments, **options):
        raise ValueError(f"could not convert {SECRET}")

    user = User.objects.create_user("student1")
    link = issue_links([user], None)[user.pk]
    caplog.set_level(logging.INFO, "nestmark")
    monkeypatch.setattr("accounts.views.sign_in.render", fail)
    Client(raise_request_exception=False).get(f"{link}?token={SECRET}")
    Client().get("/", headers={"Host": f"{SECRET}.invalid"})

    failure, timing, *_ = lines = logged()
    assert link.split("/")[2] not in repr(lines)
    assert (failure["level"], failure["route"], failure["status"]) == ("ERROR", "/welcome/<slug:secret>/", 500)
    assert failure["errors"][0]["type"] == "ValueError" and failure["errors"][0]["frames"][-1].endswith(" fail")
    assert timing["message"].startswith("Answered in") and timing["route"] == failure["route"]


def test_a_database_error_is_logged_by_its_code_and_not_its_row(db, logged):
    User.objects.create_user(SECRET)
    try:
        with transaction.atomic():
            User.objects.create(username=SECRET)
    except IntegrityError as error:
        logging.getLogger("grading.marking").exception("Submission %s failed: %s", 7, error)
    [line] = logged()
    assert line["message"] == "Submission 7 failed: IntegrityError"
    assert line["errors"][1]["code"] in ("SQLITE_CONSTRAINT_UNIQUE", "23505")


def test_a_failed_task_is_logged_by_its_name_and_not_its_arguments(logged):
    @shared_task(name="tests.failing")
    def failing(answer):
        raise KeyError(answer)

    failing.apply([SECRET])
    logging.getLogger("library").warning(f"Cannot connect to redis://:{SECRET}@localhost")
    logging.getLogger("library").warning("Cannot connect to %s; try %d.", f"redis://:{SECRET}@localhost", 3)
    task, filled_in, template = logged()
    assert task["message"].startswith("Task tests.failing[") and task["errors"][0]["type"] == "KeyError"
    assert (filled_in["message"], template["message"]) == ("…", "Cannot connect to …; try 3.")
