from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from question_bank.store.archives import pack
from question_bank.store.banks import bank_named
from question_bank.store.transfer import export_files
from ui.commands import Command as BaseCommand
from ui.errors import Refusal


class Command(BaseCommand):
    help = "Write a bank of this site as plain files, into a folder or a zip archive."
    needs_site = True
    refusals = (OSError,)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("bank", help="the bank's name or number")
        parser.add_argument("path", type=Path, help="a folder, or a name that ends in .zip")
        parser.add_argument("--replace", action="store_true", help="write over files that differ")

    def run(self, **options: Any) -> None:
        files, target = export_files(bank_named(options["bank"])), options["path"]
        is_archive = target.suffix.lower() == ".zip"
        written = {target: pack(files)} if is_archive else {target / path: content for path, content in files.items()}
        for path, content in written.items():
            if path.exists() and not options["replace"] and path.read_bytes() != content:
                raise Refusal(f"{path} is there already, and differs. Nothing was written: --replace writes over it.")
        for path, content in written.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self.report({"files": list(files)}, f"Wrote {len(files)} file{'s' * (len(files) != 1)} to {target}.")
