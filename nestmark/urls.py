from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from nestmark import health
from nestmark.monitoring import views as monitoring
from nestmark.personal_data import views as personal_data

APPS = ["ui", "accounts", "question_bank", "courses", "grading", "lms"]

pages = [
    path("queue/", monitoring.queue_page, name="queue"),
    path("accounts/<int:pk>/data/", personal_data.data_page, name="data"),
    path("accounts/<int:pk>/data/file/", personal_data.data_file, name="data_file"),
]
api = [
    path("queue/", monitoring.Queue.as_view(), name="queue"),
    path("accounts/<int:pk>/data/", personal_data.PersonalData.as_view(), name="data"),
    path("accounts/<int:pk>/erasure/", personal_data.Erasure.as_view(), name="erasure"),
]
api_docs = SpectacularSwaggerSplitView.as_view(url_name="api_schema", template_name="nestmark/api_docs.html")

urlpatterns = [
    path("health/live/", health.live, name="live"),
    path("health/ready/", health.ready, name="ready"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("", include((pages, "nestmark"))),
    path("api/v1/", include((api, "nestmark_api"))),
    path("", include("accounts.sign_in_urls")),
    *(path("", include(f"{app}.urls")) for app in APPS),
    *(path("api/v1/", include(f"{app}.api_urls")) for app in APPS),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("api/v1/docs/", api_docs, name="api_docs"),
]

handler400 = "ui.error_pages.bad_request"
handler403 = "ui.error_pages.forbidden"
handler404 = "ui.error_pages.not_found"
handler500 = "ui.error_pages.server_error"
