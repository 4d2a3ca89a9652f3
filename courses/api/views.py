"""What the course API's views share."""

from typing import Any

from rest_framework import generics, serializers
from rest_framework.response import Response

from ui.api import JobSerializer, validated
from ui.models import Job


class View(generics.GenericAPIView[Any]):
    def read(self, serializer: type[serializers.BaseSerializer[Any]] | None = None, **context: Any) -> dict[str, Any]:
        """The request's body, checked. `context` holds the `course` or `assignment` that its ids and times are of."""
        partial = self.request.method == "PATCH"
        return validated(serializer or self.get_serializer_class(), self.request.data, partial=partial, context=context)

    def one(self, instance: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(instance).data, status=status)

    def many(self, rows: Any) -> Response:
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(rows), many=True).data)


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=202)


def gone() -> Response:
    return Response(status=204)
