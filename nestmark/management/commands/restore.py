from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from nestmark.backups.restoring import restore
from nestmark.backups.unfinished import after_a_stopped_restore, stoppable
from ui import commands


class Command(commands.Command):
    help = "Make a stopped or new site what a backup holds, on SQLite or PostgreSQL, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        commands.add_data_dir(parser)
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="discard the accounts and courses that it has now")

    def run(self, **options: Any) -> None:
        with stoppable(after_a_stopped_restore):
            restored = restore(options["file"], replace=options["replace"])
        made_at, rows = restored.manifest.made_at, restored.manifest.rows
        text = f"Restored {rows:,} rows: the site as it was on {made_at:%d %b %Y at %H:%M} UTC."
        if restored.mended:
            text += f" PostgreSQL cannot store a NUL character, so in {restored.mended:,} values it is now U+FFFD."
        self.report({"made_at": made_at.isoformat(), "rows": rows, "mended": restored.mended}, text)
