import subprocess

import pytest
from django.core.management import call_command

from accounts.models import ApiToken, User
from tests.support.browser import sign_in
from tests.support.courses import make_class
from tests.support.sites import NESTMARK, clean_environment


def test_the_deployment_checks_are_clean_behind_a_tls_proxy(tmp_path):
    """They include drf-spectacular's. The key is the one that the site makes for itself."""
    making = "from nestmark.data_folder import make_data_folder; make_data_folder()"
    environment = clean_environment(DATA_DIR=tmp_path, URL="https://nestmark.example.edu")
    subprocess.run([NESTMARK[0], "-c", making], env=environment, check=True)
    check = [*NESTMARK, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(check, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (0 silenced)" in done.stdout


def test_the_api_schema_is_valid_and_generates_with_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")


def test_the_api_docs_work_under_the_strict_policy(live_server, page):
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda sent: sent.url.startswith((live_server.url, "data:")) or complaints.append(sent.url))
    sign_in(page, live_server.url, User.objects.create_user("reader1", is_superuser=True))

    policy = page.goto(f"{live_server.url}/api/v1/docs/").headers["content-security-policy"]
    call = page.locator("#operations-accounts-accounts_list")
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()
    call.locator(".live-responses-table").get_by_text('"reader1"').wait_for()

    assert "script-src 'self'" in policy and "unsafe" not in policy
    assert complaints == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r'{"name": "a\u0000b"}', "Null characters"),
        (r'{"name": "a", "\u0000": 1}', "Null characters"),
        (r'{"name": "a", "more": ["\ud800"]}', "surrogate"),
        ('{"name": 9223372036854775808}', "too large"),
        ('{"name": 1e999}', "too large"),
        pytest.param('{"name": %s}' % ("9" * 5000), "4300 digits", id="5,000 digits"),
        pytest.param('{"name": %s}' % ("[" * 50 + "]" * 50), "50 levels", id="51 levels"),
        pytest.param("[" * 1_000_000, "50 levels", id="a million levels"),
        pytest.param(str([0] * 100_000), "100,000 values", id="100,001 values"),
    ],
)
def test_json_that_no_database_can_hold_is_refused_with_its_cause(api_as, body, cause):
    student = api_as(User.objects.create_user("student1"))
    reply = student.post("/api/v1/tokens/", body, content_type="application/json")
    assert reply.status_code == 400 and cause in reply.json()["detail"]


def test_characters_beyond_the_basic_plane_are_text(api_as):
    student = api_as(User.objects.create_user("student1"))
    reply = student.post("/api/v1/tokens/", r'{"name": "\ud83d\ude42"}', content_type="application/json")
    assert reply.status_code == 201 and ApiToken.objects.filter(name="🙂").exists()


def test_an_address_with_a_nul_or_a_huge_id_is_refused(client, db):
    room = make_class(students=0)
    client.force_login(room.instructor.user)
    assert client.get(f"/courses/{room.course.pk}/people/?q=a%00b").status_code == 400
    assert client.get(f"/courses/{10**30}/people/").status_code == 404
