"""Checking the NESTMARK_* settings before Django reads them. A value is never quoted, as it may hold a password."""

import re
from collections.abc import Mapping

_FORMS = {
    "URL": (r"https?://[^/\s?#@]+/?", "an address with no path, such as https://nestmark.example.edu"),
    "DATABASE_URL": (r"(postgres|postgresql|psql|pgsql|sqlite)://.+", "of the form postgres://USER:PASSWORD@HOST/NAME"),
    "REDIS_URL": (r"(rediss?|redis\+socket)://.+", "of the form redis://HOST:6379/0"),
    "EMAIL_URL": (r"(smtps?|smtp\+tls|smtp\+ssl)://.+", "of the form smtp+tls://USER:PASSWORD@HOST:587"),
    "OIDC_URL": (r"https?://.+", "the provider's address, such as https://login.example.edu"),
    "LOG_LEVEL": (r"DEBUG|INFO|WARNING|ERROR|CRITICAL", "INFO, WARNING or ERROR, in capitals"),
    "LEASE_SECONDS": (r"[1-9][0-9]*", "a whole number of seconds"),
}
# A password that ends the host's part early, unlike a port that has a query with an @ after it; or one with brackets.
_RAW_PASSWORD = re.compile(r"://[^/?#]*(:(?![0-9]+/[^@]*\?)[^/?#@]*[/?#].*|[\[\]][^/?#]*)@")
_WITH_OIDC = ("NESTMARK_OIDC_CLIENT_ID", "NESTMARK_OIDC_CLIENT_SECRET")


def problem_in(environment: Mapping[str, str]) -> str | None:
    for name, (pattern, form) in _FORMS.items():
        value = environment.get(f"NESTMARK_{name}")
        if value and not re.fullmatch(pattern, value):
            return f"NESTMARK_{name}{', or --url,' if name == 'URL' else ''} must be {form}."
        if value and _RAW_PASSWORD.search(value):
            return f"NESTMARK_{name} needs its password percent-encoded: / as %2F, # as %23, ? as %3F, [ as %5B."
    if environment.get("NESTMARK_OIDC_URL") and (missing := [name for name in _WITH_OIDC if not environment.get(name)]):
        return f"NESTMARK_OIDC_URL needs {' and '.join(missing)} too."
    return None
