from typing import Any

from django.conf import settings

from nestmark.preparation import first_sign_in, prepare_database
from ui import commands


class Command(commands.Command):
    help = "Make the secret key, migrate the database and load the bundled bank. `serve` does this by itself."

    def run(self, **options: Any) -> None:
        prepare_database()
        message = first_sign_in(settings.SITE_URL or "http://127.0.0.1:8000") or "The database is ready."
        self.report({"message": message}, message)
