"""oidc-provider-mock, an independent OpenID provider, on loopback."""

import logging
import os
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import oidc_provider_mock
import requests
from django.test import override_settings


@contextmanager
def identity_provider():
    """Its address. Meanwhile the site offers it, as `university`."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with patch.dict(os.environ, AUTHLIB_INSECURE_TRANSPORT="1"), oidc_provider_mock.run_server_in_thread() as server:
        provider = f"http://localhost:{server.server_port}"
        app = {"provider_id": "university", "client_id": "nestmark", "secret": "tests", "name": "University"}
        app["settings"] = {"server_url": provider, "oauth_pkce_enabled": True}
        with override_settings(SOCIALACCOUNT_PROVIDERS={"openid_connect": {"APPS": [app]}}, OIDC_NAME="University"):
            yield provider


def way_back(provider, browser, subject, **claims):
    """The path on our site to which the provider sends a browser that has signed in there."""
    requests.put(f"{provider}/users/{subject}", json=claims).raise_for_status()
    authorise = browser.post("/oidc/university/login/").url
    back = urlsplit(requests.post(authorise, {"sub": subject}, allow_redirects=False).headers["Location"])
    return f"{back.path}?{back.query}"
