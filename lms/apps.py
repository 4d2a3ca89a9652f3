from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "lms"

    def ready(self) -> None:
        from courses import frame
        from ui import navigation

        navigation.add_link("Platforms", "lms:platforms", lambda user: user.is_superuser, order=85)
        frame.add_tab("platform", "Platform", "lms:course", order=90)
