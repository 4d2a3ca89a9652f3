import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.links import issue_links, mail_link
from accounts.models import OneTimeLink, User
from accounts.tokens import issue_token
from ui.errors import Refusal

pytestmark = pytest.mark.django_db
PASSWORD = "shrink towards the mean"
NEW = {"new_password1": "a quite different phrase", "new_password2": "a quite different phrase"}


def account(username="student1", password=PASSWORD, **fields):
    user = User.objects.create_user(username, f"{username}@example.edu", **fields)
    if password:
        user.set_password(password)
        user.save()
    return user


def sign_in(client, login="student1", password=PASSWORD, query=""):
    return client.post(f"/sign-in/{query}", {"login": login, "password": password})


def is_signed_in(client):
    return client.get("/profile/").status_code == 200


@pytest.mark.parametrize("login", ["student1", "Student1 ", "STUDENT1@example.edu"])
def test_a_person_signs_in_by_username_or_email_in_any_case(client, login):
    account()
    sign_in(client, login)
    assert is_signed_in(client)


def test_a_wrong_password_and_an_unknown_account_get_the_same_answer(client):
    account()
    for login in ("student1", "nobody"):
        assert "That username or password is not right." in sign_in(client, login, "wrong").text
    assert not is_signed_in(client)


def test_a_blocked_account_cannot_sign_in_or_use_its_token(client):
    user = account(is_active=False)
    sign_in(client)
    assert not is_signed_in(client)
    assert client.get("/api/v1/me/", headers={"Authorization": f"Bearer {issue_token(user, 'x')}"}).status_code == 401


@pytest.mark.parametrize(
    ("asked", "given"), [("/profile/", "/profile/"), ("https://example.org/", "/"), ("//example.org", "/"), ("x", "/")]
)
def test_sign_in_returns_only_to_this_site(client, asked, given):
    account()
    assert sign_in(client, query=f"?next={asked}").url == given


def test_guessing_locks_out_the_guesser_but_neither_the_class_nor_the_owner():
    account(), account("student2")
    owner, guesser, classmate = Client(), Client(), Client()
    sign_in(owner)
    owner.post("/sign-out/")
    for login in ["student1", "student1@example.edu"] * 4:
        sign_in(guesser, login, "wrong")
    assert "Too many wrong passwords" in sign_in(guesser).text
    sign_in(owner), sign_in(classmate, "student2")
    assert [is_signed_in(client) for client in (guesser, owner, classmate)] == [False, True, True]


def test_a_printed_link_works_once_and_proves_no_address(client):
    teacher, student = account("teacher"), account(password=None)
    path = issue_links([student], teacher)[student.pk]
    assert "too short" in client.post(path, {"new_password1": "short", "new_password2": "short"}).text
    client.post(path, NEW)
    student.refresh_from_db()
    assert is_signed_in(client)
    assert (student.address_confirmed, student.vouched_by) == (False, teacher)
    assert "has been used" in Client().get(path).text


def test_links_expire_and_are_replaced(client):
    student = account(password=None)
    first, second = (issue_links([student], None)[student.pk] for _ in range(2))
    assert [client.get(path).status_code for path in (first, second)] == [400, 200]
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(second).status_code == 400


def test_an_instructor_gets_no_link_for_an_account_in_use_or_with_rights():
    teacher = account("teacher", can_teach=True)
    for other in (account(), account("colleague", password=None, can_teach=True)):
        with pytest.raises(Refusal, match="has an account already"):
            issue_links([other], teacher)


def test_a_link_dies_when_its_owner_signs_in_another_way(client):
    student = account(password=None)
    path = issue_links([student], account("teacher"))[student.pk]
    Client().force_login(student)
    assert client.get(path).status_code == 400


def test_a_mailed_reset_shuts_out_earlier_browsers_and_tokens(client, settings, mailoutbox, run_tasks, api_as):
    settings.CAN_SEND_MAIL = True
    student, earlier = account(), Client()
    sign_in(earlier)
    script = api_as(student)
    for login in ("nobody", "student1"):
        assert client.post("/forgotten-password/", {"login": login}).status_code == 302
    run_tasks()
    [mail] = mailoutbox
    assert mail.to == ["student1@example.edu"]
    client.post(re.search(r"http://testserver(\S+)", mail.body)[1], NEW)
    assert (is_signed_in(client), is_signed_in(earlier)) == (True, False)
    assert script.get("/api/v1/me/").status_code == 401
    assert User.objects.get().address_confirmed


def test_a_course_title_stays_text_in_an_invitation(mailoutbox):
    mail_link(account(password=None), "R&D <b>\nBcc: other@example.edu", "https://example.edu")
    assert mailoutbox[0].subject == "Join R&D <b> Bcc: other@example.edu on Nestmark"
    assert mailoutbox[0].recipients() == ["student1@example.edu"]


def test_changing_a_password_needs_the_old_one(client):
    client.force_login(account())
    assert client.post("/profile/password/", NEW | {"old_password": "wrong"}).status_code == 200
    assert client.post("/profile/password/", NEW | {"old_password": PASSWORD}).status_code == 302
    assert User.objects.get().check_password(NEW["new_password1"])


def test_a_token_works_until_its_owner_revokes_it(client, api_as):
    client.force_login(account())
    token = re.search(r'id="new-token">(\w+)', client.post("/profile/", {"name": "R script"}).text)[1]
    script = Client(headers={"Authorization": f"Bearer {token}"})
    [listed] = script.get("/api/v1/tokens/").json()["results"]
    assert listed["name"] == "R script"
    assert api_as(account("student2")).delete(f"/api/v1/tokens/{listed['id']}/").status_code == 404
    client.post(f"/profile/tokens/{listed['id']}/revoke/")
    assert script.get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize("token", ["", "wrong", "é", "a\x00b"])
def test_a_malformed_token_is_refused(client, token):
    assert client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_an_administrator_adds_an_instructor_but_cannot_lock_themselves_out(api_as):
    administrator = account("admin", is_superuser=True)
    api = api_as(administrator)
    made = api.post("/api/v1/accounts/", {"name": "Instructor", "email": "Teacher@example.edu"}).json()
    assert (made["username"], made["can_teach"]) == ("teacher@example.edu", True)
    assert api.post("/api/v1/accounts/", {"name": "Again", "email": "teacher@example.edu"}).status_code == 409
    assert Client().post(api.post(f"/api/v1/accounts/{made['id']}/link/").json()["url"], NEW).status_code == 302
    assert api.patch(f"/api/v1/accounts/{made['id']}/", {"can_teach": False}).json()["can_teach"] is False
    assert api.patch(f"/api/v1/accounts/{administrator.pk}/", {"is_superuser": False}).status_code == 400
