from django.apps import AppConfig


class NestmarkConfig(AppConfig):
    name = "nestmark"

    def ready(self) -> None:
        import nestmark.celery  # noqa: F401
