from django.urls import path

from grading.insight import api, pages

_COURSE, _ASSIGNMENT = "courses/<int:course_id>/insight/", "assignments/<int:assignment_id>/insight/"

page_patterns = [
    path(_COURSE, pages.course_page, name="insight"),
    path(f"{_COURSE}mistakes/<slug:name>/", pages.mistake_page, name="insight_mistake"),
    path(_ASSIGNMENT, pages.parts_page, name="insight_parts"),
    path(f"{_ASSIGNMENT}wrong-answers/", pages.wrong_answers_page, name="insight_wrong_answers"),
    path(f"{_ASSIGNMENT}wrong-answers/<slug:pattern_id>/", pages.pattern_page, name="insight_pattern"),
    path(f"{_ASSIGNMENT}fairness/", pages.fairness_page, name="insight_fairness"),
]
api_patterns = [
    path(_COURSE, api.CourseView.as_view(), name="insight"),
    path(f"{_COURSE}mistakes/<slug:name>/", api.MistakeView.as_view(), name="insight_mistake"),
    path(_ASSIGNMENT, api.AssignmentView.as_view(), name="insight_parts"),
    path(f"{_ASSIGNMENT}wrong-answers/<slug:pattern_id>/", api.PatternView.as_view(), name="insight_pattern"),
]
