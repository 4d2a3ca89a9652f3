"""Sign-in through the university's OpenID Connect provider. It opens accounts that exist, and makes none."""

import logging
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from requests import RequestException

from accounts.models import User
from accounts.tokens import revoke_all_tokens

# The standard's own words for a refusal. The rest of what a provider sends back is not fit for the log.
OAUTH_ERROR = re.compile(r"invalid_(client|grant|request|scope)|unauthorized_client|access_denied|server_error")

log = logging.getLogger(__name__)


def _has_verified_address(claims: dict[str, Any]) -> bool:
    return bool(claims.get("email")) and claims.get("email_verified") in (True, "true")


def account_for(claims: dict[str, Any]) -> User | None:
    username = claims.get(settings.OIDC_USERNAME_CLAIM)
    if username and (user := User.objects.known_as(str(username))):
        return user
    if _has_verified_address(claims):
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


def _back_to_sign_in(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("account_login")


def _turn_back(request: HttpRequest, message: str) -> Exception:
    turned_back: Exception = ImmediateHttpResponse(_back_to_sign_in(request, message))
    return turned_back


def surviving_an_outage(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """allauth's views fetch the provider's configuration, and let a failure to do so escape."""

    @wraps(view)
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException:
            log.exception("The provider's configuration could not be read from NESTMARK_OIDC_URL.")
            return _back_to_sign_in(
                request, "The university's sign-in cannot be reached. Try again soon, or tell the site's administrator."
            )

    return guarded


class RosterAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        sent = sociallogin.account.extra_data
        claims = {**sent.get("id_token", {}), **sent.get("userinfo", {})}
        user = sociallogin.user if sociallogin.is_existing else account_for(claims)
        if user is None and not (claims.get(settings.OIDC_USERNAME_CLAIM) or _has_verified_address(claims)):
            log.warning("The provider sent no verified address and no NESTMARK_OIDC_USERNAME_CLAIM: %s", sorted(claims))
            raise _turn_back(
                request,
                "You signed in, but the university did not confirm your address. Tell the site's administrator.",
            )
        if user and not user.is_active:
            raise _turn_back(request, "Your account here is switched off. Ask the site's administrator.")
        if user is None:
            raise _turn_back(
                request, "You signed in, but no course here lists you yet. Ask your instructor to add you."
            )
        if not sociallogin.is_existing:
            if SocialAccount.objects.filter(user=user).exists():
                raise _turn_back(request, "The account with your address belongs to another university sign-in.")
            confirm_owner(user)
            sociallogin.connect(request, user)

    def on_authentication_error(
        self, request: HttpRequest, *args: Any, exception: Exception | None = None, **kwargs: Any
    ) -> None:
        said = OAUTH_ERROR.search(f"{request.GET.get('error')} {exception}")
        log.warning("A university sign-in did not finish: %s.", said[0] if said else "no code", exc_info=exception)
        raise _turn_back(request, "The university's sign-in did not finish. Please try again.")
