from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from nestmark.management.options import add_site_options
from nestmark.preparation import first_sign_in, prepare_database
from nestmark.site import address_of, listening, run_site
from ui import commands
from ui.errors import Refusal

LOOPBACK = {"127.0.0.1", "localhost", "::1"}


class Command(commands.Command):
    help = "Run the site, its workers and the sweep from one data folder, until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        add_site_options(parser, "site")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")
        parser.add_argument("--url", help="the address that people open, such as https://nestmark.example.edu")

    def run(self, **options: Any) -> None:
        if options["host"] not in LOOPBACK and not settings.SITE_URL:
            raise Refusal("Give --url too: the address that people will open, such as http://192.0.2.7:8000.")
        with listening(options["host"], options["port"]) as listener:
            prepare_database()
            url = settings.SITE_URL or f"http://{address_of(listener)}"
            lines = [f"Nestmark is ready at {url}", first_sign_in(url), f"Data: {settings.DATA_DIR}. Ctrl-C stops it."]
            run_site(listener, options["processes"], lambda: self.report(None, "\n".join(filter(None, lines))))
