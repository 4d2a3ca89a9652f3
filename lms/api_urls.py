from django.urls import URLPattern

app_name = "lms_api"
urlpatterns: list[URLPattern] = []
