"""Learning platforms, the people and courses that they have named, and the scores owed to them."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models import Role

LONGEST_ID = 255
LONGEST_URL = 1000


class ToolKey(models.Model):
    """One of this site's signing keys."""

    kid = models.CharField(max_length=64, unique=True)
    private_pem = models.TextField()
    public_jwk = models.JSONField()
    signs_from = models.DateTimeField()

    class Meta:
        ordering = ["-signs_from", "-id"]


class Product(models.TextChoices):
    CANVAS = "canvas", "Canvas"
    MOODLE = "moodle", "Moodle"
    OTHER = "other", "Another LTI 1.3 platform"


class Platform(models.Model):
    """One registration. Every hosted Canvas has the same issuer, so the client id is part of its name."""

    name = models.CharField(max_length=100, help_text="What people here call it, such as “Campus Canvas”.")
    product = models.CharField(max_length=10, choices=Product)
    issuer = models.CharField(max_length=LONGEST_ID, help_text="Moodle calls it the platform ID.")
    client_id = models.CharField("client ID", max_length=LONGEST_ID)
    deployment_ids = models.TextField("deployment IDs", max_length=20_000, help_text="One a line.")
    login_url = models.CharField("authentication request URL", max_length=LONGEST_URL)
    token_url = models.CharField("access token URL", max_length=LONGEST_URL)
    keys_url = models.CharField("public keyset URL", max_length=LONGEST_URL)
    token_audience = models.CharField(
        max_length=LONGEST_URL, blank=True, help_text="Empty: the access token URL, as Canvas and Moodle expect."
    )
    makes_teachers = models.BooleanField("its instructors may make courses and banks here", default=True)
    is_active = models.BooleanField("accept its launches and send it scores", default=True)

    keys = models.JSONField(default=list, blank=True)
    keys_fetched_at = models.DateTimeField(null=True, blank=True)
    busy_until = models.DateTimeField(default=timezone.now, help_text="The lease of the one worker that is sending.")
    rung_until = models.DateTimeField(default=timezone.now, help_text="Until then, a sender is taken to be on its way.")
    paused_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Why it takes no scores at present.")

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="registered_once")]

    def __str__(self) -> str:
        return self.name


class Launch(models.Model):
    """A verified launch, kept while its person finishes arriving. Its nonce is what refuses a replay."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    nonce = models.CharField(max_length=64, unique=True)
    ticket = models.CharField(max_length=64, unique=True)
    claims = models.JSONField(null=True, help_text="Emptied once it has been used.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


class Identity(models.Model):
    """The account that a platform's user signs in to."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="identities")
    subject = models.CharField(max_length=LONGEST_ID)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    made_account = models.BooleanField(default=True, help_text="The account was made for this identity.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "subject"], name="one_account_a_subject"),
            models.UniqueConstraint(fields=["platform", "user"], name="one_subject_an_account"),
        ]


class CourseLink(models.Model):
    """A platform's course and ours. Several of theirs, such as cross-listed ones, may share one of ours."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="links")
    context_id = models.CharField(max_length=LONGEST_ID)
    course = models.ForeignKey("courses.Course", models.CASCADE, related_name="platform_links")
    title = models.CharField(max_length=200)
    members_url = models.CharField(max_length=LONGEST_URL, blank=True)
    columns_url = models.CharField(max_length=LONGEST_URL, blank=True)
    job = models.ForeignKey("ui.Job", models.SET_NULL, null=True, related_name="+", help_text="The latest sync.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["platform", "context_id"], name="linked_once")]


class Member(models.Model):
    """Someone in a platform's course. The name, email and student id are the platform's word, and prove nothing."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="members")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="members")
    enrolment = models.ForeignKey("courses.Enrolment", models.CASCADE, null=True, related_name="platform_members")
    match = models.ForeignKey(
        "courses.Enrolment",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The roster's entry that has their email or student id, until someone says whether it is theirs.",
    )
    role = models.CharField(max_length=12, choices=Role)
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    student_id = models.CharField(max_length=64, blank=True)
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "identity"], name="a_member_once")]


class Column(models.Model):
    """A column of the platform's gradebook: a line item."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="columns")
    url = models.CharField(max_length=LONGEST_URL)
    title = models.CharField(max_length=200)
    assignment = models.ForeignKey("courses.Assignment", models.SET_NULL, null=True, related_name="+")
    named_id = models.BigIntegerField(null=True, help_text="The assignment that its link last named; staff may differ.")
    changed_at = models.DateTimeField(default=timezone.now)
    check_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["link", "url"], name="one_column_an_address")]


class Progress(models.TextChoices):
    HELD = "held", "Held back"
    WAITING = "waiting", "Waiting"
    REFUSED = "refused", "Refused"
    DELIVERED = "delivered", "Delivered"


class Deliveries(models.QuerySet["Delivery"]):
    def undelivered(self) -> Deliveries:
        return self.exclude(state=Progress.DELIVERED)

    def due(self) -> Deliveries:
        return self.filter(due_at__lte=timezone.now())


class Delivery(models.Model):
    """The outbox: one row a student and column. It holds only the newest score, so none can overtake another."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="deliveries")
    basis = models.CharField(max_length=32, help_text="A digest of all that the score was worked from.")
    points = models.FloatField(null=True)
    out_of = models.FloatField(null=True)
    sent_points = models.FloatField(null=True)
    sent_out_of = models.FloatField(null=True)
    in_doubt = models.BooleanField(default=False, help_text="A score was posted, and may or may not have been kept.")
    state = models.CharField(max_length=10, choices=Progress)
    reason = models.TextField(blank=True)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Empty: there is nothing to send.")
    stamped_at = models.DateTimeField(null=True, help_text="The timestamp of the last post.")

    objects = Deliveries.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "member"], name="one_delivery_a_cell")]


class ExportedSheet(models.Model):
    """One variant of an export, ready to be written into its file."""

    job = models.ForeignKey("ui.Job", models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    sheet = models.TextField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="exported_once")]
