from django.conf import settings


def can_send() -> bool:
    return bool(settings.CAN_SEND_MAIL)
