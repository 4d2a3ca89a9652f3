"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from django.core.management.base import CommandParser

from accounts.models import User
from nestmark.processes import default_processes
from ui.commands import add_data_dir
from ui.errors import Refusal


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise ArgumentTypeError("give a whole number from 1 to 256")
    return int(text)


def add_processes(parser: ArgumentParser) -> None:
    explanation = "processes of each kind (default: one a core, up to 4)"
    parser.add_argument("--processes", type=_count, default=default_processes(), help=explanation)


def add_site_options(parser: CommandParser, folder: str) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    add_data_dir(parser, folder)
    add_processes(parser)


def account_named(login: str) -> User:
    if user := User.objects.known_as(login):
        return user
    raise Refusal(f"No account has the username or email address “{login}”.")
