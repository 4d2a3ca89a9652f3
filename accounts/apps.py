from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from ui.navigation import add_link


def _withdraw_links(user: Any, **details: Any) -> None:
    """However a person signs in, the invitation that their instructor may still hold stops working."""
    from accounts.links import withdraw_links

    withdraw_links(user)


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        add_link("Accounts", "accounts:accounts", lambda user: user.is_superuser, order=80)
        user_logged_in.connect(_withdraw_links)
