from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only a site administrator can do this.")


def require_teacher(user: User) -> None:
    if not (user.can_teach or user.is_superuser):
        raise PermissionDenied("Only instructors can do this. A site administrator can make you one.")
