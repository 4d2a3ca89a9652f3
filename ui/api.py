"""What every API view shares."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ui.errors import Refusal
from ui.models import Job
from ui.permissions import jobs_of


def answer_exception(exception: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(exception, Refusal):
        return Response({"detail": str(exception)}, status=exception.status)
    return exception_handler(exception, context)


def validated(serializer: type[serializers.BaseSerializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


class JobSerializer(serializers.ModelSerializer[Job]):
    notes = serializers.ListField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = Job
        fields = ["id", "title", "status", "done", "total", "message", "notes"]


class JobView(generics.RetrieveAPIView[Job]):
    """The progress of a long job that the caller started."""

    serializer_class = JobSerializer

    def get_object(self) -> Job:
        return get_object_or_404(jobs_of(self.request.user), pk=self.kwargs["pk"])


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
