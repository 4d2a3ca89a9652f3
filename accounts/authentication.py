from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from ui.compiled import Compiled

_TOKEN: Compiled[Any] = Compiled(lambda: AuthToken.objects.filter(digest="any").select_related("user"))


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        """Found by its digest. Tokens last until they are revoked, so there are no expired ones to look for."""
        found = _TOKEN.first(hash_token(token.decode())) if token.isalnum() else None
        if found is None:
            raise AuthenticationFailed("Invalid token.")
        return self.validate_user(found)


class BearerScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"
    name = "token"
