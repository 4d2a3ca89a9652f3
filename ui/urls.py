from django.urls import path

from ui import views

app_name = "ui"
urlpatterns = [
    path("jobs/<uuid:pk>/", views.job, name="job"),
    path("jobs/<uuid:pk>/bar/", views.job_bar, name="job_bar"),
]
