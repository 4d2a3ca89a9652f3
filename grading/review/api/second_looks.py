"""Second looks: the student's side, and the staff's."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import signed_in
from grading import permissions
from grading.models import SecondLook
from grading.review import claims, names, second_looks
from grading.review.api import serializers
from ui.api import validated


class Own(APIView):
    @extend_schema(responses=serializers.ThreadSerializer)
    def get(self, request: Request, question_id: int, part: str) -> Response:
        """The caller's thread about one part of their question, once their marks are released."""
        thread = second_looks.own_thread(permissions.open_work(request.user, question_id), part)
        if thread is None:
            raise Http404
        return Response(serializers.ThreadSerializer(thread).data)

    @extend_schema(request=serializers.AskSerializer, responses={201: serializers.ThreadSerializer})
    def post(self, request: Request, question_id: int, part: str) -> Response:
        """Ask for a second look, add to the thread, or open it again."""
        work = permissions.open_work(request.user, question_id)
        body = validated(serializers.AskSerializer, request.data)
        second_looks.ask(work, part, body["text"], body.get("answer"))
        return Response(serializers.ThreadSerializer(second_looks.own_thread(work, part)).data, status=201)


class Respond(APIView):
    @extend_schema(request=serializers.RespondSerializer, responses=serializers.ThreadSerializer)
    def post(self, request: Request, answer_id: int) -> Response:
        """For staff: reply to the request about this answer's part, resolve it, or pass it to the instructor."""
        answer, viewer = permissions.staff_answer(request.user, answer_id)
        look = get_object_or_404(SecondLook, question=answer.question_id, part=answer.part)
        claims.require_free(signed_in(request), answer)
        second_looks.respond(viewer, look, **validated(serializers.RespondSerializer, request.data))
        name = names.namer(viewer)(answer.question.enrolment)
        thread = second_looks.thread_of(answer.question_id, answer.part, name, for_staff=True)
        return Response(serializers.ThreadSerializer(thread).data)
