from django.urls import URLPattern, URLResolver, include, path

from grading.api import progress, questions, submissions
from grading.gradebook import urls as gradebook
from grading.insight import urls as insight
from grading.regrade import urls as regrade

app_name = "grading_api"
urlpatterns: list[URLPattern | URLResolver] = [
    path("questions/<int:question_id>/submissions/", submissions.Submissions.as_view(), name="submissions"),
    path("submissions/<int:submission_id>/", submissions.SubmissionDetail.as_view(), name="submission"),
    path("submissions/<int:submission_id>/retry/", progress.Retry.as_view(), name="retry"),
    path("assignments/<int:assignment_id>/questions/", questions.AssignmentQuestions.as_view(), name="questions"),
    path("assignments/<int:assignment_id>/start/", progress.Start.as_view(), name="start"),
    path("questions/<int:question_id>/", questions.QuestionDetail.as_view(), name="question"),
    path("questions/<int:question_id>/data/", questions.Data.as_view(), name="data"),
    path("questions/<int:question_id>/drafts/", questions.Drafts.as_view(), name="drafts"),
    path("questions/<int:question_id>/reading/", questions.Reading.as_view(), name="reading"),
    path("questions/<int:question_id>/hints/", questions.Hints.as_view(), name="hints"),
    path("questions/<int:question_id>/solution/", questions.Solution.as_view(), name="solution"),
    path("questions/<int:question_id>/runs/", questions.Runs.as_view(), name="runs"),
    path("runs/<int:run_id>/", questions.RunDetail.as_view(), name="run"),
    path("progress/", progress.Progress.as_view(), name="progress"),
    path("notices/", progress.Notices.as_view(), name="notices"),
    path("notices/<int:notice_id>/", progress.NoticeDetail.as_view(), name="notice"),
    path("courses/<int:course_id>/practice/", progress.PracticeView.as_view(), name="practice"),
    path("courses/<int:course_id>/waiting/", progress.Waiting.as_view(), name="waiting"),
    *gradebook.api_patterns,
    *regrade.api_patterns,
    *insight.api_patterns,
    path("", include("grading.review.api_urls")),
]
