"""The demo's accounts, and the password and tokens that it keeps from one run to the next."""

import secrets

from django.conf import settings
from django.contrib.auth.hashers import make_password
from pydantic import BaseModel

from accounts.models import User
from accounts.tokens import issue_token
from nestmark.data_folder import write_private
from ui.errors import Refusal

STUDENTS = 6
SIMULATED_STUDENTS = 60
DEMO_EMAIL = "instructor@demo.invalid"


class Tokens(BaseModel, frozen=True):
    instructor: str
    ta: str
    students: list[str]


class Credentials(BaseModel, frozen=True):
    password: str
    tokens: Tokens


def refuse_real_site() -> None:
    if User.objects.exists() and not User.objects.filter(email=DEMO_EMAIL).exists():
        raise Refusal(f"{settings.DATA_DIR} holds a real site. Give the demo a folder of its own with --data-dir.")


def make_accounts() -> tuple[User, User, list[User]]:
    def account(username: str, name: str, **rights: bool) -> User:
        return User.objects.create_user(username, f"{username}@demo.invalid", name, address_confirmed=True, **rights)

    return (
        account("instructor", "Demo Instructor", can_teach=True, is_superuser=True),
        account("ta", "Demo TA"),
        [account(f"student{number}", f"Student {number}") for number in range(1, STUDENTS + 1)],
    )


def make_simulated_account(number: int) -> User:
    """It has no password and no address, so nobody signs in to it and no mail goes to it."""
    return User.objects.create_user(f"simulated{number:02d}", name=f"Simulated student {number:02d}")


def credentials() -> Credentials:
    path = settings.DATA_DIR / "demo-credentials.json"
    if not path.exists():
        usernames = ["instructor", "ta", *(f"student{number}" for number in range(1, STUDENTS + 1))]
        password = "-".join(secrets.token_hex(2) for _ in range(3))
        User.objects.filter(username__in=usernames).update(password=make_password(password))
        instructor, ta, *students = (issue_token(User.objects.get(username=name), "Demo") for name in usernames)
        made = Credentials(password=password, tokens=Tokens(instructor=instructor, ta=ta, students=students))
        write_private(path, made.model_dump_json())
    return Credentials.model_validate_json(path.read_text())
