"""Registering a platform, and what its administrator has to be told about this site."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.links import absolute
from courses.validation import check_fields
from lms.lti.addresses import check_address
from lms.lti.services import COLUMNS_SCOPE, MEMBERS_SCOPE, SCORE_SCOPE
from lms.models import Platform, Product
from ui.errors import Refusal

SETTINGS = (
    "name", "product", "issuer", "client_id", "deployment_ids", "login_url", "token_url", "keys_url",
    "token_audience", "makes_teachers", "is_active",
)  # fmt: skip
ENDPOINTS = ("login_url", "token_url", "keys_url")
HOSTED_CANVAS = "https://canvas.instructure.com"
PATHS: dict[str, tuple[str, str, str]] = {
    Product.CANVAS: ("/api/lti/authorize_redirect", "/login/oauth2/token", "/api/lti/security/jwks"),
    Product.MOODLE: ("/mod/lti/auth.php", "/mod/lti/token.php", "/mod/lti/certs.php"),
}


@dataclass(frozen=True)
class ToolAddresses:
    login: str
    launch: str
    choose: str
    keys: str
    canvas_configuration: str

    @classmethod
    def of(cls, request: HttpRequest) -> "ToolAddresses":
        return cls(*(absolute(reverse(f"lms:{name}"), request) for name in cls.__annotations__))


def canvas_configuration(tool: ToolAddresses) -> dict[str, Any]:
    choosing = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": tool.choose, "selection_height": 600}
    opening = {"message_type": "LtiResourceLinkRequest", "target_link_uri": tool.launch, "windowTarget": "_blank"}
    placements = [
        {"placement": "course_navigation", "default": "disabled", **opening},
        {"placement": "assignment_selection", **choosing},
        {"placement": "link_selection", **choosing},
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(tool.launch).netloc,
        "privacy_level": "public",
        "settings": {"text": "Nestmark", "placements": placements},
    }
    return {
        "title": "Nestmark",
        "description": "Mixed-model coursework, marked at once.",
        "oidc_initiation_url": tool.login,
        "target_link_uri": tool.launch,
        "public_jwk_url": tool.keys,
        "scopes": [SCORE_SCOPE, COLUMNS_SCOPE, MEMBERS_SCOPE],
        "extensions": [extension],
    }


def save_platform(platform: Platform, **settings: Any) -> Platform:
    """Register a platform or change one. For Canvas and Moodle, addresses left empty follow from the issuer."""
    before = platform.issuer
    for name, value in settings.items():
        setattr(platform, name, value)
    if platform.product in PATHS:
        platform.issuer = platform.issuer.rstrip("/")
        site = "https://sso.canvaslms.com" if platform.issuer == HOSTED_CANVAS else platform.issuer
        for name, path in zip(ENDPOINTS, PATHS[platform.product], strict=True):
            setattr(platform, name, getattr(platform, name) or site + path)
    if platform.pk and platform.issuer != before and platform.identities.exists():
        raise Refusal("Another issuer's users would get these people's accounts. Register it as a new platform.")
    for name in ENDPOINTS:
        if not getattr(platform, name):
            raise Refusal("Give the authentication request, access token and public keyset URLs.")
        check_address(getattr(platform, name), platform)
    platform.deployment_ids = "\n".join(platform.deployment_ids.replace(",", " ").split())
    platform.keys, platform.keys_fetched_at, platform.paused_until = [], None, timezone.now()
    check_fields(platform)
    try:
        with transaction.atomic():
            platform.save()
    except IntegrityError:
        raise Refusal("A platform with this issuer and client ID is registered already.") from None
    return platform


def remove_platform(platform: Platform) -> None:
    if platform.identities.exists():
        raise Refusal("People sign in through this platform, and would lose their accounts. Switch it off instead.")
    platform.delete()
