"""Personal API tokens."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from knox.models import AuthToken

from accounts.models import ApiToken, User
from ui.errors import Refusal

MAX_TOKENS = 50


@transaction.atomic
def issue_token(user: User, name: str) -> str:
    """The token itself, which is not kept and cannot be shown again."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise Refusal(f"You can have at most {MAX_TOKENS} tokens. Revoke one first.")
    secret, token = AuthToken.objects.create(user)
    ApiToken.objects.create(digest=secret.digest, user=user, name=name)
    return str(token)


@transaction.atomic
def revoke_token(user: User, token_id: int) -> None:
    token = get_object_or_404(user.api_tokens, pk=token_id)
    AuthToken.objects.filter(digest=token.digest).delete()
    token.delete()


@transaction.atomic
def revoke_all_tokens(user: User) -> None:
    user.api_tokens.all().delete()
    AuthToken.objects.filter(user=user).delete()
