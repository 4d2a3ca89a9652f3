from django.apps import AppConfig

from ui.navigation import add_link


class QuestionBankConfig(AppConfig):
    name = "question_bank"

    def ready(self) -> None:
        from question_bank.permissions import sees_banks

        add_link("Banks", "question_bank:banks", sees_banks, order=40)
