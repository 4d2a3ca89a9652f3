from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from ui import queue


@login_not_required
@require_safe
def live(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"web": True})


@login_not_required
@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    """Ready means able to take submissions, which needs the database but not the broker."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        database = True
    except DatabaseError:
        database = False
    checks = {"database": database, "broker": queue.depth(queue.MARKING) is not None}
    return JsonResponse(checks, status=200 if database else 503)
