from celery import shared_task
from django.core.management import call_command

from accounts.links import mail_link
from accounts.models import User
from ui import sweep


@shared_task(autoretry_for=(OSError,), retry_backoff=10)
def mail_reset(user_id: int, base_url: str) -> None:
    if user := User.objects.filter(pk=user_id).first():
        mail_link(user, "", base_url)


@sweep.every(24 * 3600)
def drop_old_sessions() -> None:
    call_command("clearsessions")
