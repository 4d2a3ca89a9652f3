"""Checking and resetting passwords, with guessing throttled.

Guesses are counted by account and never by network address, so a class behind one address cannot lock itself out.
A browser that has signed in to the account before has a count of its own, so nobody can lock out a classmate.
"""

from django.contrib.auth import authenticate

from accounts.models import User
from accounts.tasks import mail_reset
from ui import queue, throttle
from ui.errors import Refusal, TooMany

GUESSES = 8
WINDOW_MINUTES = 10
RESETS_AN_HOUR = 3


def check_password(login: str, password: str, known_browser: str = "") -> User:
    """`known_browser` is "<user id>:<anything>", from the cookie that an earlier sign-in left."""
    account = User.objects.known_as(login)
    is_known = account is not None and known_browser.startswith(f"{account.pk}:")
    username = account.username if account else login.strip().lower()
    counter = f"browser:{known_browser}" if is_known else f"sign-in:{username}"
    if not throttle.allow(counter, GUESSES, WINDOW_MINUTES * 60):
        raise TooMany(f"Too many wrong passwords for this account. Try again in {WINDOW_MINUTES} minutes.")
    user = authenticate(username=username, password=password)
    if not isinstance(user, User):
        raise Refusal("That username or password is not right.")
    throttle.forgive(counter)
    return user


def request_reset(login: str, base_url: str) -> None:
    """Says nothing of whether the account exists."""
    user = User.objects.known_as(login)
    if user and user.is_active and user.email and throttle.allow(f"reset:{user.pk}", RESETS_AN_HOUR, 3600):
        queue.send(mail_reset, user.pk, base_url)
