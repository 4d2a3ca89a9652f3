"""One-time links, for invitations and password resets alike."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import OneTimeLink, User
from accounts.tokens import revoke_all_tokens
from ui import mail
from ui.errors import Refusal
from ui.plain_text import one_line

INVITATION_LASTS = timedelta(days=14)
RESET_LASTS = timedelta(hours=2)
UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
SPENT = "This link is mistyped, or has been used, replaced or has expired. Ask whoever gave it to you for a new one."


def absolute(path: str, request: HttpRequest | None = None) -> str:
    return request.build_absolute_uri(path) if request and not settings.SITE_URL else f"{settings.SITE_URL}{path}"


def _new_secret() -> str:
    """About 123 bits, in a form that can be typed from paper."""
    return "-".join(get_random_string(5, UNMISTAKABLE) for _ in range(5))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def _replace_links(users: list[User], issued_by: User | None, *, mailed: bool, lasts: timedelta) -> dict[int, str]:
    made = {user.pk: _new_secret() for user in users}
    OneTimeLink.objects.filter(user__in=users, was_mailed=mailed).delete()
    expires_at = timezone.now() + lasts
    OneTimeLink.objects.bulk_create(
        OneTimeLink(user_id=pk, digest=_digest(secret), issued_by=issued_by, was_mailed=mailed, expires_at=expires_at)
        for pk, secret in made.items()
    )
    return {pk: reverse("accounts:welcome", args=[secret]) for pk, secret in made.items()}


def issue_links(users: Iterable[User], issued_by: User | None) -> dict[int, str]:
    """A path for each account, to be handed over in person. No issuer means the server's own console."""
    people = list(users)
    if issued_by and not issued_by.is_superuser:
        for user in people:
            if user.is_claimed or user.is_superuser or user.can_teach:
                raise Refusal(f"{user.display_name} has an account already. Only an administrator can reset it.")
    return _replace_links(people, issued_by, mailed=False, lasts=INVITATION_LASTS)


def mail_link(user: User, invited_to: str, base_url: str) -> bool:
    """Mail an invitation or, where nobody invites them to anything, a password reset."""
    lasts = INVITATION_LASTS if invited_to else RESET_LASTS
    path = _replace_links([user], None, mailed=True, lasts=lasts)[user.pk]
    words = {"name": user.display_name, "username": user.username, "invited_to": invited_to}
    context = {name: one_line(text) for name, text in words.items()} | {"link": base_url.rstrip("/") + path}
    subject = f"Join {invited_to} on Nestmark" if invited_to else "Choose a new Nestmark password"
    return mail.send(subject, render_to_string("accounts/link_mail.txt", context), user.email)


def find_link(secret: str) -> OneTimeLink:
    live = OneTimeLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = live.select_related("user").filter(digest=_digest(secret)).first()
    if link is None:
        raise Refusal(SPENT)
    return link


def withdraw_links(user: User) -> None:
    OneTimeLink.objects.filter(user=user).delete()


def use_link(link: OneTimeLink, password: str) -> User:
    """Set the password, and shut out whoever held the account before."""
    user = link.user
    user.set_password(password)
    if link.was_mailed:
        user.address_confirmed, user.vouched_by = True, None
    elif not user.address_confirmed:
        user.vouched_by = link.issued_by
    with transaction.atomic():
        spent, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
        if not spent:
            raise Refusal(SPENT)
        user.save()
        withdraw_links(user)
        revoke_all_tokens(user)
    return user
