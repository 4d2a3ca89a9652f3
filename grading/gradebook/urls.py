from django.urls import path

from grading.gradebook import api, pages

EXPORT = "courses/<int:course_id>/gradebook/export/<uuid:export_id>/"
page_patterns = [
    path("courses/<int:course_id>/gradebook/", pages.gradebook_page, name="gradebook"),
    path("courses/<int:course_id>/gradebook/export/", pages.export_page, name="export_grades"),
    path(EXPORT, pages.export_progress_page, name="grade_export"),
    path(f"{EXPORT}file/", pages.export_file, name="grade_file"),
    path("courses/<int:course_id>/gradebook/<int:student_id>/", pages.student_page, name="student_grades"),
]
api_patterns = [
    path("courses/<int:course_id>/gradebook/", api.GradebookView.as_view(), name="gradebook"),
    path("courses/<int:course_id>/gradebook/export/", api.ExportView.as_view(), name="export_grades"),
    path(EXPORT, api.ExportProgressView.as_view(), name="grade_export"),
    path(f"{EXPORT}file/", api.ExportFileView.as_view(), name="grade_file"),
    path("courses/<int:course_id>/gradebook/<int:student_id>/", api.StudentGradesView.as_view(), name="student_grades"),
]
