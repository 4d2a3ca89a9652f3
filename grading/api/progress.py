"""What is due, exams, notices and practice; and, for staff, the work that waits to be marked."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses import permissions as courses
from courses.exams import start_exam
from grading import notices, permissions, tickets
from grading.api import serializers
from grading.api.questions import describe
from grading.overview import Standing, standings
from grading.practice import practice_for, practise
from grading.questions import open_assignment
from grading.review.names import namer
from grading.visibility import sight_of
from grading.work import fresh_work
from ui.api import View, validated


def _own_standings(request: Request) -> list[Standing]:
    return standings(list(courses.memberships(request.user).students()))


class Progress(View):
    serializer_class = serializers.StandingSerializer

    @extend_schema(responses=serializers.StandingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's assignments as a student, soonest due first, with their own times and progress."""
        return self.many(_own_standings(request))


class Start(APIView):
    @extend_schema(request=None, responses=serializers.StandingSerializer)
    def post(self, request: Request, assignment_id: int) -> Response:
        """Start the caller's clock in a timed exam. Starting again changes nothing."""
        assignment, enrolment = courses.student_assignment(request.user, assignment_id)
        window = start_exam(assignment, enrolment)
        standing = Standing(window, open_assignment(window, enrolment), timezone.now())
        return Response(serializers.StandingSerializer(standing).data)


class Notices(View):
    serializer_class = serializers.NoticeSerializer

    @extend_schema(responses=serializers.NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's unread notices, as of a regrade or a marker's comment."""
        return self.many(notices.unread_notices(w for standing in _own_standings(request) for w in standing.works))


class NoticeDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, notice_id: int) -> Response:
        """Mark the notices of this notice's question as read."""
        notice = get_object_or_404(permissions.own_notices(request.user), pk=notice_id)
        work = permissions.open_work(request.user, notice.question_id)
        if notice not in notices.read_notices(work.question, sight_of(work)):
            raise Http404
        return Response(status=204)


class PracticeView(APIView):
    @extend_schema(responses=serializers.PracticeSerializer)
    def get(self, request: Request, course_id: int) -> Response:
        """What the caller can practise in a course, and when each skill is due for review."""
        enrolment, _ = permissions.learner(request.user, course_id)
        return Response(serializers.PracticeSerializer(practice_for(enrolment)).data)

    @extend_schema(request=serializers.PractiseSerializer, responses={201: serializers.QuestionSerializer})
    def post(self, request: Request, course_id: int) -> Response:
        """A fresh question on an item or a skill; with neither, on the skill that is due soonest."""
        enrolment, _ = permissions.learner(request.user, course_id)
        body = validated(serializers.PractiseSerializer, request.data)
        question = practise(enrolment, item_id=body["item"], skill=body["skill"])
        return Response(describe(fresh_work(question.pk), request), status=201)


class Waiting(View):
    serializer_class = serializers.TicketSerializer

    @extend_schema(responses=serializers.TicketSerializer(many=True))
    def get(self, request: Request, course_id: int) -> Response:
        """For staff: the submissions that no worker has marked yet, and why."""
        viewer = courses.staff(request.user, course_id)
        page = self.paginate_queryset(tickets.waiting_in(viewer))
        return self.get_paginated_response(
            serializers.TicketSerializer(page, many=True, context={"name_of": namer(viewer)}).data
        )


class Retry(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, submission_id: int) -> Response:
        """For staff: try again to mark a submission that was set aside."""
        tickets.retry(permissions.staff_submission(request.user, submission_id)[0].pk)
        return Response(status=204)
