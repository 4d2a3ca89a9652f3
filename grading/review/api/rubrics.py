"""For staff: each part's rubric."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from grading import permissions
from grading.models import RubricLine
from grading.review import rubrics
from grading.review.amounts import class_scale
from grading.review.api import serializers
from ui.api import validated


class Rubric(APIView):
    @extend_schema(responses=serializers.RubricSerializer)
    def get(self, request: Request, item_id: int, part: str) -> Response:
        """The rubric of one part of an assignment's item."""
        item, viewer = permissions.staff_part(request.user, item_id, part)
        lines = rubrics.lines_of(item, part)
        rubric = {
            "out_of": class_scale(item, part),
            "lines": lines,
            "uses": rubrics.count_uses(viewer, lines),
            "edits": rubrics.latest_edits(item, part),
        }
        return Response(serializers.RubricSerializer(rubric).data)

    @extend_schema(request=serializers.RubricLineSerializer, responses={201: serializers.RubricLineSerializer})
    def post(self, request: Request, item_id: int, part: str) -> Response:
        """Add a line. With no credit it is a reusable comment."""
        item, viewer = permissions.staff_part(request.user, item_id, part)
        line = rubrics.add_line(viewer.user, item, part, **validated(serializers.RubricLineSerializer, request.data))
        return Response(serializers.RubricLineSerializer(line).data, status=201)


class Line(APIView):
    @extend_schema(request=serializers.LineChangeSerializer, responses=serializers.StartedSerializer)
    def patch(self, request: Request, line_id: int) -> Response:
        """Edit or retire a line. Each mark that uses it is followed by a new one."""
        line = get_object_or_404(RubricLine, pk=line_id)
        _, viewer = permissions.staff_part(request.user, line.assignment_item_id, line.part)
        as_it_is = {"text": line.text, "credit": line.credit, "retired": line.retired, "seen_edition": line.edition}
        changes: dict[str, Any] = as_it_is | validated(serializers.LineChangeSerializer, request.data)
        return Response(serializers.StartedSerializer(rubrics.edit_line(viewer, line, **changes)).data)
