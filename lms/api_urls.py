from django.urls import path

from lms.api import course, exports, platforms

app_name = "lms_api"
COURSE = "courses/<int:course_id>/platform/"
urlpatterns = [
    path("platforms/", platforms.Platforms.as_view(), name="platforms"),
    path("platforms/<int:pk>/", platforms.OnePlatform.as_view(), name="platform"),
    path("lti-tool/", platforms.Tool.as_view(), name="tool"),
    path("lti-tool/keys/", platforms.Rotation.as_view(), name="rotate"),
    path(f"{COURSE}code/", course.LinkingCode.as_view(), name="code"),
    path(f"{COURSE}links/", course.Links.as_view(), name="links"),
    path(f"{COURSE}links/<int:pk>/", course.OneLink.as_view(), name="link"),
    path(f"{COURSE}links/<int:pk>/sync/", course.Sync.as_view(), name="sync"),
    path(f"{COURSE}columns/", course.Columns.as_view(), name="columns"),
    path(f"{COURSE}columns/<int:pk>/", course.OneColumn.as_view(), name="column"),
    path(f"{COURSE}matches/", course.Matches.as_view(), name="matches"),
    path(f"{COURSE}matches/<int:pk>/", course.OneMatch.as_view(), name="match"),
    path(f"{COURSE}undelivered/", course.Undelivered.as_view(), name="undelivered"),
    path(f"{COURSE}resend/", course.Resend.as_view(), name="resend"),
    path("items/<int:pk>/exports/", exports.ItemExports.as_view(), name="export_item"),
    path("question-exports/<uuid:pk>/", exports.OneExport.as_view(), name="export"),
    path("question-exports/<uuid:pk>/file/", exports.ExportFile.as_view(), name="export_file"),
]
