"""Sending mail, as plain text."""

from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException, SMTPServerDisconnected

from django.conf import settings
from django.core.mail import send_mail

from ui.plain_text import one_line

REFUSED_FOR_GOOD = 500


def can_send() -> bool:
    return bool(settings.CAN_SEND_MAIL)


def send(subject: str, body: str, address: str) -> bool:
    """False if the mail server will never take that address. Give the body people's text through `one_line`."""
    try:
        # A mail program would decode what follows "=?" into other words.
        send_mail(one_line(subject).replace("=?", "= ?"), body, None, [address])
    except SMTPRecipientsRefused as refused:
        if any(code < REFUSED_FOR_GOOD for code, _ in refused.recipients.values()):
            raise
        return False
    return True


def fault_in_settings(error: OSError) -> str | None:
    """Why `send` failed, in words for whoever asked for the mail. None if the server was only busy, or hung up."""
    if isinstance(error, SMTPRecipientsRefused | SMTPServerDisconnected):
        return None
    if not isinstance(error, SMTPResponseException):
        return "This site could not connect to its mail server (NESTMARK_EMAIL_URL)."
    if error.smtp_code < REFUSED_FOR_GOOD:
        return None
    if isinstance(error, SMTPAuthenticationError):
        return "The mail server refused this site's user name or password (NESTMARK_EMAIL_URL)."
    return f"The mail server refused this site's mail, with code {error.smtp_code} (see NESTMARK_EMAIL_FROM)."
