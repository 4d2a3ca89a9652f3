"""A Canvas QTI 1.2 package.

Where a variant is one question, there is one quiz, whose group draws a variant. Groups draw independently, so where
it is several, which share their numbers and data, each variant is a quiz.
"""

import hashlib
import io
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from expressions.numbers import Rational
from lms.exports.canvas_items import Question, metadata, questions_of
from lms.exports.markup import document, element
from lms.exports.values import FILES, Choice, Grid, Number, Sheet, Written, decimal

FOLDER = "nestmark"
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_RESOURCE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write(title: str, sheets: Sequence[Sheet]) -> bytes:
    # Canvas overwrites what it has imported under the same identifier, so another export must have others.
    stem = "n" + hashlib.sha256("".join(sheet.model_dump_json() for sheet in sheets).encode()).hexdigest()[:20]
    points = sum((task.points for task in sheets[0].tasks), Rational())
    if all(map(_is_one_question, sheets)):
        quizzes = {stem: (title, [_group(stem, title, sheets, points)])}
    else:
        quizzes = {
            (ident := f"{stem}v{sheet.number}"): (f"{title}, variant {sheet.number}", _items(ident, sheet))
            for sheet in sheets
        }
    contents: dict[str, bytes | str] = {}
    resources = []
    for ident, (name, items) in quizzes.items():
        questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
        section = element("section", *items, ident="root_section")
        quiz = element("assessment", metadata(cc_maxattempts="1"), section, ident=ident, title=name)
        contents[questions] = document(element("questestinterop", quiz, xmlns=QTI))
        contents[settings] = document(_settings(ident, name, points))
        needs = element("dependency", identifierref=f"{ident}s")
        resources += [
            element("resource", element("file", href=questions), needs, identifier=ident, type="imsqti_xmlv1p2"),
            _resource(f"{ident}s", SETTINGS_RESOURCE, settings),
        ]
    files = {f"{FOLDER}/{name}": text for sheet in sheets for name, text in sheet.files.items()}
    resources += [_resource(f"{stem}f{at}", "webcontent", path) for at, path in enumerate(files)]
    about = element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3"))
    manifest = element(
        "manifest",
        about,
        element("organizations"),
        element("resources", *resources),
        identifier=f"{stem}m",
        xmlns=PACKAGE,
    )
    package = io.BytesIO()
    with ZipFile(package, "w", ZIP_DEFLATED) as archive:
        for path, content in {"imsmanifest.xml": document(manifest), **contents, **files}.items():
            archive.writestr(path, content)
    return package.getvalue()


def losses(sheet: Sheet) -> Iterator[str]:
    if not _is_one_question(sheet):
        yield "Canvas cannot draw several questions together, so each variant is a quiz. Assign each to some students."
    if sheet.files:
        yield f"Plots and data become course files, in the folder “{FOLDER}”. Make it available only by link."
    if sheet.solution or any(isinstance(task.response, Written) for task in sheet.tasks):
        yield "Solutions and marking notes are feedback, which students see on submitting unless you hide the results."
    for task in sheet.tasks:
        response, part = task.response, f"Part “{task.id}”:"
        if task.hints:
            yield f"{part} its hints are left out."
        if isinstance(response, Grid):
            yield f"{part} each cell is a question of its own."
        if isinstance(response, Number) and any(band.credit < 1 for band in response.bands):
            yield f"{part} mistakes are not recognised. Any wrong answer is shown the feedback for all of them."
        if isinstance(response, Choice) and response.several:
            yield f"{part} Canvas has its own rule for what a wrong tick costs."
        answers = response.bands if isinstance(response, Number) else getattr(response, "options", ())
        if any(0 < answer.credit < 1 for answer in answers):
            yield f"{part} mistakes earn no partial credit."


def _is_one_question(sheet: Sheet) -> bool:
    return len(sheet.tasks) == 1 and not isinstance(sheet.tasks[0].response, Grid)


def _statement(sheet: Sheet) -> str:
    return sheet.statement.replace(f'"{FILES}/', f'"%24IMS-CC-FILEBASE%24/{FOLDER}/')


def _questions(sheet: Sheet) -> list[tuple[str, Question]]:
    titled = []
    for task in sheet.tasks:
        titled += [(task.label or "Question", question) for question in questions_of(task)]
        last = titled[-1][1].feedback
        last["general_fb"] = last.get("general_fb", "") + task.mistakes + sheet.solution * (task is sheet.tasks[-1])
    return titled


def _items(ident: str, sheet: Sheet) -> list[Element]:
    titled = [("Read this first", Question("text_only_question", _statement(sheet))), *_questions(sheet)]
    return [question.item(f"{ident}q{at}", title) for at, (title, question) in enumerate(titled)]


def _group(ident: str, title: str, sheets: Sequence[Sheet], points: Rational) -> Element:
    each = element("selection_extension", element("points_per_item", decimal(points)))
    one = element("selection_ordering", element("selection", element("selection_number", "1"), each))
    group = element("section", one, ident=f"{ident}g", title=title)
    for sheet in sheets:
        [(_, question)] = _questions(sheet)
        question.html = _statement(sheet) + question.html
        group.append(question.item(f"{ident}v{sheet.number}", f"Variant {sheet.number}"))
    return group


def _settings(ident: str, title: str, points: Rational) -> Element:
    settings = {
        "title": title,
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "quiz_type": "assignment",
        "points_possible": decimal(points),
        "show_correct_answers": "false",
        "allowed_attempts": "1",
        "available": "false",
    }
    return element(
        "quiz", *(element(name, value) for name, value in settings.items()), identifier=ident, xmlns=SETTINGS
    )


def _resource(ident: str, kind: str, path: str) -> Element:
    return element("resource", element("file", href=path), identifier=ident, type=kind, href=path)
