from typing import Any

from django.core.management.base import CommandParser

from nestmark.management.options import add_processes
from nestmark.preparation import require_secret_key
from nestmark.processes import WebServer
from ui import commands


class Command(commands.Command):
    help = "Run the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", help="default: 127.0.0.1:8000")
        add_processes(parser)

    def run(self, **options: Any) -> None:
        require_secret_key()
        WebServer(options["bind"], options["processes"]).run()
