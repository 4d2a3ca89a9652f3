from typing import Any

from django.core.management.base import CommandParser

from nestmark.management.options import add_processes
from nestmark.preparation import require_secret_key
from nestmark.processes import WORKER_QUEUES, run_worker, worker_children
from nestmark.supervisor import supervise
from ui import commands


class Command(commands.Command):
    help = "Run Celery workers: some that mark, and as many for trial runs and long jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        add_processes(parser)
        parser.add_argument("--only", choices=WORKER_QUEUES, help="be a single worker of this kind")

    def run(self, **options: Any) -> None:
        require_secret_key()
        if options["only"]:
            run_worker(options["only"])
        else:
            supervise(worker_children(options["processes"]))
