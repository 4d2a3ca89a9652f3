from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from nestmark import health, manual
from nestmark.monitoring import views as monitoring
from nestmark.personal_data import views as personal_data

APPS = ["grading", "ui", "accounts", "question_bank", "courses", "lms"]  # Addresses are tried in order.

pages = [
    path("help/", manual.contents, name="help"),
    path("help/<slug:name>/", manual.page, name="help_page"),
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

api_patterns: list[URLPattern | URLResolver] = [
    *(path("", include(f"{app}.api_urls")) for app in APPS),
    path("", include((api, "nestmark_api"))),
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("docs/", api_docs, name="api_docs"),
]

urlpatterns = [
    path("api/v1/", include(api_patterns)),
    path("health/live/", health.live, name="live"),
    path("health/ready/", health.ready, name="ready"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("", include((pages, "nestmark"))),
    path("", include("accounts.sign_in_urls")),
    *(path("", include(f"{app}.urls")) for app in APPS),
]

handler400 = "ui.error_pages.bad_request"
handler403 = "ui.error_pages.forbidden"
handler404 = "ui.error_pages.not_found"
handler500 = "ui.error_pages.server_error"
