"""Fields that are read against the course or assignment in the serializer's context."""

from datetime import UTC, datetime
from typing import Any

from django.db import models
from django.db.models import QuerySet
from rest_framework import serializers

from courses.times import instant
from ui.errors import Refusal


class CourseTime(serializers.DateTimeField):
    """Given with an offset, or without one on the course's wall clock. It is always sent in UTC."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if "course" not in self.context:
            return value.astimezone(UTC)
        try:
            return instant(value, self.context["course"].zone)
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class TimedSerializer(serializers.ModelSerializer[Any]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.DateTimeField: CourseTime,
    }


class IdWithin(serializers.PrimaryKeyRelatedField[Any]):
    """The id of one of the course's or the assignment's own rows, such as `IdWithin("course", "sections")`."""

    def __init__(self, owner: str, rows: str, **kwargs: Any) -> None:
        self.owner, self.rows = owner, rows
        super().__init__(pk_field=serializers.IntegerField(min_value=1, max_value=2**63 - 1), **kwargs)

    def get_queryset(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = getattr(self.context[self.owner], self.rows).all()
        return rows


def although_released() -> serializers.BooleanField:
    return serializers.BooleanField(
        write_only=True, required=False, help_text="Reopen it even for students who have been shown the results."
    )
