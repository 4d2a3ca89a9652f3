"""Which addresses this site will call, or send a browser to."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from lms.models import LONGEST_URL, Platform
from ui.errors import Refusal

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def check_address(url: str, platform: Platform) -> str:
    """HTTPS only, but for a platform that is itself registered on this machine, as one under trial is."""
    try:
        URLValidator(schemes=["http", "https"])(url)
        parts, on_trial = urlsplit(url), urlsplit(platform.token_url).hostname in LOOPBACK
    except (ValidationError, ValueError):
        raise Refusal(f"“{url[:100]}” is not a web address.") from None
    is_allowed = on_trial if parts.hostname in LOOPBACK else parts.scheme == "https"
    if not is_allowed or parts.username or len(url) > 4 * LONGEST_URL:
        raise Refusal(f"“{url[:100]}” must be an https address on the platform, with no password in it.")
    return url
