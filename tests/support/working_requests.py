"""For each row of the URL table, a request that does its work in the World. Most need nothing but their address.

The others are in REQUESTS, by method and name. An entry is a body, or a function of the World and the Visitor, which
may prepare the ground and gives a body or an `Ask`.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.messages import ERROR, get_messages
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings

from accounts.models import User
from courses import invitations
from courses.models import Assignment
from lms.models import CourseLink, Launch, Member, Platform
from question_bank.store.banks import make_bank
from tests.support.grading import TWO_SUMS, given
from tests.support.identity_provider import identity_provider, way_back
from tests.support.strict_platform import INSTRUCTOR, LTI, StrictPlatform
from tests.support.url_table import names_in
from tests.support.world import CATALOGUE

ROLES = ("student", "instructor", "administrator")
PASSWORD, METRICS_TOKEN = "a long enough password", "a token for metrics"
ONLY_REFUSES = {("GET", "lms:launch")}
"""It tells a person who opens it by hand where to go."""
ANOTHER_ITEM = TWO_SUMS.replace("two-sums", "more-sums")
ANOTHER_PERSON = {"name": "Student 0", "email": "student0@example.edu", "username": "student0"}
A_COURSE = {"code": "STAT400", "title": "Longitudinal data", "term": "Autumn", "time_zone": "Europe/Oslo"}
A_PLATFORM = {
    "name": "Moodle", "product": "moodle", "issuer": "https://moodle.invalid", "client_id": "2", "deployment_ids": "1",
}  # fmt: skip
SETTINGS = {
    "title": "Homework 3", "late_penalty_percent": 10, "daily_penalty_percent": 0, "hint_cost_percent": 10,
    "scoring": "best", "marks_release": "at_once", "feedback_release": "at_once", "solutions_release": "after_close",
}  # fmt: skip


@dataclass(frozen=True)
class Ask:
    body: dict = field(default_factory=dict)
    about: tuple | None = None
    """In place of the row's own."""
    query: dict = field(default_factory=dict)
    headers: dict | None = None


@contextmanager
def connected(world):
    """Gives the World mail, a metrics token, an OpenID provider, and a learning platform that answers."""
    mail = {"CAN_SEND_MAIL": True, "EMAIL_BACKEND": "django.core.mail.backends.locmem.EmailBackend"}
    uncounted = [name for name in settings.MIDDLEWARE if "Traffic" not in name]  # Its timers would outlive a test.
    with (
        override_settings(METRICS_TOKEN=METRICS_TOKEN, MIDDLEWARE=uncounted, **mail),
        identity_provider() as world.provider,
        StrictPlatform("canvas") as world.lms,
    ):
        world.lms.register().add("teacher", INSTRUCTOR)
        world.lms.add("newcomer")
        linked = {"context_id": "course-1", "course": world.course, "members_url": f"{world.lms.url}/members"}
        world.live_link = CourseLink.objects.create(platform=world.lms.platform, title="Mixed models", **linked)
        yield


def roles_for(row):
    """A student, and one of the staff, where each may."""
    allowed = [role for role in ROLES if role in row.allowed]
    return allowed[: 1 + ("student" in allowed)] or ["student"]


def working_request(row, visitor):
    """The address, body and headers. Call it inside `visitor.visit()`."""
    entry = _BY_ROW.get((row.method, row.name), {})
    ask = entry(visitor.world, visitor) if callable(entry) else entry
    ask = ask if isinstance(ask, Ask) else Ask(ask or {})
    url = (row if ask.about is None else replace(row, about=ask.about)).url(visitor.world)
    return url + f"{'&' if '?' in url else '?'}{urlencode(ask.query)}" * bool(ask.query), ask.body, ask.headers


