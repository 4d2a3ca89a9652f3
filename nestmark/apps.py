import logging

from celery.signals import setup_logging
from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created

from nestmark.logs import keep_our_handlers
from ui.navigation import add_link


class NestmarkConfig(AppConfig):
    name = "nestmark"

    def ready(self) -> None:
        import nestmark.celery  # noqa: F401

        logging.captureWarnings(True)
        setup_logging.connect(keep_our_handlers)
        if "postgresql" in settings.DATABASES["default"]["ENGINE"]:
            from nestmark.postgres_times import read_times_quickly

            connection_created.connect(read_times_quickly)
        add_link("Queue", "nestmark:queue", lambda user: user.is_superuser, order=85)
        add_link("Help", "nestmark:help", order=99)
