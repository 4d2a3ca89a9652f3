"""The base of every command: text for people or JSON with --json, and a refusal on one line."""

import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ui.errors import Refusal


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity", "--version",
    }  # fmt: skip
    refusals: tuple[type[Exception], ...] = ()
    as_json = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        self.as_json = options.get("json", False)
        refusals: tuple[type[Exception], ...] = (Refusal, *self.refusals)
        try:
            self.run(**options)
        except refusals as refusal:
            self.stderr.write(" ".join(str(refusal).splitlines()))
            sys.exit(1)

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def report(self, data: Any, text: str) -> None:
        self.stdout.write(json.dumps(data) if self.as_json else text)
        self.stdout.flush()

    def read(self, path: str | Path) -> bytes:
        try:
            return Path(path).read_bytes()
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
