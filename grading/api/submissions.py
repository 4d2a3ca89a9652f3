"""Submitting answers, and reading their marks."""

import math
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from grading import permissions
from grading.api import serializers
from grading.models import Submission
from grading.polling import pause_for_mark
from grading.reports import report_submission
from grading.submitting import submit
from grading.visibility import sight_of
from grading.work import Work, work_on

KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A retry with the same key is not counted again."
)
# Building a serializer's fields costs more than using them, and these serve every submission and every poll.
ANSWERS = serializers.AnswersSerializer()
SUBMISSION = serializers.SubmissionSerializer()


def retry_after(seconds: float) -> dict[str, str]:
    return {"Retry-After": str(math.ceil(seconds))}


def _reply(work: Work, submission: Submission, status: int) -> Response:
    report = report_submission(work, sight_of(work), submission)
    headers = retry_after(pause_for_mark(submission.pk, submission.arrived_at)) if report.status == "queued" else None
    return Response(SUBMISSION.to_representation(report), status=status, headers=headers)


class Submissions(GenericAPIView[Any]):
    @extend_schema(responses=serializers.SentSerializer(many=True))
    def get(self, request: Request, question_id: int) -> Response:
        """The caller's submissions to a question, newest first, with the text of each answer."""
        work = permissions.open_work(request.user, question_id)
        sight = sight_of(work)
        page = self.paginate_queryset(work.question.submissions.order_by("-id")) or []
        work.read_marks(mark.id for _, mark in work.history.standing() if mark)
        reports = [report_submission(work, sight, submission) for submission in page]
        return self.get_paginated_response(serializers.SentSerializer(reports, many=True).data)

    @extend_schema(
        parameters=[KEY], request=serializers.AnswersSerializer, responses={201: serializers.SubmissionSerializer}
    )
    def post(self, request: Request, question_id: int) -> Response:
        """Submit answers to some or all parts. Typed answers are marked at once; code is queued."""
        body = ANSWERS.run_validation(request.data)
        arrived_at = timezone.now()
        submitted = submit(
            permissions.own_question(request.user, question_id),
            body["answers"],
            arrived_at,
            language=body["language"],
            idempotency_key=request.headers.get("Idempotency-Key", ""),
        )
        return _reply(submitted.work, submitted.submission, 201)


class SubmissionDetail(APIView):
    @extend_schema(responses=serializers.SubmissionSerializer)
    def get(self, request: Request, submission_id: int) -> Response:
        """One of the caller's submissions. While it is queued, `Retry-After` says when to ask again."""
        submission = permissions.own_submission(request.user, submission_id)
        return _reply(work_on(submission.question), submission, 200)
