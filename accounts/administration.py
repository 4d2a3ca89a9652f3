"""What a site administrator does with accounts."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.links import issue_links
from accounts.models import User
from accounts.permissions import require_administrator
from ui.errors import Conflict, Refusal


def find_accounts(administrator: User, search: str = "") -> QuerySet[User]:
    require_administrator(administrator)
    matching = Q(name__icontains=search) | Q(username__icontains=search) | Q(email__icontains=search)
    return User.objects.filter(matching).order_by("-is_superuser", "-can_teach", "username")


@transaction.atomic
def add_instructor(administrator: User, *, username: str = "", email: str = "", name: str = "") -> User:
    require_administrator(administrator)
    if not (username or email):
        raise Refusal("Give an email address or a username.")
    if taken := User.objects.known_as(username) or User.objects.known_as(email):
        raise Conflict(f"{taken.display_name} has that account already. Open it to let them teach.")
    return User.objects.create_user(username or email, email, name, can_teach=True)


@transaction.atomic
def change_account(administrator: User, user: User, **changes: str | bool) -> User:
    require_administrator(administrator)
    if user == administrator and not (changes.get("is_active", True) and changes.get("is_superuser", True)):
        raise Refusal("You cannot take away your own access. Another administrator can.")
    email = changes["email"] = str(changes.get("email", user.email)).lower()
    if email != user.email:
        if User.objects.known_as(email) not in (None, user):
            raise Conflict(f"Another account has the address {email}.")
        user.address_confirmed = False
    for field, value in changes.items():
        setattr(user, field, value)
    user.save()
    return user


def issue_reset_link(administrator: User, user: User) -> str:
    require_administrator(administrator)
    return issue_links([user], administrator)[user.pk]


def appoint_administrator(login: str) -> str:
    """From the server's console: make that account an administrator, and give a link that sets its password."""
    user = User.objects.known_as(login) or User.objects.create_user(login, login if "@" in login else "")
    user.is_superuser = user.can_teach = user.is_active = True
    user.save()
    return issue_links([user], None)[user.pk]


def first_administrator_link() -> str | None:
    """A fresh link for as long as no administrator has signed in."""
    if any(user.is_claimed for user in User.objects.filter(is_superuser=True)):
        return None
    return appoint_administrator("admin")
