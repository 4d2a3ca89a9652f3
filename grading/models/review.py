"""What staff keep while they review: rubrics, claims on answers, and students' requests for a second look."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from grading.models.fields import FractionField
from grading.models.marks import Mark
from grading.models.questions import Question
from grading.models.submissions import Answer
from ui.models import AddedOnly


class RubricLine(models.Model):
    """A comment that can be given to many answers to one part, with what it adds or takes off."""

    assignment_item = models.ForeignKey("courses.AssignmentItem", models.CASCADE, related_name="+", db_index=False)
    part = models.CharField(max_length=100)
    text = models.TextField(help_text="Shown to the student, in Markdown.")
    credit = FractionField(help_text="Of the part, from -1 to 1.")
    seed = models.PositiveSmallIntegerField(
        null=True, help_text="Its place in the item's own rubric, if it is from it."
    )
    retired = models.BooleanField(default=False)
    edition = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment_item", "part", "seed"], name="a_line_is_seeded_once")
        ]


class RubricEdit(AddedOnly):
    """A line as someone left it."""

    line = models.ForeignKey(RubricLine, models.CASCADE, related_name="edits")
    text = models.TextField()
    credit = FractionField()
    retired = models.BooleanField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)


class RubricMark(AddedOnly):
    """How a person's mark was made up, so that it can be made again when a line changes."""

    mark = models.OneToOneField(Mark, models.CASCADE, primary_key=True, related_name="made_up")
    start = FractionField(help_text="The credit that the lines were added to.")
    lines = models.ManyToManyField(RubricLine, related_name="uses")


class Agreement(AddedOnly):
    """A person looked at the machine's mark and left it. It is no mark, so a regrade still reaches the answer."""

    mark = models.OneToOneField(Mark, models.CASCADE, primary_key=True, related_name="agreement")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Claim(models.Model):
    """Who has an answer open."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="claim")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    until = models.DateTimeField()


class NamesHidden(models.Model):
    """A staff member who has chosen to review without students' names."""

    enrolment = models.OneToOneField("courses.Enrolment", models.CASCADE, primary_key=True, related_name="+")


class LookState(models.TextChoices):
    OPEN = "open", "Open"
    PASSED = "passed", "With the instructor"
    RESOLVED = "resolved", "Resolved"


class SecondLook(models.Model):
    """A student's thread with the staff about one part of one question."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="second_looks", db_index=False)
    part = models.CharField(max_length=100)
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="second_looks")
    state = models.CharField(max_length=10, choices=LookState, default=LookState.OPEN, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "part"], name="one_thread_a_part")]


class Action(models.TextChoices):
    ASK = "ask", "wrote"
    REPLY = "reply", "replied"
    RESOLVE = "resolve", "resolved this"
    PASS = "pass", "passed this to the instructor"


class Remark(AddedOnly):
    """One message of a thread. Only `ask` is the student's, and the text of a `pass` is for staff alone."""

    look = models.ForeignKey(SecondLook, models.CASCADE, related_name="remarks")
    action = models.CharField(max_length=10, choices=Action)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
