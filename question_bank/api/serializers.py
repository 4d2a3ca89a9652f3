from typing import Any

from rest_framework import serializers

from accounts.models import User
from question_bank.models import Bank, BankFile, Item, ItemVersion
from question_bank.store.trials import MOST_SURVEYED

Plain = serializers.Serializer[Any]


def names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def file_text(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, **options)


class BankSerializer(serializers.ModelSerializer[Bank]):
    class Meta:
        model = Bank
        fields = ["id", "name", "description", "bundled"]
        read_only_fields = ["bundled"]


class BankEditorSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "name"]


class NewEditorSerializer(Plain):
    person = serializers.CharField(max_length=254, help_text="A username or an email address.")


class ItemPartSerializer(Plain):
    id = serializers.CharField()
    kind = serializers.CharField()
    points = serializers.CharField(help_text="An exact fraction, such as 3/2.")


class ItemVersionSerializer(serializers.ModelSerializer[ItemVersion]):
    skills = names()
    kinds = names()
    parts = ItemPartSerializer(many=True)

    class Meta:
        model = ItemVersion
        fields = ["id", "number", "title", "skills", "kinds", "parts", "author", "note", "created_at"]


class ItemSourceSerializer(ItemVersionSerializer):
    class Meta(ItemVersionSerializer.Meta):
        fields = [*ItemVersionSerializer.Meta.fields, "source"]


class BankItemSerializer(serializers.ModelSerializer[Item]):
    latest = ItemVersionSerializer()

    class Meta:
        model = Item
        fields = ["id", "bank", "slug", "retired", "latest"]


class WholeItemSerializer(BankItemSerializer):
    latest = ItemSourceSerializer()


class ItemSearchSerializer(Plain):
    bank = serializers.IntegerField(required=False)
    skill = serializers.CharField(required=False, max_length=40)
    kind = serializers.CharField(required=False, max_length=40)
    text = serializers.CharField(required=False, max_length=200)
    retired = serializers.BooleanField(default=False)


class NewItemSerializer(Plain):
    source = file_text(help_text="The item's YAML file.")  # type: ignore[assignment]
    note = serializers.CharField(max_length=200, default="", allow_blank=True)


class NewVersionSerializer(NewItemSerializer):
    base = serializers.IntegerField(help_text="The number of the version that you began from. If not the latest: 409.")


class RetirementSerializer(Plain):
    retired = serializers.BooleanField()


class ItemCopySerializer(Plain):
    bank = serializers.IntegerField(help_text="The bank to copy into.")


class DiffLineSerializer(Plain):
    change = serializers.ChoiceField(["same", "removed", "added"])
    before = serializers.IntegerField(allow_null=True)
    after = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()


class ItemChangesSerializer(Plain):
    lines = serializers.ListField(child=DiffLineSerializer(many=True))
    pinned = names(help_text="The catalogue entries and data files that changed.")


class BankImportSerializer(Plain):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    replace = serializers.BooleanField(default=False)


class BankImportedSerializer(Plain):
    added = names()
    changed = names()
    unchanged = names()
    skipped = names()


class BankFileSerializer(serializers.ModelSerializer[BankFile]):
    digest = serializers.CharField(source="blob_id")

    class Meta:
        model = BankFile
        fields = ["path", "digest"]


class BankFileTextSerializer(Plain):
    text = file_text(allow_blank=True)
    digest = serializers.CharField(
        default="", allow_blank=True, help_text="Send back the one that you read, or none for a new file."
    )


class ReadyMadeSerializer(Plain):
    id = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    items = BankItemSerializer(many=True)


class ItemDraftSerializer(Plain):
    """Either a stored version's id, or a bank and the text of an item."""

    version = serializers.IntegerField(required=False)
    bank = serializers.IntegerField(required=False)
    source = file_text(required=False)  # type: ignore[assignment]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() & {"version", "bank", "source"} not in ({"version"}, {"bank", "source"}):
            raise serializers.ValidationError("Give either `version`, or `bank` and `source`.")
        return attrs


class ItemTrySerializer(ItemDraftSerializer):
    position = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)
    answers = serializers.DictField(child=file_text(allow_blank=True), default=dict)
    language = serializers.ChoiceField(["python", "r"], default="python")

    def validate_answers(self, answers: dict[str, str]) -> dict[str, str]:
        if not all(part.isidentifier() for part in answers):
            raise serializers.ValidationError("Answers are given by the id of their part.")
        return answers


class ItemSurveySerializer(ItemDraftSerializer):
    count = serializers.IntegerField(min_value=1, max_value=MOST_SURVEYED, default=50)


class ItemProblemSerializer(Plain):
    line = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class ItemTriedSerializer(Plain):
    problems = ItemProblemSerializer(many=True)
    report = serializers.JSONField(allow_null=True, help_text="The certification report.")
    position = serializers.IntegerField(help_text="Of the variant shown; the next is at position + 1.")
    html = serializers.CharField(help_text="The statement.")
    staff = serializers.JSONField(allow_null=True, help_text="The variant, with its keys and each mistake's value.")
    data = serializers.DictField(child=serializers.CharField(), help_text="CSV text, by name.")  # type: ignore[assignment]
    verdicts = serializers.DictField(child=serializers.JSONField(), help_text="By part.")
    job = serializers.UUIDField(required=False, help_text="Code is marked by a worker: see item-trials/{job}/.")
