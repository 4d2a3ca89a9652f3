from django.urls import path

from ui.api import JobView

app_name = "ui_api"
urlpatterns = [path("jobs/<uuid:pk>/", JobView.as_view(), name="job")]
