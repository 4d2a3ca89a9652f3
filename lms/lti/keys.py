"""This site's signing keys. A new one is published before it signs, and an old one for a while after."""

import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.utils import timezone

from lms.models import ToolKey

NOTICE = timedelta(hours=1)
AFTERLIFE = timedelta(days=1)
MESSAGES_LAST_SECONDS = 300


def _make_key(wait: timedelta) -> ToolKey:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import rsa
    from jwt.algorithms import RSAAlgorithm

    key, kid = rsa.generate_private_key(public_exponent=65537, key_size=2048), secrets.token_hex(12)
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)
    jwk = {"kty": "RSA", "alg": "RS256", "use": "sig", "kid": kid, "n": public["n"], "e": public["e"]}
    return ToolKey.objects.create(kid=kid, private_pem=pem.decode(), public_jwk=jwk, signs_from=timezone.now() + wait)


def signing_key() -> ToolKey:
    return ToolKey.objects.filter(signs_from__lte=timezone.now()).first() or _make_key(timedelta())


def published_keys() -> list[ToolKey]:
    signing_key()
    return list(ToolKey.objects.defer("private_pem"))


@transaction.atomic
def rotate_key(*, at_once: bool = False) -> ToolKey:
    """`at_once` is for a key that has leaked: every other key is withdrawn now."""
    if at_once:
        ToolKey.objects.all().delete()
        return _make_key(timedelta())
    signing_key()
    return ToolKey.objects.filter(signs_from__gt=timezone.now()).first() or _make_key(NOTICE)


def withdraw_old_keys() -> None:
    if settled := ToolKey.objects.filter(signs_from__lte=timezone.now() - AFTERLIFE).first():
        ToolKey.objects.filter(signs_from__lt=settled.signs_from).delete()


@lru_cache(maxsize=4)
def _loaded(pem: str) -> Any:
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    return load_pem_private_key(pem.encode(), None)


def sign(claims: dict[str, Any]) -> str:
    import jwt

    key, now = signing_key(), int(time.time())
    times = {"iat": now, "exp": now + MESSAGES_LAST_SECONDS}
    return jwt.encode(claims | times, _loaded(key.private_pem), "RS256", headers={"kid": key.kid})
