from typing import Any

from django.core.management.base import CommandParser

from nestmark.preparation import require_secret_key
from nestmark.processes import run_sweep
from ui import commands


class Command(commands.Command):
    help = "Run the sweep, which queues unfinished work again and hands in exams whose time is up. Run one a site."

    def add_arguments(self, parser: CommandParser) -> None:
        pass

    def run(self, **options: Any) -> None:
        require_secret_key()
        run_sweep()
