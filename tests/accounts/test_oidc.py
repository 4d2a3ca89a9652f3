"""Against oidc-provider-mock, an independent OpenID provider, on loopback."""

import pytest
from django.test import override_settings

from accounts.links import find_link, issue_links, use_link
from accounts.models import User
from tests.support.identity_provider import identity_provider, way_back

pytestmark = pytest.mark.django_db


@pytest.fixture
def sign_in_as(client):
    with identity_provider() as provider:

        def sign_in(subject, tamper="", **claims):
            client.post("/sign-out/")
            assert "Sign in with University" in client.get("/sign-in/").text
            client.get(way_back(provider, client, subject, **claims) + tamper)
            return client.get("/api/v1/me/").json().get("username")

        yield sign_in


def test_the_provider_opens_only_the_account_with_its_verified_address(sign_in_as, client):
    User.objects.create_user("student1", "student1@example.edu")
    assert sign_in_as("a", email="student1@example.edu", email_verified=False) is None
    assert sign_in_as("b", email="stranger@example.edu", email_verified=True) is None
    assert "no course here lists you" in client.get("/sign-in/").text
    assert sign_in_as("c", tamper="&state=forged", email="student1@example.edu", email_verified=True) is None
    assert sign_in_as("c", email="Student1@example.edu", email_verified=True) == "student1"
    assert sign_in_as("c", email="married@example.edu", email_verified=True) == "student1"
    assert sign_in_as("d", email="student1@example.edu", email_verified=True) is None
    assert User.objects.count() == 1


def test_a_roster_without_addresses_is_matched_by_the_chosen_claim(sign_in_as):
    User.objects.create_user("s1234")
    assert sign_in_as("a", preferred_username="S1234") is None
    # The `settings` fixture is undone after the provider's own override, and so would put that back for later tests.
    with override_settings(OIDC_USERNAME_CLAIM="preferred_username"):
        assert sign_in_as("a", preferred_username="S1234") == "s1234"


def test_the_true_owner_takes_back_an_account_claimed_from_a_printed_link(sign_in_as):
    student, teacher = User.objects.create_user("student1", "student1@example.edu"), User.objects.create_user("teacher")
    use_link(find_link(issue_links([student], teacher)[student.pk].split("/")[2]), "the teacher's own choice")
    assert sign_in_as("a", email="student1@example.edu", email_verified=True) == "student1"
    student.refresh_from_db()
    assert (student.has_usable_password(), student.address_confirmed) == (False, True)


def test_a_listed_student_whose_address_is_not_vouched_for_is_not_told_to_get_listed(sign_in_as, client, caplog):
    User.objects.create_user("student1", "student1@example.edu")
    assert sign_in_as("a", email="student1@example.edu", preferred_username="student1") is None
    assert "did not confirm your address" in client.get("/sign-in/").text
    assert "'preferred_username'" in caplog.text and "student1" not in caplog.text


def test_a_blocked_account_is_told_so(sign_in_as, client):
    User.objects.create_user("student1", "student1@example.edu", is_active=False)
    assert sign_in_as("a", email="student1@example.edu", email_verified=True) is None
    assert "switched off" in client.get("/sign-in/").text


def test_the_log_names_the_providers_refusal(sign_in_as, client, caplog):
    assert sign_in_as("a", tamper="&code=spent") is None
    assert "did not finish" in client.get("/sign-in/").text
    assert "A university sign-in did not finish: invalid_grant." in caplog.messages


def test_a_provider_that_cannot_be_reached_leaves_the_password_form(client, settings, caplog):
    with identity_provider() as provider:
        back = way_back(provider, client, "a")
        settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"][0]["settings"]["server_url"] += "/mistyped"
        for page in (client.post("/oidc/university/login/", follow=True), client.get(back, follow=True)):
            assert "cannot be reached" in page.text and 'type="password"' in page.text
    assert "NESTMARK_OIDC_URL" in caplog.text
