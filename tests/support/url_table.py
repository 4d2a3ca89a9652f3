"""Every URL, its methods and who may use them.

A line holds a URL's name, its methods, who may, and what it is about: the paths in the World that fill its arguments.
`@name` stands for a page and the API call of the same name, and `name@` for the API call alone.
"""

from dataclasses import dataclass
from functools import reduce

from django.urls import reverse

STAFF = {"instructor", "ta", "other ta"}
MEMBERS = STAFF | {"student", "classmate"}
SIGNED_IN = MEMBERS | {"administrator", "outsider", "dropped student", "dropped ta"}
WHO = {
    "anyone": SIGNED_IN | {"nobody"},
    "signed-in": SIGNED_IN,
    "members": MEMBERS,
    "staff": STAFF,
    "markers": {"instructor", "ta"},
    "teachers": {"administrator", "instructor", "outsider"},
    "editors": {"administrator", "instructor"},
    "owner": {"student", "dropped student"},
    "instructor": {"instructor"},
    "student": {"student"},
    "administrator": {"administrator"},
    "no-one": set(),
}

TABLE = """
live                          GET         anyone
ready                         GET         anyone
metrics                       GET         no-one
api_schema                    GET         anyone
api_docs                      GET         anyone
nestmark:help                 GET         signed-in
nestmark:help_page            GET         signed-in      'tas
@nestmark:queue               GET         administrator
nestmark:data                 GET,POST    administrator  student.user
nestmark:data_file            GET         administrator  student.user
nestmark:data@                GET         administrator  student.user
nestmark:erasure@             POST        administrator  student.user
@ui:job                       GET         instructor     job
ui:job_bar                    GET         signed-in      job

account_login                 GET,POST    anyone
account_logout                POST        signed-in
openid_connect_login          GET,POST    no-one         'university
openid_connect_callback       GET         no-one         'university
accounts:reset                GET,POST    anyone
accounts:welcome              GET,POST    anyone         welcome
accounts:profile              GET,POST    signed-in
accounts:change_password      GET,POST    signed-in
accounts:revoke_token         POST        owner          token
accounts:me@                  GET         signed-in
accounts:tokens@              GET,POST    signed-in
accounts:token@               DELETE      owner          token
accounts:accounts             GET         administrator
accounts:accounts@            GET,POST    administrator
accounts:add_instructor       GET,POST    administrator
accounts:account              GET,POST    administrator  student.user
accounts:account@             GET,PATCH   administrator  student.user
accounts:reset_link           POST        administrator  student.user
accounts:link@                POST        administrator  student.user

question_bank:banks           GET         teachers
question_bank:banks@          GET,POST    teachers
question_bank:new_bank        GET,POST    teachers
question_bank:search          GET         teachers
question_bank:items@          GET         teachers
@question_bank:schema         GET         signed-in
question_bank:previews@       POST        teachers
question_bank:surveys@        POST        teachers
@question_bank:trial          GET         instructor     trial
question_bank:bank            GET         editors        bank
question_bank:bank@           GET,PATCH,DELETE editors   bank
question_bank:settings        GET,POST    editors        bank
question_bank:editors@        GET,POST    editors        bank
question_bank:remove_editor   POST        editors        bank editor
question_bank:editor@         DELETE      editors        bank editor
question_bank:files           GET,POST    editors        bank
question_bank:files@          GET         editors        bank
question_bank:import@         POST        editors        bank
question_bank:file            GET,POST    editors        bank 'mistakes/own.yaml
question_bank:file@           GET,PUT,DELETE editors     bank 'mistakes/own.yaml
question_bank:new_file        GET,POST    editors        bank
question_bank:new_item        GET,POST    editors        bank
question_bank:new_item@       POST        editors        bank
question_bank:ready_made@     GET         editors        bank
@question_bank:export         GET         editors        bank
question_bank:item            GET,POST    editors        item
question_bank:item@           GET,PATCH   editors        item
question_bank:edit            GET,POST    editors        item
question_bank:copy            POST        editors        item
question_bank:copies@         POST        editors        item
question_bank:retire          POST        editors        item
question_bank:history         GET         editors        item
question_bank:versions@       GET,POST    editors        item
question_bank:version         GET,POST    editors        item '1
question_bank:version@        GET         editors        item '1
@question_bank:changes        GET         editors        item '2
question_bank:source          GET         editors        item '1
question_bank:restore         POST        editors        item '1

courses:list                  GET         signed-in
courses:courses@              GET         signed-in
courses:courses@              POST        teachers
courses:new                   GET,POST    teachers
courses:join                  GET,POST    signed-in      joining_code
courses:join@                 POST        signed-in
@courses:course               GET         members        course
courses:course@               PATCH       instructor     course
courses:settings              GET,POST    instructor     course
courses:copy                  GET,POST    instructor     course
courses:copy@                 POST        instructor     course
courses:add_section           POST        instructor     course
courses:sections@             GET         staff          course
courses:sections@             POST        instructor     course
courses:remove_section        POST        instructor     course section
courses:section@              DELETE      instructor     course section
@courses:people               GET         staff          course
courses:people@               POST        instructor     course
courses:add_person            GET,POST    instructor     course
courses:person                GET,POST    instructor     course student
courses:person@               GET         markers        course student
courses:person@               PATCH,DELETE instructor    course student
courses:drop                  POST        instructor     course student
@courses:restore              POST        instructor     course student
courses:invite_person         POST        instructor     course student
courses:roster                GET,POST    instructor     course
courses:roster@               POST        instructor     course
courses:roster_preview        GET,POST    instructor     course roster
courses:invite                GET,POST    instructor     course
courses:invitations@          POST        instructor     course
courses:links@                POST        instructor     course
courses:new_assignment        GET,POST    instructor     course
courses:new_assignment@       POST        instructor     course
courses:ready_made            POST        instructor     course
courses:assignments@          GET         signed-in
courses:assignment            GET         staff          homework
courses:assignment            GET         staff          draft
courses:assignment@           GET         members        homework
courses:assignment@           GET         staff          draft
courses:assignment@           PATCH,DELETE instructor    draft
courses:assignment_settings   GET,POST    instructor     homework
courses:publish               POST        instructor     draft
courses:unpublish             POST        instructor     exam
courses:publication@          POST,DELETE instructor     draft
courses:release               POST        instructor     exam
courses:release@              GET         staff          exam
courses:release@              POST        instructor     exam
courses:preview               POST        staff          draft
courses:preview@              POST,DELETE staff          draft
@courses:duplicate            POST        instructor     homework
courses:delete_assignment     POST        instructor     draft
courses:add_items             GET,POST    instructor     draft
courses:items@                GET         staff          draft
courses:items@                POST        instructor     draft
courses:item                  GET,POST    instructor     draft draft.items
courses:item@                 PATCH,DELETE instructor    draft draft.items
courses:update_item           POST        instructor     draft draft.items
courses:remove_item           POST        instructor     draft draft.items
courses:new_pool              GET,POST    instructor     draft
courses:pools@                GET         staff          draft
courses:pools@                POST        instructor     draft
courses:dissolve_pool         POST        instructor     draft pool
courses:pool@                 DELETE      instructor     draft pool
@courses:extensions           GET,POST    instructor     homework
courses:withdraw_extension    POST        instructor     homework homework.extensions
courses:extension@            DELETE      instructor     homework homework.extensions
@courses:excusals             GET,POST    instructor     exam
courses:withdraw_excusal      POST        instructor     exam exam.excusals
courses:excusal@              DELETE      instructor     exam exam.excusals

grading:home                  GET         signed-in
grading:progress@             GET         signed-in
grading:notices@              GET         signed-in
grading:notice@               DELETE      student        notice
grading:assignment            GET         members        homework
grading:assignment            GET         members        exam
grading:assignment            GET         staff          draft
grading:questions@            GET         members        homework
grading:questions@            GET         staff          draft
@grading:start                POST        members        exam
grading:question              GET,POST    student        sums
grading:question              GET         student        explain
grading:question              GET         student        code
grading:question              GET         student        widgets
grading:question@             GET         student        sums
grading:updates               GET         student        code
grading:draft                 POST        student        sums
grading:drafts@               GET,PUT     student        sums
@grading:reading              POST        student        sums
@grading:data                 GET         student        code
grading:linked_data           GET         anyone         data_token
grading:submissions@          GET,POST    student        sums
grading:submission@           GET         student        sums.submissions
grading:hints@                POST        student        sums
grading:solution@             POST        student        sums
grading:runs@                 POST        student        code
grading:run@                  GET         student        code.runs
@grading:second_look          GET,POST    student        explain 'why
@grading:practice             GET,POST    members        course
@grading:waiting              GET         staff          course
@grading:retry                POST        markers        code.submissions

@grading:gradebook            GET         staff          course
@grading:gradebook            GET         staff          course ?show=late
grading:export_grades         GET         staff          course
@grading:export_grades        POST        staff          course
@grading:grade_export         GET         instructor     course grade_export
@grading:grade_file           GET         instructor     course grade_export
@grading:student_grades       GET         markers        course student
@grading:regrades             GET         instructor     homework
grading:regrades@             POST        instructor     homework
grading:marking_terms@        GET         instructor     sums.assignment_item
grading:new_regrade           GET,POST    instructor     sums.assignment_item
grading:revise_regrade        GET,POST    instructor     sums.assignment_item proposal
@grading:regrade              GET         instructor     proposal
grading:regrade               GET         instructor     regrade
grading:regrade@              DELETE      instructor     proposal
grading:regrade_effects@      GET         instructor     proposal
@grading:apply_regrade        POST        instructor     proposal
@grading:undo_regrade         POST        instructor     regrade
grading:discard_regrade       POST        instructor     proposal

@grading:insight              GET,POST    staff          course
grading:insight_mistake       GET,POST    staff          course 'variance-ratio
grading:insight_mistake@      GET         staff          course 'variance-ratio
grading:insight_parts         GET,POST    staff          homework
grading:insight_parts@        GET         staff          homework
grading:insight_wrong_answers GET,POST    staff          homework
grading:insight_fairness      GET,POST    staff          homework
grading:insight_pattern       GET,POST    markers        homework pattern
grading:insight_pattern@      GET         markers        homework pattern

@grading:review               GET         staff          course
@grading:review               GET         staff          course ?show=all
grading:review_step           GET         staff          course
grading:review_next@          POST        staff          course
grading:review_names          POST        staff          course
grading:review_names@         GET,PUT     staff          course
grading:review_together       GET,POST    staff          course ?mistake=variance-ratio
grading:review_together@      POST        staff          course
grading:review_assignment     GET         staff          homework
grading:review_answer         GET,POST    markers        essay
grading:review_answer         GET         markers        sums.answers
grading:review_answer         GET         markers        code.answers
grading:review_answer@        GET         markers        essay
@grading:review_data          GET         markers        code.answers
grading:review_claim          POST        markers        essay
grading:review_claim@         POST,DELETE markers        essay
grading:review_marks@         POST        markers        essay
grading:review_withdrawal@    POST        markers        essay
grading:review_respond@       POST        markers        essay
@grading:rubric               GET,POST    staff          explain.assignment_item 'why
grading:rubric_line@          PATCH       staff          line

lms:login                     GET,POST    anyone
lms:launch                    GET,POST    anyone
lms:arrive                    GET,POST    anyone         'unknown
lms:choose                    POST        anyone
lms:keys                      GET         anyone
lms:canvas_configuration      GET         anyone
@lms:platforms                GET,POST    administrator
lms:tool@                     GET         administrator
@lms:rotate                   POST        administrator
lms:platform                  GET,POST    administrator  platform
lms:platform@                 GET,PATCH,DELETE administrator platform
lms:remove                    POST        administrator  platform
lms:course                    GET         staff          course
lms:code@                     GET         instructor     course
lms:links@                    GET         staff          course
lms:columns@                  GET         staff          course
lms:undelivered@              GET         staff          course
@lms:sync                     POST        instructor     course link
lms:unlink                    POST        instructor     course link
lms:link@                     DELETE      instructor     course link
lms:column                    POST        instructor     course column
lms:column@                   PUT         instructor     course column
@lms:matches                  GET,POST    instructor     course
lms:match                     POST        instructor     course match
lms:match@                    PUT         instructor     course match
@lms:resend                   POST        instructor     course
lms:export_item               GET         editors        item
@lms:export_item              POST        editors        item
@lms:export                   GET         instructor     export
@lms:export_file              GET         instructor     export
"""

