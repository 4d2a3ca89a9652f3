"""A student's questions, with their data, drafts, hints and runs."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.links import absolute
from courses.deadlines import window_for
from courses.permissions import student_assignment
from courses.release import may_see_questions
from grading import drafts, hints, permissions, runs
from grading.api import serializers
from grading.api.submissions import retry_after
from grading.data_links import snippets_for
from grading.parts import report_parts, solution_of
from grading.permissions import open_work
from grading.polling import pause_after
from grading.questions import open_assignment
from grading.reports import progress_of
from grading.submitting import check_texts
from grading.visibility import require_sight, why_hidden
from grading.work import Work, fresh_work, work_on
from question_bank.display.downloads import data_response
from question_bank.display.question import view_of
from question_bank.judging import read_as
from ui.api import validated


def describe(work: Work, request: Request) -> dict[str, Any]:
    sight, view, question = require_sight(work), view_of(work.loaded), work.question
    solution, progress = solution_of(work, sight), progress_of(work, sight)
    reports = report_parts(work, sight, solution)
    data_url = absolute(reverse("grading_api:data", args=[question.pk]), request)
    described = {
        "id": question.pk,
        "assignment": question.assignment_id,
        "item": work.loaded.item.id,
        "title": view.title,
        "text": view.text,
        "parts": [{"view": part, "report": report} for part, report in zip(view.parts, reports, strict=True)],
        "data_url": data_url if view.downloads else None,
        "data_sets": view.downloads,
        "snippets": snippets_for(work, request),
        "out_of": progress.out_of,
        "points": progress.points,
        "solution_html": solution.html if solution else None,
    }
    return dict(serializers.QuestionSerializer(described).data)


class AssignmentQuestions(GenericAPIView[Any]):
    @extend_schema(responses=serializers.QuestionSerializer(many=True))
    def get(self, request: Request, assignment_id: int) -> Response:
        """The caller's own variants. Staff get those of their preview."""
        assignment, enrolment = student_assignment(request.user, assignment_id)
        window = window_for(assignment, enrolment)
        if not may_see_questions(assignment, window, timezone.now()):
            raise PermissionDenied(why_hidden(window))
        works = self.paginate_queryset(open_assignment(window, enrolment)) or []
        return self.get_paginated_response([describe(work, request) for work in works])


class QuestionDetail(APIView):
    @extend_schema(responses=serializers.QuestionSerializer)
    def get(self, request: Request, question_id: int) -> Response:
        """One of the caller's questions, with their latest answers and, once released, its solution."""
        return Response(describe(open_work(request.user, question_id), request))


class Data(APIView):
    @extend_schema(parameters=[OpenApiParameter("name", str)], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, question_id: int) -> HttpResponse:
        """The caller's own data."""
        return data_response(open_work(request.user, question_id).loaded, request.GET.get("name"))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that accepts only CSV is served too."""
        return super().perform_content_negotiation(request, force=True)


class Drafts(APIView):
    @extend_schema(responses=serializers.DraftsSerializer)
    def get(self, request: Request, question_id: int) -> Response:
        """What each part's box holds: its draft, or its latest answer."""
        work = open_work(request.user, question_id)
        typed = drafts.typed_so_far(work.question)
        return Response(
            {
                "answers": {part: box.text for part, box in typed.items()},
                "language": drafts.code_language(work, typed),
                "unsubmitted": [part for part, box in typed.items() if not box.is_submitted],
            }
        )

    @extend_schema(request=serializers.AnswersSerializer, responses={204: None})
    def put(self, request: Request, question_id: int) -> Response:
        """Save drafts of these parts. An exam's drafts are submitted when its time ends."""
        work = open_work(request.user, question_id)
        body = validated(serializers.AnswersSerializer, request.data)
        drafts.save_drafts(work, body["answers"], body["language"])
        return Response(status=204)


class Reading(APIView):
    @extend_schema(request=serializers.ReadingRequestSerializer, responses=serializers.ReadingSerializer)
    def post(self, request: Request, question_id: int) -> Response:
        """How an answer would be read. Nothing is marked or stored."""
        work = open_work(request.user, question_id)
        body = validated(serializers.ReadingRequestSerializer, request.data)
        work.require_parts([body["part"]])
        check_texts({body["part"]: body["text"]})
        reading = read_as(work.loaded.item, work.loaded.variant, body["part"], body["text"])
        return Response(serializers.ReadingSerializer(reading).data)


class Hints(APIView):
    @extend_schema(request=serializers.TakeHintSerializer, responses=serializers.QuestionSerializer)
    def post(self, request: Request, question_id: int) -> Response:
        """Take a hint, at its part's `hint_cost`."""
        work = open_work(request.user, question_id)
        body = validated(serializers.TakeHintSerializer, request.data)
        hints.take_hint(work, body["part"], body["number"])
        return Response(describe(fresh_work(question_id), request))


class Solution(APIView):
    @extend_schema(request=None, responses=serializers.QuestionSerializer)
    def post(self, request: Request, question_id: int) -> Response:
        """Give up a practice question, and see its solution."""
        hints.give_up(open_work(request.user, question_id))
        return Response(describe(fresh_work(question_id), request))


class Runs(APIView):
    @extend_schema(request=serializers.StartRunSerializer, responses={202: serializers.RunSerializer})
    def post(self, request: Request, question_id: int) -> Response:
        """Run code on the caller's own data. It uses no attempt."""
        work = open_work(request.user, question_id)
        body = validated(serializers.StartRunSerializer, request.data)
        run = runs.start_run(work, body["part"], body["code"], body["language"])
        return Response(
            serializers.RunSerializer(run).data, status=202, headers=retry_after(pause_after(run.created_at))
        )


class RunDetail(APIView):
    @extend_schema(responses=serializers.RunSerializer)
    def get(self, request: Request, run_id: int) -> Response:
        """A run, which is over once it has `finished_at`. Runs are kept for a day."""
        run = permissions.own_run(request.user, run_id)
        require_sight(work_on(run.question))
        headers = None if run.finished_at else retry_after(pause_after(run.created_at))
        return Response(serializers.RunSerializer(run).data, headers=headers)
