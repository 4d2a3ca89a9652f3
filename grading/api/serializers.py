"""The shapes of the students' API."""

from typing import Any

from rest_framework import serializers as s

from grading.models import Language, Run, Ticket

OUTCOMES = ["correct", "partial", "wrong", "invalid", "error"]
HELD = "Null until it is released."


def texts() -> s.DictField:
    return s.DictField(child=s.CharField(allow_blank=True, trim_whitespace=False), help_text="Text, by part id.")


class AnswersSerializer(s.Serializer[Any]):
    answers = texts()
    language = s.ChoiceField(Language.values, default=Language.PYTHON.value)


class AnswerSerializer(s.Serializer[Any]):
    id = s.CharField(source="part")
    outcome = s.ChoiceField(OUTCOMES, allow_null=True, help_text="Null until marked and released, unless `invalid`.")
    score = s.FloatField(allow_null=True, help_text=f"Of the part, from 0 to 1, after hints and lateness. {HELD}")
    message = s.CharField(allow_null=True)
    mistakes = s.ListField(child=s.CharField(), allow_null=True)
    followed_through = s.BooleanField(allow_null=True)
    output = s.CharField(allow_null=True, help_text="What the code printed on the caller's own data.")
    comment = s.CharField(allow_null=True, help_text="From a person who marked it.")
    rubric = s.ListField(child=s.CharField(), allow_null=True)
    unchanged = s.BooleanField(help_text="It is the same as the answer before, and used no attempt.")
    awaiting_person = s.BooleanField()
    late = s.BooleanField()
    answer_id = s.IntegerField(source="public_id", allow_null=True, help_text=HELD)


class SubmissionSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="submission.pk")
    question = s.IntegerField(source="submission.question_id")
    arrived_at = s.DateTimeField(source="submission.arrived_at")
    status = s.ChoiceField(["queued", "marked"])
    score = s.FloatField(allow_null=True, help_text=f"What these answers alone earn of the question, 0 to 1. {HELD}")
    question_score = s.FloatField(allow_null=True, help_text=f"The question's score now, 0 to 1. {HELD}")
    parts = AnswerSerializer(many=True)


class SentSerializer(SubmissionSerializer):
    answers = s.DictField(child=s.CharField(), source="texts", help_text="The text that was sent, by part id.")


class QuestionPartSerializer(s.Serializer[Any]):
    id = s.CharField(source="view.id")
    kind = s.CharField(source="view.kind")
    text = s.CharField(source="view.text")
    instruction = s.CharField(source="view.instruction")
    widget = s.JSONField(source="view.widget", help_text="Options, symbols, shape or starter code, by kind.")
    out_of = s.FloatField(source="report.out_of")
    points = s.FloatField(source="report.points", allow_null=True)
    attempts_left = s.IntegerField(source="report.attempts_left", allow_null=True, help_text="Null: no limit.")
    latest = AnswerSerializer(source="report.latest", allow_null=True)
    hints = s.ListField(source="report.hints", child=s.CharField(), help_text="Those taken, as HTML.")
    next_hint = s.IntegerField(source="report.next_hint", allow_null=True)
    hint_cost = s.FloatField(source="report.hint_cost", help_text="In points.")
    key_html = s.CharField(source="report.key_html", allow_null=True, help_text=HELD)


class SnippetsSerializer(s.Serializer[Any]):
    python = s.CharField()
    r = s.CharField()


class QuestionSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    assignment = s.IntegerField()
    item = s.CharField()
    title = s.CharField()
    text = s.CharField(help_text="Markdown with LaTeX.")
    parts = QuestionPartSerializer(many=True)
    data_url = s.CharField(allow_null=True, help_text="CSV. Add `?name=` for another of `data_sets`.")
    data_sets = s.ListField(child=s.CharField())
    snippets = SnippetsSerializer(allow_null=True, help_text="Code that loads the data.")
    out_of = s.FloatField()
    points = s.FloatField(allow_null=True, help_text=HELD)
    solution_html = s.CharField(allow_null=True, help_text=HELD)


class DraftsSerializer(s.Serializer[Any]):
    answers = texts()
    language = s.ChoiceField(Language.values)
    unsubmitted = s.ListField(child=s.CharField(), help_text="The parts whose text has not been submitted.")


class ReadingRequestSerializer(s.Serializer[Any]):
    part = s.CharField()
    text = s.CharField(trim_whitespace=False)


class ReadingSerializer(s.Serializer[Any]):
    readable = s.BooleanField()
    html = s.CharField()
    message = s.CharField()


class TakeHintSerializer(s.Serializer[Any]):
    part = s.CharField()
    number = s.IntegerField(min_value=1, help_text="The part's `next_hint`. Asking twice costs nothing more.")


class StartRunSerializer(s.Serializer[Any]):
    part = s.CharField()
    code = s.CharField(trim_whitespace=False)
    language = s.ChoiceField(Language.values, default=Language.PYTHON.value)


class RunSerializer(s.ModelSerializer[Run]):
    plots = s.ListField(child=s.CharField(), help_text="PNG images, in base64.")

    class Meta:
        model = Run
        fields = ["id", "part", "language", "finished_at", "message", "output", "result", "plots"]


class StandingSerializer(s.Serializer[Any]):
    assignment = s.IntegerField(source="assignment.pk")
    course = s.IntegerField(source="assignment.course_id")
    title = s.CharField(source="assignment.title")
    phase = s.ChoiceField(["not_open", "ready", "open", "late", "closed"])
    opens_at = s.DateTimeField(source="window.opens_at", allow_null=True)
    due_at = s.DateTimeField(source="window.due_at", allow_null=True)
    closes_at = s.DateTimeField(source="window.closes_at", allow_null=True)
    started_at = s.DateTimeField(source="window.started_at", allow_null=True)
    excused = s.BooleanField(source="window.excused")
    parts = s.IntegerField(help_text="0 until the questions have been opened.")
    answered = s.IntegerField()
    points = s.FloatField(allow_null=True, help_text=HELD)
    out_of = s.FloatField()


class NoticeSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    question = s.IntegerField(source="question_id")
    text = s.CharField()
    created_at = s.DateTimeField()


class PracticeItemSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    title = s.CharField(source="version.title")


class SkillSerializer(s.Serializer[Any]):
    name = s.CharField()
    title = s.CharField()
    is_due = s.BooleanField()
    due_at = s.DateTimeField(source="schedule.due_at", allow_null=True)


class PracticeSerializer(s.Serializer[Any]):
    is_paused = s.BooleanField(help_text="The caller is sitting an exam.")
    items = PracticeItemSerializer(many=True)
    skills = SkillSerializer(many=True, help_text="In the order in which to review them.")
    questions = s.ListField(source="question_ids", child=s.IntegerField(), help_text="Earlier practice, newest first.")


class PractiseSerializer(s.Serializer[Any]):
    item = s.IntegerField(min_value=1, max_value=2**31 - 1, default=None)
    skill = s.CharField(default="")


class TicketSerializer(s.Serializer[Any]):
    submission = s.IntegerField(source="pk")
    student = s.SerializerMethodField(help_text="An alias while the caller hides names.")
    assignment = s.IntegerField(source="submission.question.assignment_id")
    arrived_at = s.DateTimeField(source="submission.arrived_at")
    tries = s.IntegerField()
    problem = s.CharField()
    set_aside_at = s.DateTimeField(allow_null=True)

    def get_student(self, ticket: Ticket) -> str:
        return str(self.context["name_of"](ticket.enrolment))