# Other requests are sent with no body. These look at theirs before they look at who sent it, or need it to find a part.
BODIES = {"grading_api:submissions": {"answers": {"total": "1"}}, "grading:reading": {"part": "total"}}


@dataclass(frozen=True)
class Row:
    name: str
    method: str
    who: str
    about: tuple[str, ...]

    @property
    def allowed(self):
        return WHO[self.who]

    @property
    def is_api(self):
        return "_api:" in self.name

    @property
    def body(self):
        return BODIES.get(self.name) if self.method == "POST" else None

    def url(self, world):
        arguments = [_argument(world, path) for path in self.about if not path.startswith("?")]
        return reverse(self.name, args=arguments) + "".join(path for path in self.about if path.startswith("?"))


def _argument(world, path):
    """A path to many rows stands for the first of them, and a leading quote for the text itself."""
    if path.startswith("'"):
        return path[1:]
    found = reduce(getattr, path.split("."), world)
    found = found.order_by("pk").first() if hasattr(found, "order_by") else found
    return getattr(found, "pk", found)


def names_in(name):
    page = name.strip("@")
    call = page.replace(":", "_api:")
    return [page, call] if name.startswith("@") else [call] if name.endswith("@") else [page]


def _rows():
    for name, methods, who, *about in map(str.split, filter(None, TABLE.splitlines())):
        yield from (Row(each, method, who, tuple(about)) for each in names_in(name) for method in methods.split(","))


ROWS = list(_rows())
