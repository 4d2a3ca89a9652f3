from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from accounts.administration import appoint_administrator
from accounts.links import absolute
from ui import commands


class Command(commands.Command):
    help = "Make an account a site administrator, and print a one-time link that sets its password."
    needs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("login", help="a username or an email address; the account is made if need be")

    def run(self, **options: Any) -> None:
        link = absolute(appoint_administrator(options["login"]))
        where = "this link" if settings.SITE_URL else "the site's address, followed by this,"
        self.report({"url": link}, f"Open {where} to choose a password: {link}")
