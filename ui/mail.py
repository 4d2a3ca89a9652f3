"""Sending mail, as plain text."""

from smtplib import SMTPRecipientsRefused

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
