"""Courses, the people in them, their assignments, and which variant each student was given."""

from __future__ import annotations

from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

PERCENT = [MaxValueValidator(100)]
ATTEMPTS = [MinValueValidator(1), MaxValueValidator(1000)]
MINUTES_IN_A_WEEK = 7 * 24 * 60


class Role(models.TextChoices):
    INSTRUCTOR = "instructor", "Instructor"
    TA = "ta", "TA"
    STUDENT = "student", "Student"


class Kind(models.TextChoices):
    HOMEWORK = "homework", "Homework"
    EXAM = "exam", "Timed exam"
    PRACTICE = "practice", "Practice"


class State(models.TextChoices):
    DRAFT = "draft", "Draft"
    PUBLISHING = "publishing", "Being published"
    PUBLISHED = "published", "Published"


class Scoring(models.TextChoices):
    BEST = "best", "Best attempt"
    LAST = "last", "Last attempt"


class Release(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    AFTER_CLOSE = "after_close", "After it closes"
    MANUAL = "manual", "When I release them"


class Trust(models.TextChoices):
    """Whether a course takes an account to be the person on its roster. `courses.identity` gives the reasons."""

    TRUSTED = "trusted"
    UNLESS_PRINTED = "unless_printed"
    NEEDS_LINK = "needs_link"


class Course(models.Model):
    code = models.CharField(max_length=40, help_text="Names this run of the course, such as STAT201-2027S.")
    title = models.CharField(max_length=200)
    term = models.CharField(max_length=60, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Deadlines are typed and shown in this zone.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(Lower("code"), name="course_code_is_unique")]

    def __str__(self) -> str:
        return f"{self.code}: {self.title}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Section(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="sections")
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="section_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class Enrolments(models.QuerySet["Enrolment"]):
    def active(self) -> Enrolments:
        return self.filter(dropped_at=None, is_preview=False)

    def students(self) -> Enrolments:
        """The students who count: not dropped, and not a staff member's preview."""
        return self.active().filter(role=Role.STUDENT)

    def staff(self) -> Enrolments:
        return self.active().exclude(role=Role.STUDENT)

    def admitted(self) -> Enrolments:
        """Those whose account is known to be in the right hands."""
        proved = (
            Q(user__vouched_by=None)
            | Q(user__vouched_by__is_superuser=True)
            | Q(user__address_confirmed=True, email=models.F("user__email"))
        )
        return self.filter(Q(trust=Trust.TRUSTED) | (Q(trust=Trust.UNLESS_PRINTED) & proved))


class Enrolment(models.Model):
    """A person's place in a course. The names and ids are the roster's own, which gradebook exports hand back."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="enrolments")
    role = models.CharField(max_length=12, choices=Role, default=Role.STUDENT)
    sections = models.ManyToManyField(Section, blank=True, related_name="enrolments")
    limited_to_sections = models.BooleanField(default=False, help_text="A TA who sees only their sections' students.")
    name = models.CharField(max_length=200)
    given_name = models.CharField(max_length=200, blank=True)
    family_name = models.CharField(max_length=200, blank=True)
    sort_name = models.CharField(max_length=200, blank=True)
    username = models.CharField(max_length=150, blank=True)
    email = models.EmailField(blank=True)
    student_id = models.CharField(max_length=64, blank=True)
    platform_id = models.CharField(max_length=64, blank=True, help_text="The learning platform's own number.")
    extra_time_percent = models.PositiveSmallIntegerField(
        "extra time (%)", default=0, validators=[MaxValueValidator(400)], help_text="Added to every timed exam."
    )
    trust = models.CharField(max_length=16, choices=Trust, default=Trust.TRUSTED)
    invited_at = models.DateTimeField(null=True, blank=True)
    is_preview = models.BooleanField(default=False)
    dropped_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Enrolments.as_manager()

    class Meta:
        indexes = [models.Index(fields=["course", "sort_name"])]
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], condition=Q(is_preview=False), name="enrolled_once"),
            models.UniqueConstraint(
                fields=["course", "user"], condition=Q(is_preview=True, dropped_at=None), name="one_live_preview"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR


class RosterAccount(models.Model):
    """An account that was made on an instructor's word."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="roster_account"
    )
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    with_address = models.BooleanField()