def problem_with(row, reply):
    """Nothing, if the request did its work. A page may refuse with a redirect, or with its form again."""
    if (row.method, row.name) in ONLY_REFUSES:
        return "" if reply.status_code == 400 else str(reply.status_code)
    said = [str(message) for message in get_messages(reply.wsgi_request) if message.level == ERROR]
    signs = ['aria-invalid="true"', 'class="notice bad'] if row.method != "GET" else []
    said += [reply.body[reply.body.index(sign) :][:200] for sign in signs if sign in reply.body]
    if reply.status_code >= 400 or reply.get("Location", "").startswith("/sign-in/?next="):
        said.append(f"{reply.status_code} {reply.body[:200] if row.is_api else ''}")
    return " ".join(said)


def roster_of(world):
    """The whole class, and one more."""
    people = [*world.course.enrolments.students().values_list("name", "email"), ("Student 0", "student0@example.edu")]
    return "name,email\n" + "".join(f"{name},{email}\n" for name, email in people)


def _text(value):
    return f"'{value}"


def _with_password(user):
    user = User.objects.get(pk=user.pk)
    user.set_password(PASSWORD)
    user.save()
    return user


def _changing_password(world, visitor):
    visitor.browser.force_login(_with_password(visitor.user))
    return {"old_password": PASSWORD, "new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2}


def _back_from_the_provider(world, visitor):
    visitor.browser.cookies.clear()
    back = way_back(world.provider, visitor.browser, "a", email=world.student.user.email, email_verified=True)
    return Ask(about=("'university", back[back.index("?") :]))


def _joining_code(visitor):
    own = visitor.user.enrolments.filter(is_preview=False).order_by("pk").first()
    return signing.dumps(own.pk, salt=invitations.INVITE)


def _lti_login(world):
    return {"iss": world.lms.url, "client_id": world.lms.client_id, "login_hint": "newcomer", "window": 1}


def _arriving(world, visitor):
    visitor.browser.cookies.clear()
    launched = visitor.browser.post("/lti/launch/", world.lms.authorise(visitor.browser, "newcomer", world.homework))
    return Ask({"step": "new"}, about=(_text(launched.url.split("/")[-2]),))


def _choosing(world, visitor):
    wish = {"deep_link_return_url": f"{world.lms.url}/back", "accept_types": ["ltiResourceLink"]}
    changes = {
        f"{LTI}message_type": "LtiDeepLinkingRequest",
        "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings": wish,
    }
    visitor.browser.post("/lti/launch/", world.lms.authorise(visitor.browser, "teacher", changes=changes))
    return {"ticket": Launch.objects.latest("pk").ticket, "assignment": world.homework.pk}


def _matches_to_confirm(world, visitor):
    """Nobody on the roster has a user on the platform yet."""
    Member.objects.exclude(enrolment=None).update(enrolment=None)
    return {"same": True}


def _solutions_released(world, visitor):
    open_ended = {"due_at": None, "solutions_release": "at_once", "solutions_released_at": world.now}
    Assignment.objects.filter(pk=world.homework.pk).update(**open_ended)


def _catalogue(world):
    return world.bank.files.get(path="mistakes/own.yaml").blob_id


def _spare_file(world, visitor):
    file = world.bank.files.get(path="assignments/week-1.yaml")
    return Ask(about=("bank", _text(file.path)), query={"digest": file.blob_id})


def _seen(world):
    return {"seen_mark": world.essay.marks.latest("pk").pk, "take_over": True, "reason": "On a second reading."}


def _together(world, visitor):
    chosen = {"mistake": "variance-ratio", "item": world.sums.assignment_item_id, "part": "total"}
    return Ask({"start": "1/2", "reason": "The wording misled."}, about=("course",), query=chosen)


def _starting(world, visitor):
    world.exam.excusals.filter(enrolment=world.student).delete()


def _out_of_their_pool(world):
    world.draft.items.update(pool=None)
    return list(world.draft.items.values_list("pk", flat=True)[:2])


def _revision(world, visitor):
    latest = world.item.versions.latest("number")
    return {"source": f"{latest.source}# Revised\n", "base": latest.number, "action": "save"}


def _unused_platform(world, visitor):
    return Ask(about=(_text(Platform.objects.create(**A_PLATFORM).pk),))


REQUESTS = {
    "GET metrics": Ask(headers={"Authorization": f"Bearer {METRICS_TOKEN}"}),
    "POST nestmark:data nestmark:erasure@": lambda w, v: {"confirm": w.student.user.username},
    "POST account_login": lambda w, v: {"login": _with_password(v.user).username, "password": PASSWORD},
    "GET openid_connect_callback": _back_from_the_provider,
    "POST accounts:reset": lambda w, v: {"login": w.student.user.username},
    "POST accounts:welcome": {"new_password1": PASSWORD, "new_password2": PASSWORD},
    "POST accounts:profile accounts:tokens@": {"name": "Desktop"},
    "POST accounts:change_password": _changing_password,
    "POST accounts:accounts@ accounts:add_instructor": ANOTHER_PERSON | {"name": "Instructor 2"},
    "POST,PATCH @accounts:account": {"name": "Student 0", "email": "student0@example.edu", "is_active": True},

    "POST,PATCH question_bank:banks@ question_bank:new_bank question_bank:bank@ question_bank:settings": {
        "name": "Growth curves", "description": "For the second term.",
    },
    "DELETE question_bank:bank@": lambda w, v: Ask(about=(_text(make_bank(v.user, "Empty").pk),)),
    "POST question_bank:previews@": lambda w, v: {"version": w.item.current.pk, "answers": {"total": "12"}},
    "POST question_bank:surveys@": lambda w, v: {"bank": w.bank.pk, "source": ANOTHER_ITEM, "count": 2},
    "POST question_bank:editors@": lambda w, v: {"person": w.outsider.username},
    "POST question_bank:files question_bank:import@": lambda w, v: {
        "files": SimpleUploadedFile("more-sums.yaml", ANOTHER_ITEM.encode()), "replace": True,
    },
    "POST question_bank:file": lambda w, v: {"text": CATALOGUE.replace("two", "2"), "base": _catalogue(w)},
    "PUT question_bank:file@": lambda w, v: {"text": CATALOGUE.replace("two", "2"), "digest": _catalogue(w)},
    "DELETE question_bank:file@": _spare_file,
    "POST question_bank:new_file": {"path": "data/clinics.csv", "text": "clinic,y\nA,1\n"},
    "POST @question_bank:new_item": {"source": ANOTHER_ITEM, "note": "A first draft.", "action": "save"},
    "POST question_bank:item question_bank:version": {"action": "check", "answer.total": "12"},
    "PATCH question_bank:item@": {"retired": True},
    "POST question_bank:edit question_bank:versions@ question_bank:restore": _revision,
    "POST question_bank:copies@": lambda w, v: {"bank": make_bank(v.user, "Copies").pk},

    "POST,PATCH courses:courses@ courses:new courses:course@ courses:settings": A_COURSE,
    "GET,POST courses:join": lambda w, v: Ask(about=(_text(_joining_code(v)),)),
    "POST courses:join@": lambda w, v: {"code": _joining_code(v)},
    "POST @courses:copy": A_COURSE | {"days": 364},
    "POST courses:add_section courses:sections@": {"name": "Wed"},
    "POST,PATCH courses:people@ courses:add_person @courses:person": lambda w, v: ANOTHER_PERSON | {
        "role": "student", "student_id": "0", "sections": [w.section.pk], "extra_time_percent": 25,
    },
    "POST @courses:roster": lambda w, v: {"text": roster_of(w), "apply": True},
    "POST @courses:new_assignment": {"title": "Homework 3", "kind": "homework"},
    "POST courses:ready_made": lambda w, v: {"bank": w.bank.pk, "ready_made": "week-1", "kind": "homework"},
    "POST,PATCH courses:assignment@ courses:assignment_settings": lambda w, v: SETTINGS | {
        "due_at": f"{w.now + timedelta(days=9):%Y-%m-%dT%H:%M}",
    },
    "POST @courses:release": Ask({"result": "marks", "released": True, "marks": "release"}, about=("homework",)),
    "POST courses:add_items courses:items@": lambda w, v: {"item": w.code.version.item_id, "points": "2"},
    "POST,PATCH @courses:item": {"points": "3", "position": 2, "attempt_limit": 2},
    "POST courses:new_pool courses:pools@": lambda w, v: {
        "name": "Either", "draw": 1, "items": _out_of_their_pool(w),
    },
    "POST @courses:extensions": lambda w, v: {"section": w.section.pk, "extra_attempts": 1, "reason": "A fire drill."},
    "POST courses:excusals": lambda w, v: Ask({"enrolment": w.student.email}, about=("homework",)),
    "POST courses:excusals@": lambda w, v: Ask({"enrolment": w.student.pk, "reason": "Ill."}, about=("homework",)),
    "POST @grading:start": _starting,

    "POST grading:question grading:draft": lambda w, v: {"answer.total": 2 * given(w.sums), "changed": "total"},
    "POST,PUT grading:drafts@ grading:submissions@": lambda w, v: {"answers": {"total": str(2 * given(w.sums))}},
    "POST @grading:reading": {"part": "total", "text": "2 * 7", "answer.total": "2 * 7"},
    "POST grading:hints@": {"part": "total", "number": 2},
    "POST grading:solution@": _solutions_released,
    "POST grading:runs@": {"part": "analyse", "code": "print(1)", "language": "python"},
    "POST @grading:second_look": {"text": "The second line."},
    "POST @grading:practice": {"skill": "B1"},
    "POST @grading:export_grades": lambda w, v: {"shape": "xlsx", "remember": True} | {
        f"include-{pk}": "on" for pk in w.course.assignments.values_list("pk", flat=True)
    },
    "POST grading:regrades@": lambda w, v: {
        "item": w.sums.assignment_item_id, "reason": "Either will do.",
        "parts": {"total": {"points": "2", "key": "3 * n", "tolerance": "0.1", "also": "n"}},
    },
    "POST grading:new_regrade grading:revise_regrade": {
        "total-points": "2", "total-key": "2 * n", "visits-points": "1", "visits-key": "3 * total",
    },
    "PUT grading:review_names@": {"hidden": True},
    "GET,POST @grading:review_together": _together,
    "POST grading:review_answer grading:review_marks@": lambda w, v: _seen(w) | {
        "start": "1/2", "lines": [w.line.pk], "comment": "Better.",
    },
    "POST grading:review_withdrawal@": lambda w, v: _seen(w),
    "POST grading:review_respond@": {"action": "resolve", "text": "The mark stands."},
    "POST @grading:rubric": {"text": "Names the clinic", "credit": "1/4", "points": "0.5"},
    "PATCH grading:rubric_line@": {"text": "Says that they are alike", "credit": "1/4", "reason": "It was too much."},

    "GET lms:login": lambda w, v: Ask(query=_lti_login(w)),
    "POST lms:login": lambda w, v: _lti_login(w),
    "POST lms:launch": lambda w, v: w.lms.authorise(v.browser, "newcomer", w.homework),
    "GET,POST lms:arrive": _arriving,
    "POST lms:choose": _choosing,
    "POST @lms:platforms": A_PLATFORM,
    "POST,PATCH @lms:platform": lambda w, v: A_PLATFORM | {"issuer": w.platform.issuer},
    "POST lms:remove": _unused_platform,
    "DELETE lms:platform@": _unused_platform,
    "POST @lms:sync": Ask(about=("course", "live_link")),
    "POST,PUT @lms:column": lambda w, v: {"assignment": w.exam.pk},
    "POST,PUT @lms:matches @lms:match": _matches_to_confirm,
    "POST @lms:resend": {"everything": True},
    "POST @lms:export_item": {"format": "moodle", "variants": 5, "program": "lme4"},
}  # fmt: skip


_BY_ROW = {
    (method, name): entry
    for (methods, *names), entry in ((key.split(), entry) for key, entry in REQUESTS.items())
    for method in methods.split(",")
    for written in names
    for name in names_in(written)
}
