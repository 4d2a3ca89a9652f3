import pytest
from playwright.sync_api import expect

from courses.invitations import invitees, print_links
from courses.models import Enrolment, Trust
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import doubling, make_assignment, make_class


@pytest.mark.django_db(transaction=True)
def test_a_student_joins_by_link_and_practises_a_skill_that_is_named_in_words(page, live_server):
    room = make_class(students=1)
    student = room.students[0]
    make_assignment(room.course, doubling(), kind="practice")
    sign_in(page, live_server.url, student.user)
    Enrolment.objects.filter(pk=student.pk).update(trust=Trust.NEEDS_LINK)
    assert page.goto(f"{live_server.url}/courses/{room.course.pk}/").status == 404
    (slip,) = print_links(room.instructor, invitees(room.instructor, enrolment=student), live_server.url)
    page.goto(slip.joining_link)
    page.get_by_role("button", name="Join the course").click()
    page.get_by_role("link", name="Practice", exact=True).click()

    queue, sizes = page.url, set()
    for times, told in ((3, "Not right"), (2, "Correct")):
        page.get_by_role("button", name="Review Computing the ICC").click()
        size = int(page.locator(".statement").inner_text().split()[-2])
        sizes.add(size)
        page.locator("#answer-total").fill(str(times * size))
        page.locator("#submit-total").click()
        expect(page.locator(".verdict")).to_contain_text(told)
        page.goto(queue)
        expect(page.get_by_text("Not tried")).to_have_count(0)
    assert len(sizes) == 2
    assert_accessible(page)
