"""Sign-in through the university's OpenID Connect provider. It opens accounts that exist, and makes none."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.models import User
from accounts.tokens import revoke_all_tokens


def account_for(claims: dict[str, Any]) -> User | None:
    username = claims.get(settings.OIDC_USERNAME_CLAIM)
    if username and (user := User.objects.known_as(str(username))):
        return user
    if claims.get("email") and claims.get("email_verified") in (True, "true"):
        return User.objects.filter(email=str(claims["email"]).lower()).first()
    return None


@transaction.atomic
def confirm_owner(user: User) -> None:
    """The provider has proved who this is, so a password from a link that an instructor handled stops working."""
    if user.vouched_by and not user.vouched_by.is_superuser:
        user.set_unusable_password()
        revoke_all_tokens(user)
    user.address_confirmed, user.vouched_by = True, None
    user.save()


def _turn_back(request: HttpRequest, message: str) -> Exception:
    messages.error(request, message)
    turned_back: Exception = ImmediateHttpResponse(redirect("account_login"))
    return turned_back


class RosterAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        sent = sociallogin.account.extra_data
        claims = {**sent.get("id_token", {}), **sent.get("userinfo", {})}
        user = sociallogin.user if sociallogin.is_existing else account_for(claims)
        if user is None or not user.is_active:
            raise _turn_back(
                request, "You signed in, but no course here lists you yet. Ask your instructor to add you."
            )
        if not sociallogin.is_existing:
            if SocialAccount.objects.filter(user=user).exists():
                raise _turn_back(request, "The account with your address belongs to another university sign-in.")
            confirm_owner(user)
            sociallogin.connect(request, user)

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        raise _turn_back(request, "The university's sign-in did not finish. Please try again.")
