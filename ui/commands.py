"""The base of every command: text for people or JSON with --json, and a refusal on one line."""

import json
import sys
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection

from ui.errors import Refusal
from ui.plain_text import with_controls_spelt_out


def refuse_arguments(command: str, problem: str) -> NoReturn:
    """In place of argparse's usage, with its exit status."""
    print(" ".join(f"{command}: {problem.rstrip('.')}. See `{command} --help`.".splitlines()), file=sys.stderr)
    sys.exit(2)


def require_site() -> None:
    if not settings.VARIANT_SECRET or "django_migrations" not in connection.introspection.table_names():
        place = settings.DATA_DIR if connection.vendor == "sqlite" else "The database"
        raise Refusal(f"{place} holds no site. Give the site's --data-dir or settings, or run `nestmark serve` first.")


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity", "--version",
    }  # fmt: skip
    refusals: tuple[type[Exception], ...] = ()
    needs_site = False
    as_json = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:
            parser.error = lambda message: refuse_arguments(parser.prog, message)  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print only JSON")
        if self.needs_site:
            add_data_dir(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.as_json = options.get("json", False)
        refusals: tuple[type[Exception], ...] = (Refusal, *self.refusals)
        try:
            if self.needs_site:
                require_site()
            self.run(**options)
        except refusals as refusal:
            self.refuse(str(refusal))
        except DatabaseError as error:
            self.refuse(f"The database cannot be used: {error}")

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def refuse(self, cause: str) -> NoReturn:
        self.stderr.write(with_controls_spelt_out(" ".join(line.strip() for line in cause.splitlines())))
        sys.exit(1)

    def report(self, data: Any, text: str) -> None:
        self.stdout.write(json.dumps(data) if self.as_json else with_controls_spelt_out(text.replace("\r\n", "\n")))
        self.stdout.flush()

    def read(self, path: str | Path, megabytes: int | None = None) -> bytes:
        """With the reader's limit, only enough of a larger file for that reader to refuse it."""
        try:
            with Path(path).open("rb") as file:
                return file.read(megabytes * 2**20 + 1 if megabytes else -1)
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def add_data_dir(parser: CommandParser, folder: str = "site") -> None:
    """It is read before the settings are, and declared here for --help."""
    explanation = f"where the site is kept (default: ~/.local/share/nestmark/{folder})"
    parser.add_argument("--data-dir", metavar="FOLDER", help=explanation)
