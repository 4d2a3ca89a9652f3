from django.urls import URLPattern

app_name = "lms"
urlpatterns: list[URLPattern] = []