class RosterUpload(models.Model):
    """A roster that has been read, kept between its preview and the instructor's go-ahead."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    people = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    instructions = models.TextField(blank=True, max_length=20_000)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.HOMEWORK)
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    published_at = models.DateTimeField(null=True, blank=True)
    job = models.ForeignKey("ui.Job", models.SET_NULL, null=True, blank=True, related_name="+")
    total_points = models.DecimalField(max_digits=10, decimal_places=2, default=Decimal(0))

    opens_at = models.DateTimeField("opens", null=True, blank=True, help_text="Empty: as soon as it is published.")
    due_at = models.DateTimeField("due", null=True, blank=True, help_text="Work that arrives after this is late.")
    closes_at = models.DateTimeField(
        "closes", null=True, blank=True, help_text="Late work is taken until this time. Empty: it closes when due."
    )
    time_limit_minutes = models.PositiveIntegerField(
        "time limit (minutes)",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MINUTES_IN_A_WEEK)],
        help_text="Exams only. It runs from the moment each student starts.",
    )
    late_penalty_percent = models.PositiveSmallIntegerField(
        "late penalty (%)", default=0, validators=PERCENT, help_text="Taken off any work that is late."
    )
    daily_penalty_percent = models.PositiveSmallIntegerField(
        "penalty a day (%)", default=0, validators=PERCENT, help_text="Also taken off for each day or part of a day."
    )

    attempt_limit = models.PositiveSmallIntegerField(
        "attempts at each part", null=True, blank=True, validators=ATTEMPTS, help_text="Empty: no limit."
    )
    scoring = models.CharField("score that counts", max_length=8, choices=Scoring, default=Scoring.BEST)
    hint_cost_percent = models.PositiveSmallIntegerField(
        "cost of a hint (%)", default=0, validators=PERCENT, help_text="Each hint takes this share of its part."
    )

    marks_release = models.CharField("marks", max_length=12, choices=Release, default=Release.AT_ONCE)
    feedback_release = models.CharField("feedback", max_length=12, choices=Release, default=Release.AT_ONCE)
    solutions_release = models.CharField(
        "solutions",
        max_length=12,
        choices=Release,
        default=Release.AFTER_CLOSE,
        help_text="“At once” shows a question's solution when the student has finished that question.",
    )
    marks_released_at = models.DateTimeField(null=True, blank=True)
    feedback_released_at = models.DateTimeField(null=True, blank=True)
    solutions_released_at = models.DateTimeField(null=True, blank=True)
    second_looks_until = models.DateTimeField(
        null=True, blank=True, help_text="Students may ask for a second look until this time. Empty: no closing date."
    )

    exam_over_at: datetime | None
    """Set by `release.note_exam_ends`: the last moment at which anyone can be sitting this exam."""

    class Meta:
        ordering = [models.F("due_at").asc(nulls_last=True), "id"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_exam(self) -> bool:
        return self.kind == Kind.EXAM

    @property
    def is_graded(self) -> bool:
        return self.kind != Kind.PRACTICE

    @property
    def is_published(self) -> bool:
        return self.state == State.PUBLISHED

    @property
    def last_moment(self) -> datetime | None:
        """When it closes for a student with no extension."""
        return self.closes_at or self.due_at


class Pool(models.Model):
    """Items of equal points, of which each student is given `draw`."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="pools")
    name = models.CharField(max_length=100)
    draw = models.PositiveSmallIntegerField("items drawn for each student", default=1, validators=ATTEMPTS)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class AssignmentItem(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    version = models.ForeignKey("question_bank.ItemVersion", models.PROTECT, related_name="assignment_items")
    position = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=6, decimal_places=2, validators=[MinValueValidator(Decimal(0))])
    attempt_limit = models.PositiveSmallIntegerField(
        "attempts", null=True, blank=True, validators=ATTEMPTS, help_text="Empty: the assignment's limit."
    )
    pool = models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="items")
    problem = models.TextField(blank=True, help_text="Why the item could not be certified.")
    warning = models.TextField(blank=True, help_text="What certification has to tell the item's author.")

    class Meta:
        ordering = ["position", "id"]


class Extension(models.Model):
    """Other times, more minutes or more attempts, for one student or one section."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, null=True, blank=True, related_name="extensions")
    section = models.ForeignKey(Section, models.PROTECT, null=True, blank=True, related_name="extensions")
    opens_at = models.DateTimeField("opens", null=True, blank=True)
    due_at = models.DateTimeField("due", null=True, blank=True)
    closes_at = models.DateTimeField("closes", null=True, blank=True)
    extra_minutes = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(MINUTES_IN_A_WEEK)])
    extra_attempts = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(1000)])
    reason = models.CharField(max_length=300, blank=True, help_text="Seen by instructors only.")
    granted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    granted_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(enrolment=None) ^ Q(section=None), name="for_a_student_or_a_section"),
            models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_extension_a_student"),
            models.UniqueConstraint(fields=["assignment", "section"], name="one_extension_a_section"),
        ]


class Excusal(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="excusals")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="excusals")
    reason = models.CharField(max_length=300, blank=True, help_text="Seen by instructors only.")
    granted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    granted_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["assignment", "enrolment"], name="excused_once")]


class ExamStart(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="starts")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="exam_starts")
    started_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "enrolment"], name="exam_starts_once")]


class Allocation(models.Model):
    """The stored variant that one student was given for one item of an assignment."""

    assignment_item = models.ForeignKey(AssignmentItem, models.CASCADE, related_name="allocations")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="allocations")
    variant = models.ForeignKey("question_bank.StoredVariant", models.PROTECT, related_name="allocations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment_item", "enrolment"], name="allocated_once")]
