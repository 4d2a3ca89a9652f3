"""Calls to a platform: its keys, access tokens, paged lists and scores."""

from __future__ import annotations

import json
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from django.utils.html import strip_tags

from lms.lti import keys
from lms.lti.addresses import check_address, origin
from lms.models import Platform
from ui.errors import Refusal

if TYPE_CHECKING:
    import requests

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
PURPOSES = {SCORE_SCOPE: "send scores", COLUMNS_SCOPE: "list its gradebook", MEMBERS_SCOPE: "read its rosters"}
CONNECT_SECONDS, REPLY_SECONDS = 4, 15
LARGEST_REPLY = 32 * 1024 * 1024
MOST_PAGES = 1000

_tokens: dict[tuple[str, ...], tuple[str, float]] = {}


class Unavailable(Refusal):
    """The platform is down, busy or turns this site away, so any other call would fail too."""

    status = 502

    def __init__(self, message: str, wait_seconds: int = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


@dataclass(frozen=True)
class Reply:
    status: int
    phrase: str
    body: bytes
    next_url: str

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def words(self) -> str:
        """The platform's own explanation. Moodle puts it in the status line, and Canvas in a `message`."""
        text = strip_tags(self.body[:2000].decode(errors="replace"))
        text = " ".join(re.findall(r'"message": ?"([^"]+)"', text)) or text
        return " ".join(f"{self.status} {self.phrase} {text}".replace("\0", "").split())[:300]

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise Unavailable("The platform's reply was not JSON. Check the addresses in its registration.") from None


@cache
def _session() -> requests.Session:
    from http.cookiejar import DefaultCookiePolicy

    import requests

    session = requests.Session()
    session.headers["User-Agent"] = "Nestmark"
    session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    return session


def call(platform: Platform, method: str, url: str, **options: Any) -> Reply:
    """Redirects are not followed, since they could take a token elsewhere."""
    import requests
    from urllib3.exceptions import HTTPError

    check_address(url, platform)
    deadline, body = time.monotonic() + REPLY_SECONDS, bytearray()
    options |= {"timeout": (CONNECT_SECONDS, REPLY_SECONDS), "allow_redirects": False, "stream": True}
    try:
        with _session().request(method, url, **options) as response:
            while chunk := response.raw.read1(65536, decode_content=True):
                body += chunk
                if time.monotonic() > deadline or len(body) > LARGEST_REPLY:
                    raise Unavailable(f"{platform} sent a reply that was too slow or too large.")
    except (requests.RequestException, HTTPError) as error:
        raise Unavailable(f"{platform} did not answer ({type(error).__name__}).") from None
    reply = Reply(response.status_code, response.reason, bytes(body), response.links.get("next", {}).get("url", ""))
    if reply.status == 429 or (reply.status == 403 and b"Rate Limit Exceeded" in body):
        wait = response.headers.get("Retry-After", "")
        raise Unavailable(f"{platform} asked for fewer requests.", int(wait[:6]) if wait.isdecimal() else 0)
    if reply.status in (502, 503, 504):
        raise Unavailable(f"{platform} is down: {reply.words}")
    return reply


def _access_token(platform: Platform, scope: str, *, fresh: bool) -> str:
    name = (platform.token_url, platform.client_id, scope)
    token, ends = _tokens.get(name, ("", 0.0))
    if not fresh and time.monotonic() < ends:
        return token
    audience = platform.token_audience or platform.token_url
    assertion = {"iss": platform.client_id, "sub": platform.client_id, "aud": audience, "jti": secrets.token_hex(16)}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign(assertion),
        "scope": scope,
    }
    reply = call(platform, "POST", platform.token_url, data=form)
    grant = reply.json() if reply.ok else None
    if not isinstance(grant, dict) or not grant.get("access_token"):
        raise Unavailable(
            f"{platform} gave no permission to {PURPOSES[scope]}. Its administrator should check the tool's "
            f"services, and that it can reach this site's keys. It said: {reply.words}"
        )
    if scope not in str(grant.get("scope", scope)).split():
        raise Unavailable(f"{platform} does not let Nestmark {PURPOSES[scope]}. Its administrator can allow that.")
    lasts = str(grant.get("expires_in", ""))
    _tokens[name] = (str(grant["access_token"]), time.monotonic() + (int(lasts) if lasts.isdecimal() else 3600) - 60)
    return _tokens[name][0]


def call_service(
    platform: Platform, scope: str, method: str, url: str, headers: dict[str, str], body: str | None = None
) -> Reply:
    for fresh in (False, True):
        bearer = {"Authorization": f"Bearer {_access_token(platform, scope, fresh=fresh)}"}
        reply = call(platform, method, url, headers=headers | bearer, data=body)
        if reply.status != 401:
            break
    return reply


def pages(platform: Platform, scope: str, url: str, media_type: str) -> Iterator[Any]:
    seen: set[str] = set()
    while True:
        seen.add(url)
        reply = call_service(platform, scope, "GET", url, {"Accept": media_type})
        if not reply.ok:
            raise Refusal(f"{platform} would not let Nestmark {PURPOSES[scope]}. It said: {reply.words}")
        yield reply.json()
        if not reply.next_url:
            return
        following = urljoin(url, reply.next_url)
        if origin(following) != origin(url) or following in seen or len(seen) >= MOST_PAGES:
            raise Refusal(f"The pages of {platform}'s list go round in a circle, or lead to another site.")
        url = following
