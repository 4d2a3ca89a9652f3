from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from courses import frame
        from ui import navigation

        navigation.add_link("Courses", "courses:list", order=20)
        frame.add_tab("assignments", "Assignments", "courses:course", roles=frame.EVERYONE, order=10)
        frame.add_tab("people", "People", "courses:people", order=80)
        frame.add_tab("settings", "Settings", "courses:settings", roles=frame.INSTRUCTORS, order=99)
