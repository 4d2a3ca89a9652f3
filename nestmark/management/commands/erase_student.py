from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from nestmark.management.options import account_named
from nestmark.personal_data.erasing import check_erasable, erase_person, submissions_of
from ui import commands
from ui.errors import Refusal


class Command(commands.Command):
    help = "Delete one person's account, work and marks, in every course. There is no undo."
    needs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("login", metavar="LOGIN", help="their username or email address")
        parser.add_argument("--yes", action="store_true", help="without it, only say what would be erased")

    def run(self, **options: Any) -> None:
        user = account_named(options["login"])
        check_erasable(user)
        if not options["yes"]:
            whom = f"{user.display_name} ({user.username}), with {submissions_of(user):,} submissions"
            raise Refusal(f"This would erase {whom}. There is no undo: add --yes to go ahead.")
        erased = erase_person(user, user.username)
        self.report(asdict(erased), str(erased))
