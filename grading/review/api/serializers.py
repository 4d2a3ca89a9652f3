"""The shapes of the review API."""

from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from grading.models import Action, LookState
from grading.review.amounts import share_of
from grading.review.filtering import identifier
from grading.review.marking import Decision
from ui.api import JobSerializer
from ui.errors import Refusal


@extend_schema_field({"oneOf": [{"type": "string", "example": "2/3"}, {"type": "number"}]})
class ShareField(s.Field[Fraction, Any, str, Any]):
    """A share of a part. It is sent back as an exact fraction."""

    def to_internal_value(self, data: Any) -> Fraction:
        try:
            return share_of(str(data))
        except Refusal as refusal:
            raise s.ValidationError("Give a share of the part, such as 0.5, “2/3” or “50%”.") from refusal

    def to_representation(self, value: Fraction) -> str:
        return str(value)


def words(help_text: str = "") -> s.CharField:
    return s.CharField(allow_blank=True, default="", help_text=help_text)


class ReviewMistakeSerializer(s.Serializer[Any]):
    name = s.CharField()
    title = s.CharField()


class ReviewRowSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    student = s.IntegerField()
    student_name = s.CharField(help_text="An alias while the caller hides names.")
    assignment = s.IntegerField()
    item = s.IntegerField()
    item_title = s.CharField()
    part = s.CharField()
    arrived_at = s.DateTimeField()
    excerpt = s.CharField()
    mark = s.IntegerField(source="mark.pk", allow_null=True)
    outcome = s.CharField(source="mark.outcome", allow_null=True)
    flagged = s.BooleanField(source="mark.flagged", allow_null=True)
    credit = ShareField(allow_null=True)
    marked_by = s.CharField(allow_null=True)
    mistakes = ReviewMistakeSerializer(many=True)
    claimed_by = s.CharField(allow_null=True, help_text="Someone else who has it open.")
    second_look = s.ChoiceField(LookState.choices, allow_null=True)


class ReviewMarkSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    outcome = s.CharField()
    credit = ShareField(help_text="Before hints and lateness.")
    by_person = s.BooleanField()
    needs_person = s.BooleanField()
    flagged = s.BooleanField()
    followed_through = s.BooleanField()
    reason = s.CharField()
    message = s.CharField()
    comment = s.CharField()
    read_as_html = s.CharField()
    output = s.CharField()


class RubricLineSerializer(s.Serializer[Any]):
    id = s.IntegerField(read_only=True)
    text = s.CharField()
    credit = ShareField(default=Fraction(0), help_text="What it adds, from -1 to 1.")
    edition = s.IntegerField(read_only=True)


class RubricEditSerializer(s.Serializer[Any]):
    line = s.IntegerField(source="line_id")
    text = s.CharField()
    credit = ShareField()
    retired = s.BooleanField()
    author = s.CharField(source="author.display_name", allow_null=True)
    reason = s.CharField()
    created_at = s.DateTimeField()


class RubricSerializer(s.Serializer[Any]):
    out_of = s.FloatField()
    lines = RubricLineSerializer(many=True)
    uses = s.DictField(child=s.IntegerField(), help_text="By line, the marks of the caller's students that use it.")
    edits = RubricEditSerializer(many=True, help_text="The latest, newest first.")


class LineChangeSerializer(s.Serializer[Any]):
    text = s.CharField(required=False)
    credit = ShareField(required=False)
    retired = s.BooleanField(required=False, help_text="Takes the line out of the rubric and of each mark.")
    reason = words("Needed if any mark uses the line.")
    seen_edition = identifier("A 409 if the line has changed since.", required=False)


class SaidSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    action = s.ChoiceField(Action.values)
    author = s.CharField()
    text = s.CharField()
    created_at = s.DateTimeField()


class ThreadSerializer(s.Serializer[Any]):
    answer = s.IntegerField(source="look.answer_id")
    state = s.ChoiceField(LookState.choices, source="look.state")
    remarks = SaidSerializer(many=True)


class AskSerializer(s.Serializer[Any]):
    text = s.CharField()
    answer = identifier("By default, the answer that counts.", required=False)


class RespondSerializer(s.Serializer[Any]):
    action = s.ChoiceField([Action.REPLY.value, Action.RESOLVE.value, Action.PASS.value])
    text = words("With `pass`, a note that the student does not see.")
    seen_remark = identifier("A 409 if the thread has a later message.", required=False)


class DecisionSerializer(s.Serializer[Any]):
    start = ShareField(allow_null=True, default=None, help_text="The share of the part that the lines add to.")
    lines = s.ListField(child=identifier(), default=list, max_length=200)
    comment = words("For the student, in Markdown.")
    reason = words("For staff.")


def decision_in(body: dict[str, Any]) -> Decision:
    return Decision(body["start"], body["lines"], body["comment"], body["reason"])


class ClaimSerializer(s.Serializer[Any]):
    take_over = s.BooleanField(default=False, help_text="Go ahead although someone else has the answer open.")


class SeenSerializer(ClaimSerializer):
    seen_mark = identifier(
        "The mark that the caller saw, or 0. Without it, another person's mark is not replaced.", required=False
    )


class MarkingSerializer(DecisionSerializer, SeenSerializer):
    pass


class WithdrawalSerializer(SeenSerializer):
    reason = s.CharField()


class TogetherSerializer(DecisionSerializer):
    up_to = identifier("Answers with a higher id are left alone.", required=False)


class StartedSerializer(s.Serializer[Any]):
    answers = s.IntegerField(help_text="How many answers it concerns.")
    job = JobSerializer(allow_null=True, help_text="Null if it is done already.")
    notes = s.ListField(child=s.CharField(), help_text="The answers that were left as they were, and why.")


class NamesSerializer(s.Serializer[Any]):
    hidden = s.BooleanField()


class AttemptedSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    part = s.CharField()
    arrived_at = s.DateTimeField()
    opening = s.CharField(help_text="Up to 2,000 characters of it.")
    outcome = s.CharField(allow_null=True)
    credit = ShareField(allow_null=True)
    counts = s.BooleanField()
    late = s.BooleanField()


class EventSerializer(s.Serializer[Any]):
    at = s.DateTimeField()
    who = s.CharField()
    what = s.CharField()
    credit = ShareField(allow_null=True)
    reason = s.CharField()
    comment = s.CharField()
    lines = s.ListField(child=s.CharField())


class MarkingSheetSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="answer.pk")
    student_name = s.CharField()
    item = s.IntegerField(source="answer.question.assignment_item_id")
    part = s.CharField(source="answer.part")
    kind = s.CharField(source="key.kind")
    statement = s.CharField(source="view.student.text")
    givens = s.DictField(source="view.givens", child=s.CharField())
    ask = s.CharField()
    text = s.CharField(source="answer.text", help_text="As typed.")
    language = s.CharField(source="answer.submission.language")
    key = s.CharField(source="key.answer")
    solution_html = s.CharField(source="view.solution_html")
    out_of = s.FloatField()
    hints_taken = s.IntegerField()
    mark = ReviewMarkSerializer(allow_null=True, help_text="In force.")
    marked_by = s.CharField(allow_null=True)
    decision = DecisionSerializer(help_text="What would leave the mark as it is.")
    machine = ReviewMarkSerializer(allow_null=True)
    mistakes = ReviewMistakeSerializer(many=True)
    rubric = RubricLineSerializer(source="lines", many=True)
    attempts = AttemptedSerializer(many=True)
    history = EventSerializer(many=True)
    second_look = ThreadSerializer(source="thread", allow_null=True)
