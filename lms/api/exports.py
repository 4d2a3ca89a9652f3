from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import signed_in
from lms import permissions
from lms.exports.exporting import start_export
from lms.exports.options import FORMAT_NAMES, MOST_VARIANTS, USUAL_VARIANTS
from lms.pages.exports import export_file
from question_bank.display.statement import PROGRAM_LABELS
from question_bank.lookup import find_item
from ui.api import JobSerializer, View


class QuestionExportOptionsSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMAT_NAMES))
    variants = serializers.IntegerField(min_value=1, max_value=MOST_VARIANTS, default=USUAL_VARIANTS)
    program = serializers.ChoiceField(list(PROGRAM_LABELS), default="lme4")


class QuestionExportSerializer(JobSerializer):
    losses = serializers.ListField(
        child=serializers.CharField(), source="result", allow_null=True, help_text="What the format does not carry."
    )

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "losses"]


class ItemExports(View):
    serializer_class = QuestionExportSerializer

    @extend_schema(request=QuestionExportOptionsSerializer, responses={202: QuestionExportSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Start exporting certified variants of the item as Moodle XML or Canvas QTI."""
        version = find_item(request, pk).current
        return self.one(start_export(signed_in(request), version, **self.read(QuestionExportOptionsSerializer)), 202)


class OneExport(View):
    serializer_class = QuestionExportSerializer

    def get(self, request: Request, pk: UUID) -> Response:
        return self.one(permissions.export(signed_in(request), pk))


class ExportFile(View):
    @extend_schema(
        responses={(200, "application/xml"): OpenApiTypes.BINARY, (200, "application/zip"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, pk: UUID) -> HttpResponse:
        """The finished file. It is kept for a week."""
        return export_file(request, pk)
