from django.urls import include, path

from courses.pages import assignments, courses, extensions, items, people

app_name = "courses"

of_a_course = [
    path("", courses.course, name="course"),
    path("settings/", courses.settings, name="settings"),
    path("copy/", courses.copy, name="copy"),
    path("sections/", courses.add_section, name="add_section"),
    path("sections/<int:pk>/remove/", courses.remove_section, name="remove_section"),
    path("people/", people.people_list, name="people"),
    path("people/add/", people.add_person, name="add_person"),
    path("people/<int:pk>/", people.person, name="person"),
    path("people/<int:pk>/drop/", people.drop, name="drop"),
    path("people/<int:pk>/restore/", people.restore, name="restore"),
    path("people/<int:pk>/invite/", people.invite_person, name="invite_person"),
    path("roster/", people.roster, name="roster"),
    path("roster/<int:pk>/", people.roster_preview, name="roster_preview"),
    path("invitations/", people.invite, name="invite"),
    path("assignments/new/", assignments.new, name="new_assignment"),
    path("assignments/ready-made/", assignments.from_ready_made, name="ready_made"),
]
of_an_assignment = [
    path("", assignments.manage, name="assignment"),
    path("settings/", assignments.settings, name="assignment_settings"),
    path("publish/", assignments.publish, name="publish"),
    path("unpublish/", assignments.unpublish, name="unpublish"),
    path("release/", assignments.release, name="release"),
    path("preview/", assignments.preview, name="preview"),
    path("duplicate/", assignments.duplicate, name="duplicate"),
    path("delete/", assignments.delete, name="delete_assignment"),
    path("items/", items.add_items, name="add_items"),
    path("items/<int:pk>/", items.item, name="item"),
    path("items/<int:pk>/update/", items.update_item, name="update_item"),
    path("items/<int:pk>/remove/", items.remove_item, name="remove_item"),
    path("pools/", items.new_pool, name="new_pool"),
    path("pools/<int:pk>/dissolve/", items.dissolve_pool, name="dissolve_pool"),
    path("extensions/", extensions.extension_list, name="extensions"),
    path("extensions/<int:pk>/withdraw/", extensions.withdraw_extension, name="withdraw_extension"),
    path("excusals/", extensions.excusal_list, name="excusals"),
    path("excusals/<int:pk>/withdraw/", extensions.withdraw_excusal, name="withdraw_excusal"),
]
urlpatterns = [
    path("courses/", courses.course_list, name="list"),
    path("courses/new/", courses.new_course, name="new"),
    path("courses/join/<str:code>/", people.join, name="join"),
    path("courses/<int:course_id>/", include(of_a_course)),
    path("assignments/<int:assignment_id>/manage/", include(of_an_assignment)),
]
