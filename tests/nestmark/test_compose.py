"""docker-compose.yml's own commands, settings and health checks, against real PostgreSQL and Redis."""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
import requests
from ruamel.yaml import YAML

from question_bank.format.folder import bundled_item
from tests.support.services import free_port, wait_for
from tests.support.sites import Api, Process

FILE = Path(__file__).parents[2] / "docker-compose.yml"
SERVICES = YAML(typ="safe").load(FILE)["services"]


@pytest.mark.needs("compose")
def test_compose_accepts_the_file():
    subprocess.run(["docker-compose", "--file", FILE, "config", "--quiet"], check=True)


@pytest.mark.parametrize("name", SERVICES)
def test_every_container_is_unprivileged_and_checked(name):
    service = SERVICES[name]
    assert service["user"] not in ("0", "root")
    assert service["cap_drop"] == ["ALL"]
    assert not {"privileged", "cap_add"} & service.keys()
    assert "healthcheck" in service or service["restart"] == "no"


@pytest.mark.needs("sandbox")
def test_the_services_mark_a_class_on_postgresql_and_redis(tmp_path, postgres, redis_url):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE nestmark")
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def here(text, name):
        """Only addresses and folders differ from those in the containers."""
        for theirs, ours in {
            "/var/run/postgresql": f"{postgres.folder}&port={postgres.port}",
            "redis://redis:6379/0": redis_url,
            "0.0.0.0:8000": f"127.0.0.1:{port}",
            "127.0.0.1:8000": f"127.0.0.1:{port}",
            "/tmp/heartbeat": str(tmp_path / f"{name}.beat"),
            "/data": str(tmp_path / "data"),
            "$$": "$",
        }.items():
            text = text.replace(theirs, ours)
        return re.sub(r"\$\{\w+:-(.*)\}", r"\1", text)

    def service(name):
        settings = {
            key.removeprefix("NESTMARK_"): here(value, name) for key, value in SERVICES[name]["environment"].items()
        }
        _, *arguments = (here(word, name) for word in SERVICES[name]["command"])
        return Process(tmp_path / f"{name}.log", *arguments, **settings)

    def is_healthy(name):
        kind, *words = (here(word, name) for word in SERVICES[name]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
        return subprocess.run(command, env=service(name).environment, capture_output=True).returncode == 0

    prepare = service("prepare").start()
    link = url + prepare.wait_to_print(r"/welcome/\S+")[0]
    assert prepare.process.wait(60) == 0
    running = ["web", "worker", "sweep"]
    assert not any(map(is_healthy, running))
    with ExitStack() as stack:
        for name in running:
            stack.enter_context(service(name))
        wait_for(lambda: all(map(is_healthy, running)), 120, "the health checks")
        instructor = claim(url, link)
        course = instructor.post("courses/", {"code": "STAT1", "title": "Mixed models"})["id"]
        student = add_student(instructor, url, course)
        question = publish(instructor, student, course, "code-cluster-trial")
        [part] = bundled_item("code-cluster-trial").parts
        sent = student.post(f"questions/{question}/submissions/", {"answers": {part.id: part.solution.python}})
        assert student.marked(sent["id"])["score"] == 1
    assert not (tmp_path / "data" / "nestmark.sqlite3").exists()
    assert not (tmp_path / "data" / "queue").exists()


def claim(url, link):
    """Choose a password on a one-time link, and make an API token."""
    browser = requests.Session()
    browser.get(link)
    chosen = dict.fromkeys(["new_password1", "new_password2"], "shrink towards the mean")
    browser.post(link, chosen | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    made = browser.post(
        f"{url}/api/v1/tokens/", {"name": "tests"}, headers={"X-CSRFToken": browser.cookies["csrftoken"]}
    )
    return Api(url, made.json()["token"])


def add_student(instructor, url, course):
    instructor.post(f"courses/{course}/people/", {"name": "Student 1", "email": "student1@example.edu"})
    [slip] = instructor.post(f"courses/{course}/links/", {})["slips"]
    return claim(url, slip["password_link"])


def publish(instructor, student, course, slug):
    """The id of the student's question."""
    assignment = instructor.post(f"courses/{course}/assignments/", {"title": "Homework 1"})["id"]
    item = next(item for item in instructor.get("items/?kind=code")["results"] if item["slug"] == slug)
    instructor.post(f"assignments/{assignment}/items/", {"item": item["id"]})
    job = instructor.post(f"assignments/{assignment}/publication/")["id"]
    wait_for(lambda: instructor.get(f"jobs/{job}/")["status"] != "running", what="publishing")
    return student.get(f"assignments/{assignment}/questions/")["results"][0]["id"]
