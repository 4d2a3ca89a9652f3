from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from question_bank.store.archives import MOST_MEGABYTES, read_folder
from question_bank.store.banks import bank_named, delete_bank, make_bank, user_named
from question_bank.store.transfer import import_files
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Load item files, folders or zip archives into a bank of this site, all or nothing."
    needs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("bank", help="the bank's name or number")
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--new", metavar="USERNAME", help="make the bank, with this instructor as its editor")
        parser.add_argument("--replace", action="store_true", help="replace what differs from the bank's own")

    def run(self, **options: Any) -> None:
        files: dict[str, bytes] = {}
        for path in options["paths"]:
            found = read_folder(path) if path.is_dir() else {path.name: self.read(path, MOST_MEGABYTES)}
            if twice := sorted(found.keys() & files.keys()):
                raise Refusal(f"Two of the files are called {twice[0]}. Rename one.")
            files |= found
        new = options["new"]
        bank = make_bank(user_named(new), options["bank"]) if new else bank_named(options["bank"])
        try:
            report = import_files(None, bank, files, replace=options["replace"])
        except Refusal:
            if new:
                delete_bank(None, bank)
            raise
        self.report({"bank": bank.pk, **asdict(report)}, str(report))
