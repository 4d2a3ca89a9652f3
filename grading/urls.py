from django.urls import URLPattern, URLResolver, include, path

from grading.gradebook import urls as gradebook
from grading.insight import urls as insight
from grading.pages import home, practice, question, waiting
from grading.regrade import urls as regrade

app_name = "grading"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("assignments/<int:assignment_id>/", home.assignment_page, name="assignment"),
    path("assignments/<int:assignment_id>/start/", home.start, name="start"),
    path("questions/<int:question_id>/", question.question_page, name="question"),
    path("questions/<int:question_id>/updates/", question.updates, name="updates"),
    path("questions/<int:question_id>/draft/", question.draft, name="draft"),
    path("questions/<int:question_id>/reading/", question.how_it_is_read, name="reading"),
    path("questions/<int:question_id>/data/", question.data, name="data"),
    path("data/<str:token>/", question.linked_data, name="linked_data"),
    path("courses/<int:course_id>/practice/", practice.practice_page, name="practice"),
    path("courses/<int:course_id>/waiting/", waiting.waiting_page, name="waiting"),
    path("submissions/<int:submission_id>/retry/", waiting.retry, name="retry"),
    *gradebook.page_patterns,
    *regrade.page_patterns,
    *insight.page_patterns,
    path("", include("grading.review.urls")),
]
