"""Banks, their items' versions, and the variants and keys drawn from those."""

import secrets
from fractions import Fraction

from django.conf import settings
from django.db import models
from django.urls import reverse

from ui.models import AddedOnly


def new_id() -> int:
    """An id for a row that processes cache for good. SQLite reuses a counted id after a rollback; 53 bits suit JSON."""
    return secrets.randbits(53)


class Blob(AddedOnly):
    """A file's bytes, stored once however many banks and versions use them."""

    digest = models.CharField(max_length=64, primary_key=True)
    content = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def text(self) -> str:
        return bytes(self.content).decode()


class Bank(models.Model):
    name = models.CharField(max_length=120)
    description = models.TextField(blank=True, max_length=2000)
    bundled = models.BooleanField(default=False)
    editors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="banks", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bundled"], condition=models.Q(bundled=True), name="one_bundled_bank")
        ]

    def get_absolute_url(self) -> str:
        return reverse("question_bank:bank", args=[self.pk])


class BankFile(models.Model):
    """A bank's file that is not an item: its mistakes catalogue, a data set, its ready-made assignments."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="files")
    path = models.CharField(max_length=200)
    blob = models.ForeignKey(Blob, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "path"], name="one_file_a_path")]


class Item(models.Model):
    bank = models.ForeignKey(Bank, models.PROTECT, related_name="items")
    slug = models.CharField(max_length=200, help_text="The `id` in the item's file.")
    path = models.CharField(max_length=200, help_text="Where the item's file goes in an export.")
    # Null only inside the transaction that makes the item and its first version.
    latest = models.OneToOneField("ItemVersion", models.PROTECT, null=True, related_name="+")
    retired = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "slug"], name="one_item_an_id")]

    def get_absolute_url(self) -> str:
        return reverse("question_bank:item", args=[self.pk])

    @property
    def current(self) -> "ItemVersion":
        assert self.latest is not None
        return self.latest


class ItemVersion(AddedOnly):
    """An item's file with all that it draws on, so that no later edit of the bank can alter it."""

    id = models.BigIntegerField(primary_key=True, default=new_id)
    item = models.ForeignKey(Item, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    catalogue = models.JSONField(default=dict, help_text="The catalogue's entries for the mistakes that it names.")
    files = models.JSONField(default=dict, help_text="The digest of each file that it reads, by path.")
    title = models.TextField()
    skills = models.JSONField(default=list)
    kinds = models.JSONField(default=list)
    parts = models.JSONField(default=list, help_text="Each part's id, kind and points.")
    tags = models.TextField(help_text="Skills and kinds as ` skill:B1 kind:number `, for search on any database.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "number"], name="one_version_a_number")]

    @property
    def points(self) -> Fraction:
        return sum((Fraction(part["points"]) for part in self.parts), Fraction())


class Deck(models.Model):
    """How far a scope has gone through its secret shuffle of an item's givens. Its row is the lock for dealing."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=100)
    position = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "scope"], name="one_deck_a_scope")]


class StoredVariant(AddedOnly):
    """The givens and data that one holder (a student, in one assignment) was shown."""

    version = models.ForeignKey(ItemVersion, models.PROTECT, related_name="variants")
    item = models.ForeignKey(Item, models.PROTECT, related_name="variants")
    scope = models.CharField(max_length=100, help_text="Where variants must differ, such as a course.")
    holder = models.CharField(max_length=100)
    fingerprint = models.CharField(max_length=64)
    repeat = models.PositiveIntegerField(default=0, help_text="How many in the scope had this variant already.")
    shown = models.TextField(help_text="The variant as JSON text: a JSON column would reorder its keys.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "scope", "holder"], name="one_variant_a_holder"),
            models.UniqueConstraint(fields=["item", "scope", "fingerprint", "repeat"], name="variants_differ_in_scope"),
        ]


class KeyRevision(AddedOnly):
    """A variant's keys under one version of its item. The first is as drawn; a regrade adds one."""

    id = models.BigIntegerField(primary_key=True, default=new_id)
    variant = models.ForeignKey(StoredVariant, models.CASCADE, related_name="revisions")
    version = models.ForeignKey(ItemVersion, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField(default=1)
    keys = models.TextField(help_text="JSON text.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["variant", "number"], name="one_revision_a_number"),
            models.UniqueConstraint(fields=["variant", "version"], name="one_revision_a_version"),
        ]
