"""For staff: the queue, one answer, and marking by hand."""

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import signed_in
from courses.permissions import staff
from grading import permissions
from grading.models import Answer
from grading.review import claims, marking, names, queue, rows, together
from grading.review.api import serializers
from grading.review.filtering import FiltersSerializer, read_filters
from grading.review.sheet import sheet_for
from question_bank.display.downloads import data_response
from question_bank.store.loading import load_question
from ui.api import validated


def _sheet(request: Request, answer_id: int) -> Response:
    answer, viewer = permissions.staff_answer(request.user, answer_id)
    return Response(serializers.MarkingSheetSerializer(sheet_for(viewer, answer)).data)


class Queue(GenericAPIView[Answer]):
    serializer_class = serializers.ReviewRowSerializer

    @extend_schema(parameters=[FiltersSerializer], responses=serializers.ReviewRowSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        """The answers of the caller's students, in marking order."""
        viewer = staff(request.user, course_id)
        answers = queue.answers_for(viewer, read_filters(request.query_params))
        ids = [answer.pk for answer in self.paginate_queryset(answers.only("id")) or ()]
        page = rows.describe(viewer, ids, names.namer(viewer))
        return self.get_paginated_response(serializers.ReviewRowSerializer(page, many=True).data)


class Next(APIView):
    @extend_schema(
        request=None, parameters=[FiltersSerializer], responses={200: serializers.MarkingSheetSerializer, 204: None}
    )
    def post(self, request: Request, course_id: int) -> Response:
        """Claim the queue's first answer that nobody else has open."""
        viewer, filters = staff(request.user, course_id), read_filters(request.query_params)
        found = queue.claim_next(viewer, filters)
        return _sheet(request, found) if found else Response(status=204)


class Names(APIView):
    @extend_schema(responses=serializers.NamesSerializer)
    def get(self, request: Request, course_id: int) -> Response:
        """Whether the caller reviews this course without students' names."""
        return Response({"hidden": names.namer(staff(request.user, course_id)).hidden})

    @extend_schema(request=serializers.NamesSerializer, responses=serializers.NamesSerializer)
    def put(self, request: Request, course_id: int) -> Response:
        names.hide_names(staff(request.user, course_id), validated(serializers.NamesSerializer, request.data)["hidden"])
        return self.get(request, course_id)


class Together(APIView):
    @extend_schema(
        parameters=[FiltersSerializer], request=serializers.TogetherSerializer, responses=serializers.StartedSerializer
    )
    def post(self, request: Request, course_id: int) -> Response:
        """Give one mark to the answers with an `item`, `part` and `mistake` that no person has marked."""
        viewer, filters = staff(request.user, course_id), read_filters(request.query_params)
        body = validated(serializers.TogetherSerializer, request.data)
        started = together.mark_together(viewer, filters, serializers.decision_in(body), up_to=body.get("up_to"))
        return Response(serializers.StartedSerializer(started).data)


class AnswerDetail(APIView):
    @extend_schema(responses=serializers.MarkingSheetSerializer)
    def get(self, request: Request, answer_id: int) -> Response:
        """An answer beside its variant, key, marks and history. This does not claim it."""
        return _sheet(request, answer_id)


class AnswerData(APIView):
    @extend_schema(parameters=[OpenApiParameter("name")], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, answer_id: int) -> HttpResponse:
        """The data that the answer's student was given."""
        answer, _ = permissions.staff_answer(request.user, answer_id)
        return data_response(load_question(answer.question.revision_id), request.query_params.get("name"))


class AnswerClaim(APIView):
    @extend_schema(request=serializers.ClaimSerializer, responses={204: None})
    def post(self, request: Request, answer_id: int) -> Response:
        """Claim an answer for five minutes, and let go of any other. A 409 if someone else has it."""
        answer, _ = permissions.staff_answer(request.user, answer_id)
        claims.claim(signed_in(request), answer, **validated(serializers.ClaimSerializer, request.data))
        claims.require_free(signed_in(request), answer)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, answer_id: int) -> Response:
        claims.release(signed_in(request), permissions.staff_answer(request.user, answer_id)[0])
        return Response(status=204)


class AnswerMarks(APIView):
    @extend_schema(request=serializers.MarkingSerializer, responses=serializers.MarkingSheetSerializer)
    def post(self, request: Request, answer_id: int) -> Response:
        """Mark an answer by hand. A 409 if someone else has it open, or has marked it unseen."""
        user, (answer, _) = signed_in(request), permissions.staff_answer(request.user, answer_id)
        body = validated(serializers.MarkingSerializer, request.data)
        with transaction.atomic():
            decision = serializers.decision_in(body)
            marking.mark_answer(user, answer, decision, seen_mark=body.get("seen_mark"), take_over=body["take_over"])
            claims.release(user, answer)
        return _sheet(request, answer_id)


class Withdrawal(APIView):
    @extend_schema(request=serializers.WithdrawalSerializer, responses=serializers.MarkingSheetSerializer)
    def post(self, request: Request, answer_id: int) -> Response:
        """Withdraw a person's mark, so that the machine's stands again."""
        answer, _ = permissions.staff_answer(request.user, answer_id)
        marking.hand_back(signed_in(request), answer, **validated(serializers.WithdrawalSerializer, request.data))
        return _sheet(request, answer_id)
