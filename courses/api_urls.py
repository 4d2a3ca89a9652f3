from django.urls import include, path

from courses.api import assignments, courses, extensions, items, people

app_name = "courses_api"

of_a_course = [
    path("", courses.OneCourse.as_view(), name="course"),
    path("copy/", courses.CourseCopy.as_view(), name="copy"),
    path("sections/", courses.Sections.as_view(), name="sections"),
    path("sections/<int:pk>/", courses.OneSection.as_view(), name="section"),
    path("people/", people.People.as_view(), name="people"),
    path("people/<int:pk>/", people.OnePerson.as_view(), name="person"),
    path("people/<int:pk>/restore/", people.Restoration.as_view(), name="restore"),
    path("roster/", people.Roster.as_view(), name="roster"),
    path("invitations/", people.Invitations.as_view(), name="invitations"),
    path("links/", people.Links.as_view(), name="links"),
    path("assignments/", assignments.NewAssignment.as_view(), name="new_assignment"),
]
of_an_assignment = [
    path("", assignments.OneAssignment.as_view(), name="assignment"),
    path("duplicate/", assignments.Duplicate.as_view(), name="duplicate"),
    path("publication/", assignments.Publication.as_view(), name="publication"),
    path("release/", assignments.ReleaseByHand.as_view(), name="release"),
    path("preview/", assignments.Preview.as_view(), name="preview"),
    path("items/", items.Items.as_view(), name="items"),
    path("items/<int:pk>/", items.OneItem.as_view(), name="item"),
    path("pools/", items.Pools.as_view(), name="pools"),
    path("pools/<int:pk>/", items.OnePool.as_view(), name="pool"),
    path("extensions/", extensions.Extensions.as_view(), name="extensions"),
    path("extensions/<int:pk>/", extensions.OneExtension.as_view(), name="extension"),
    path("excusals/", extensions.Excusals.as_view(), name="excusals"),
    path("excusals/<int:pk>/", extensions.OneExcusal.as_view(), name="excusal"),
]
urlpatterns = [
    path("courses/", courses.Courses.as_view(), name="courses"),
    path("courses/join/", people.Joining.as_view(), name="join"),
    path("courses/<int:course_id>/", include(of_a_course)),
    path("assignments/", assignments.Assignments.as_view(), name="assignments"),
    path("assignments/<int:assignment_id>/", include(of_an_assignment)),
]
