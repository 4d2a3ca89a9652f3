import re
import smtplib
from unittest.mock import patch

import pytest
from django.http import Http404

from accounts.links import find_link, use_link
from accounts.models import User
from courses import permissions
from courses.invitations import invitees, join_course, print_links, send_invitations
from courses.models import Role
from courses.people import add_person, change_person, enrol
from tests.support.courses import make_class
from ui.errors import Refusal

pytestmark = pytest.mark.django_db
SITE = "https://nestmark.example.edu"
ADDRESS = "student@example.edu"


@pytest.fixture
def ours():
    return make_class(students=0)


@pytest.fixture
def theirs():
    return make_class(students=0)


@pytest.fixture
def mail(monkeypatch, run_tasks, mailoutbox):
    monkeypatch.setattr("ui.mail.can_send", lambda: True)

    def invite(room, person):
        mailoutbox.clear()
        send_invitations(room.instructor, invitees(room.instructor, enrolment=person), SITE)
        run_tasks()
        return {message.to[0]: re.search(r"https://\S+", message.body)[0] for message in mailoutbox}

    return invite


def add(room, **details):
    return add_person(room.course, room.instructor.user, name="Student 1", **details)


def slip_for(room, person):
    return print_links(room.instructor, invitees(room.instructor, enrolment=person), SITE)[0]


def code_of(link):
    return link.rstrip("/").rpartition("/")[2]


def claim(link):
    return use_link(find_link(code_of(link)), "a long enough password")


def is_admitted(user, room):
    try:
        return bool(permissions.member(user, room.course.pk))
    except Http404:
        return False


def test_a_printed_link_lets_a_new_student_in_and_is_not_replaced_unasked(ours):
    add(ours, username="s1")
    [slip] = [slip for slip in print_links(ours.instructor, invitees(ours.instructor), SITE) if slip.password_link]
    assert slip.login == "s1" and not invitees(ours.instructor).filter(username="s1").exists()
    assert is_admitted(claim(slip.password_link), ours)


@pytest.mark.parametrize("made_by", ["an administrator", "another course"])
def test_no_password_link_for_an_account_that_exists_already_even_unused(ours, theirs, made_by):
    user = add(theirs, email=ADDRESS).user if made_by == "another course" else User.objects.create_user("x", ADDRESS)
    person = add(ours, email=ADDRESS)
    assert person.user == user
    assert (slip_for(ours, person).password_link, slip_for(ours, person).login) == ("", "")
    change_person(person, email="instructor@example.edu")
    assert User.objects.get(pk=user.pk).email == ADDRESS


def test_naming_someone_a_co_instructor_gives_no_hold_on_their_students(ours, theirs):
    add(theirs, email=ADDRESS)
    enrol(ours.course, theirs.instructor.user, Role.INSTRUCTOR)
    assert not slip_for(ours, add(ours, email=ADDRESS)).password_link


@pytest.mark.parametrize("claimed_first", [True, False])
def test_holding_another_course_s_printed_link_does_not_open_this_course(ours, theirs, claimed_first):
    link = slip_for(theirs, add(theirs, email=ADDRESS)).password_link
    if claimed_first:
        claim(link)
    ta = add(ours, email=ADDRESS, role=Role.TA)
    if not claimed_first:
        claim(link)
    assert not is_admitted(ta.user, ours)
    code = code_of(slip_for(ours, ta).joining_link)
    with pytest.raises(Refusal, match="another account"):
        join_course(theirs.instructor.user, code)
    join_course(ta.user, code)
    assert is_admitted(ta.user, ours)


def test_a_mailed_link_proves_the_address_but_not_the_username_beside_it(ours, theirs, mail):
    made = add(theirs, email=ADDRESS, username="someone-else")
    user = claim(mail(theirs, made)[ADDRESS])
    add(ours, username="someone-else")
    assert not is_admitted(user, ours)
    third = make_class(students=0)
    add(third, email=ADDRESS)
    assert is_admitted(user, third)


def test_correcting_an_address_kills_the_link_that_went_to_the_wrong_one(ours, mail):
    person = add(ours, email="studnet@example.edu")
    stray = mail(ours, person)["studnet@example.edu"]
    change_person(person, email=ADDRESS)
    with pytest.raises(Refusal, match="used, replaced"):
        claim(stray)
    assert claim(mail(ours, person)[ADDRESS]).username == ADDRESS


def test_an_account_s_password_link_never_goes_to_an_address_that_a_roster_gave(ours, mail):
    User.objects.create_user("s1", ADDRESS)
    sent = mail(ours, add(ours, username="s1", email="instructor@example.edu"))
    assert list(sent) == ["instructor@example.edu"] and "/courses/join/" in sent["instructor@example.edu"]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (smtplib.SMTPAuthenticationError(535, b"Bad credentials"), "failed", "user name or password"),
        (smtplib.SMTPSenderRefused(553, b"Not your address", "a@example.edu"), "failed", "code 553"),
        (ConnectionRefusedError(), "failed", "could not connect"),
        (smtplib.SMTPDataError(451, b"Try later"), "running", ""),
    ],
)
def test_a_faulty_mail_setting_is_named_and_a_busy_server_is_retried(ours, settings, run_tasks, error, status, words):
    settings.CAN_SEND_MAIL = True
    person = add(ours, email=ADDRESS)
    with patch("ui.mail.send_mail", side_effect=error):
        job = send_invitations(ours.instructor, invitees(ours.instructor), "https://nestmark.example.edu")
        run_tasks()
    job.refresh_from_db()
    assert job.status == status and words in job.message
    assert person in invitees(ours.instructor)
