import json
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from nestmark.data_folder import write_private
from nestmark.demo.course import make_sample_course
from nestmark.demo.people import Credentials, credentials, refuse_real_site
from nestmark.demo.simulation import simulate_class
from nestmark.management.options import add_site_options
from nestmark.preparation import prepare_database
from nestmark.site import address_of, listening, run_site
from ui import commands

READY = """
The Nestmark demo is ready at {url}

  Sign in as   instructor, ta, or student1 to student{students}
  Password     {password}

A simulated class joins the course over the next minute, to fill the staff pages.
API tokens are in {tokens}. Ctrl-C stops everything."""


class Command(commands.Command):
    help = "Run a site with a sample course, on loopback, until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        add_site_options(parser, "demo")

    def run(self, **options: Any) -> None:
        with listening("127.0.0.1", options["port"]) as listener:
            # The file says that the demo is ready, so one from an earlier run must not.
            self.ready_file = settings.DATA_DIR / "demo.json"
            self.ready_file.unlink(missing_ok=True)
            prepare_database()
            refuse_real_site()
            simulate_class(make_sample_course())
            sign_in = credentials()
            url = f"http://{address_of(listener)}"
            run_site(listener, options["processes"], lambda: self.announce(url, sign_in))

    def announce(self, url: str, sign_in: Credentials) -> None:
        write_private(self.ready_file, json.dumps({"url": url, "tokens": sign_in.tokens.model_dump()}, indent=2))
        students = len(sign_in.tokens.students)
        self.report(None, READY.format(url=url, students=students, password=sign_in.password, tokens=self.ready_file))
