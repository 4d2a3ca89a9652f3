"""Starting a launch, and deciding whether what comes back is the platform's own, fresh word."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import ValidationError

from lms.lti import services
from lms.lti.addresses import check_address
from lms.lti.claims import Message
from lms.models import CourseLink, Identity, Launch, Platform
from ui import throttle
from ui.errors import Refusal

STATE_LASTS = timedelta(minutes=10)
LAUNCH_LASTS = timedelta(minutes=30)
KEYS_LAST = timedelta(hours=1)
STALE_KEYS_LAST = timedelta(days=1)
CLOCK_SLACK_SECONDS = 60
LONGEST_TOKEN = 64_000
SALT = "lms.launch"
AGAIN = "Go back to your course and open the link again."


@dataclass(frozen=True)
class Arrival:
    launch: Launch
    message: Message

    @property
    def platform(self) -> Platform:
        return self.launch.platform

    def link(self) -> CourseLink | None:
        return self.platform.links.select_related("course").filter(context_id=self.message.context_id).first()

    def identity(self) -> Identity | None:
        return self.platform.identities.select_related("user").filter(subject=self.message.subject).first()


def platform_asking(asked: Mapping[str, Any]) -> Platform:
    if not (asked.get("iss") and asked.get("login_hint")) or "\0" in asked["iss"] + asked.get("client_id", ""):
        raise Refusal(f"This address is for a learning platform to open. {AGAIN}")
    known = Platform.objects.filter(issuer=asked["iss"], is_active=True)
    found = list(known.filter(client_id=asked["client_id"]) if asked.get("client_id") else known)
    if len(found) != 1:
        raise Refusal(
            f"This site has no single registration for the issuer {asked['iss'][:200]} and the client ID "
            f"{asked.get('client_id', '(none sent)')[:200]}, or it is switched off. Tell the site's administrator."
        )
    return found[0]


def begin_launch(platform: Platform, asked: Mapping[str, Any], redirect_uri: str) -> tuple[str, str]:
    """Where to send the browser, and the launch's nonce. Nothing is stored until the platform has vouched."""
    nonce = secrets.token_hex(20)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": redirect_uri,
        "state": signing.dumps([platform.pk, nonce], salt=SALT),
        "nonce": nonce,
        **{hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if hint in asked},
    }
    return f"{platform.login_url}{'&' if '?' in platform.login_url else '?'}{urlencode(query)}", nonce


def accept_launch(posted: Mapping[str, Any]) -> Arrival:
    if posted.get("error"):
        said = posted.get("error_description") or posted["error"]
        raise Refusal(f"The platform did not sign you in (it said “{said[:200]}”). {AGAIN}")
    try:
        platform_id, nonce = signing.loads(posted.get("state", ""), salt=SALT, max_age=STATE_LASTS)
        platform = Platform.objects.get(pk=platform_id, is_active=True)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise Refusal(f"This launch has expired, or did not start here. {AGAIN}") from None
    claims = _verified(platform, posted.get("id_token", ""))
    if claims["nonce"] != nonce:
        raise Refusal(f"This launch answers another request. {AGAIN}")
    message = _read(claims)
    if message.deployment_id not in platform.deployment_ids.split():
        raise Refusal(f"The deployment ID {message.deployment_id} is not registered. Tell this site's administrator.")
    return_url = message.choosing.return_url if message.choosing else ""
    for url in filter(None, (message.column_url, message.columns_url, message.members_url, return_url)):
        check_address(url, platform)
    if message.role is None:
        raise Refusal(f"{platform} does not list you as a student, TA or instructor of this course.")
    try:
        with transaction.atomic():
            launch = Launch.objects.create(platform=platform, nonce=nonce, ticket=secrets.token_hex(24), claims=claims)
    except IntegrityError:
        raise Refusal(f"This launch has been used already. {AGAIN}") from None
    return Arrival(launch, message)


def find_arrival(ticket: str) -> Arrival:
    live = Launch.objects.filter(created_at__gt=timezone.now() - LAUNCH_LASTS, platform__is_active=True)
    launch = live.select_related("platform").filter(ticket=ticket.replace("\0", ""), claims__isnull=False).first()
    if launch is None:
        raise Refusal(f"This launch has been used already, or has expired. {AGAIN}")
    return Arrival(launch, _read(launch.claims))


def spend(arrival: Arrival) -> None:
    if not Launch.objects.filter(pk=arrival.launch.pk, claims__isnull=False).update(claims=None):
        raise Refusal(f"This launch has been used already. {AGAIN}")


def forget_old_launches() -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - LAUNCH_LASTS).delete()


def _read(claims: Any) -> Message:
    try:
        return Message.model_validate(claims)
    except ValidationError as error:
        first = error.errors()[0]
        claim = ".".join(str(step).rpartition("/")[2] for step in first["loc"])
        raise Refusal(
            f"This is not an LTI 1.3 launch by a named person in a course ({claim or 'launch'}: {first['msg']})."
        ) from None


def _verified(platform: Platform, token: str) -> dict[str, Any]:
    import jwt

    try:
        kid = jwt.get_unverified_header(token[:LONGEST_TOKEN]).get("kid")
        claims = jwt.decode(
            token,
            jwt.PyJWK(_platform_key(platform, kid), "RS256").key,
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCK_SLACK_SECONDS,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise Refusal(f"This launch has expired, or a server's clock is wrong. {AGAIN}") from None
    except jwt.PyJWTError as error:
        raise Refusal(f"This launch could not be shown to come from {platform} ({error}).") from None
    has_one_audience = claims["aud"] in (platform.client_id, [platform.client_id])
    if claims.get("azp", platform.client_id if has_one_audience else None) != platform.client_id:
        raise Refusal("This launch was meant for another tool.")
    return claims


def _platform_key(platform: Platform, kid: str | None) -> dict[str, Any]:
    """Keys are fetched again when they are old or this one is new. Known ones outlast a short outage."""

    def known() -> dict[str, Any] | None:
        return next((key for key in platform.keys if key.get("kid") == kid), None)

    age = timezone.now() - platform.keys_fetched_at if platform.keys_fetched_at else timedelta.max
    if (age > KEYS_LAST or not known()) and throttle.allow(f"lms.keys:{platform.pk}:{bool(known())}", 100, 30):
        try:
            _fetch_keys(platform)
            age = timedelta()
        except Refusal:
            if not known() or age > STALE_KEYS_LAST:
                raise
    if age <= STALE_KEYS_LAST and (key := known()):
        return key
    raise Refusal(f"This launch is signed with a key that {platform} does not publish.")


def _fetch_keys(platform: Platform) -> None:
    reply = services.call(platform, "GET", platform.keys_url)
    published = reply.json() if reply.ok else None
    if not isinstance(published, dict) or not isinstance(published.get("keys"), list):
        raise services.Unavailable(f"{platform}'s public keyset could not be read: {reply.words}")
    platform.keys = [key for key in published["keys"] if isinstance(key, dict) and key.get("kty") == "RSA"]
    platform.keys_fetched_at = timezone.now()
    platform.save(update_fields=["keys", "keys_fetched_at"])
