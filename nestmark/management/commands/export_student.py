from typing import Any

from django.core.management.base import CommandParser

from nestmark.management.options import account_named
from nestmark.personal_data.exporting import export_person
from ui import commands


class Command(commands.Command):
    help = "Print all that the site holds about one person, as JSON."
    needs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("login", metavar="LOGIN", help="their username or email address")

    def run(self, **options: Any) -> None:
        self.stdout.write(export_person(account_named(options["login"])))
