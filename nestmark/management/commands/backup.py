from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from nestmark.backups.saving import back_up
from nestmark.backups.unfinished import stoppable
from ui import commands


class Command(commands.Command):
    help = "Write the whole site, as it is at one moment, to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        commands.add_data_dir(parser)
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="write over an earlier backup of that name")

    def run(self, **options: Any) -> None:
        path = options["file"]
        with stoppable(lambda: "The backup was stopped, and left no partial file."):
            manifest = back_up(path, replace=options["replace"])
        self.report(
            {"file": str(path), "made_at": manifest.made_at.isoformat(), "rows": manifest.rows},
            f"Wrote {manifest.rows:,} rows to {path}. It holds students' work and the secret key: keep it private.",
        )
