from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import require_administrator, signed_in
from nestmark.monitoring.backlog import read_backlog
from nestmark.monitoring.metrics import metrics_text
from nestmark.permissions import may_read_metrics


@login_not_required
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not may_read_metrics(request):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics_text(), content_type="text/plain; version=0.0.4; charset=utf-8")


@require_safe
def queue_page(request: HttpRequest) -> HttpResponse:
    require_administrator(signed_in(request))
    return render(request, "nestmark/queue.html", {"backlog": read_backlog()})


class DepthSerializer(serializers.Serializer[None]):
    depth = serializers.IntegerField()
    oldest_seconds = serializers.IntegerField()


class QueueLineSerializer(DepthSerializer):
    name = serializers.CharField()


class CourseBacklogSerializer(DepthSerializer):
    course_id = serializers.IntegerField()
    code = serializers.CharField()
    problem = serializers.CharField(allow_blank=True)


class BacklogSerializer(serializers.Serializer[object]):
    broker = serializers.BooleanField()
    queues = QueueLineSerializer(many=True)
    courses = CourseBacklogSerializer(many=True)


class Queue(APIView):
    @extend_schema(responses=BacklogSerializer)
    def get(self, request: Request) -> Response:
        """For administrators: how much work waits for a worker, and for how long it has."""
        require_administrator(signed_in(request))
        return Response(BacklogSerializer(read_backlog()).data)
