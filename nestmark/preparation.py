"""Making a database ready for this release. Safe to repeat."""

from django.conf import settings
from django.core.management import call_command

from accounts.administration import first_administrator_link
from nestmark.backups.unfinished import require_no_unfinished_restore
from question_bank.store.bundled import sync_bundled_bank
from ui.errors import Refusal


def prepare_database() -> None:
    require_no_unfinished_restore()
    call_command("migrate", verbosity=0, skip_checks=True)
    sync_bundled_bank()


def first_sign_in(url: str) -> str:
    """What to tell whoever starts a site that has no administrator yet."""
    path = first_administrator_link()
    return f"First sign-in: open {url}{path} and choose a password for the administrator, `admin`." if path else ""


def require_secret_key() -> None:
    if not settings.VARIANT_SECRET:
        raise Refusal(f"{settings.DATA_DIR} has no secret key. Run `nestmark prepare`, or set NESTMARK_SECRET_KEY.")
    require_no_unfinished_restore()
