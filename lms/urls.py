from django.urls import path

from lms.pages import arriving, course, exports, launching, platforms

app_name = "lms"
COURSE = "courses/<int:course_id>/platform/"
urlpatterns = [
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/launch/<slug:ticket>/", arriving.arrive, name="arrive"),
    path("lti/choose/", launching.choose, name="choose"),
    path("lti/keys/", launching.key_set, name="keys"),
    path("lti/canvas.json", launching.canvas_configuration, name="canvas_configuration"),
    path("platforms/", platforms.platforms, name="platforms"),
    path("platforms/keys/", platforms.rotate, name="rotate"),
    path("platforms/<int:pk>/", platforms.platform, name="platform"),
    path("platforms/<int:pk>/remove/", platforms.remove, name="remove"),
    path(COURSE, course.course, name="course"),
    path(f"{COURSE}links/<int:pk>/sync/", course.sync, name="sync"),
    path(f"{COURSE}links/<int:pk>/remove/", course.unlink, name="unlink"),
    path(f"{COURSE}columns/<int:pk>/", course.point_column, name="column"),
    path(f"{COURSE}matches/", course.match_list, name="matches"),
    path(f"{COURSE}matches/<int:pk>/", course.settle_match, name="match"),
    path(f"{COURSE}resend/", course.send_again, name="resend"),
    path("banks/items/<int:pk>/export/", exports.export_item, name="export_item"),
    path("banks/exports/<uuid:pk>/", exports.export, name="export"),
    path("banks/exports/<uuid:pk>/file/", exports.export_file, name="export_file"),
]
