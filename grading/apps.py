from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        from courses import assignment_items, assignments, frame, preview
        from grading import questions, tasks  # noqa: F401 (importing the tasks registers them)
        from grading.pages.home import course_page
        from grading.regrade.proposals import carry_corrections, forget_regrades
        from ui import navigation

        navigation.add_link("Home", "grading:home", order=0)
        frame.set_student_pages("grading:assignment", course_page)
        frame.add_tab("practice", "Practice", "grading:practice", roles=frame.STUDENTS, order=20)
        frame.add_tab("review", "Review", "grading:review", order=30)
        frame.add_assignment_link("Review", "grading:review_assignment", order=30)
        frame.add_tab("waiting", "Waiting", "grading:waiting", order=70)
        frame.add_tab("gradebook", "Gradebook", "grading:gradebook", order=40)
        frame.add_assignment_link("Regrade", "grading:regrades", roles=frame.INSTRUCTORS, order=60)
        frame.add_tab("insight", "Insight", "grading:insight", order=45)
        frame.add_assignment_link("Insight", "grading:insight_parts", order=55)
        assignment_items.on_new_version.append(forget_regrades)
        assignments.on_copy.append(carry_corrections)
        preview.on_discard(questions.discard_work)
