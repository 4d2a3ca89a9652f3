"""The `nestmark` command with one more API call, which only inserts a row."""

import os
from typing import Any

import django

from nestmark import cli


def add_the_call() -> None:
    from django.urls import path
    from rest_framework.decorators import api_view
    from rest_framework.response import Response

    from grading.models import Notice
    from nestmark import urls

    @api_view(["POST"])
    def insert_one(request: Any, question_id: int) -> Response:
        return Response({"id": Notice.objects.create(question_id=question_id, text=request.data["text"]).pk}, 201)

    urls.urlpatterns.append(path("api/v1/bare/<int:question_id>/", insert_one))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "nestmark.settings"
    django.setup()
    add_the_call()
    cli.main()
