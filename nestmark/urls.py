from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from nestmark import health

APPS = ["ui", "accounts", "question_bank", "courses", "grading", "lms"]

urlpatterns = [
    path("health/live/", health.live, name="live"),
    path("health/ready/", health.ready, name="ready"),
    path("", include("accounts.sign_in_urls")),
    *(path("", include(f"{app}.urls")) for app in APPS),
    *(path("api/v1/", include(f"{app}.api_urls")) for app in APPS),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(url_name="api_schema"), name="api_docs"),
]

handler400 = "ui.error_pages.bad_request"
handler403 = "ui.error_pages.forbidden"
handler404 = "ui.error_pages.not_found"
handler500 = "ui.error_pages.server_error"
