"""The site as a whole is its administrators' business, and its metrics are for whoever holds their token."""

from hmac import compare_digest

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.administration import find_accounts
from accounts.models import User
from accounts.permissions import signed_in


def administered_account(request: HttpRequest, pk: int) -> User:
    return get_object_or_404(find_accounts(signed_in(request)), pk=pk)


def may_read_metrics(request: HttpRequest) -> bool:
    given = request.headers.get("Authorization", "").encode(errors="replace")
    return bool(settings.METRICS_TOKEN) and compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode())
