"""From a posted question form to the text of each part's answer."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from question_bank.display.question import view_of
from question_bank.display.widgets import Code, widget_for
from question_bank.presenting import StudentView
from question_bank.store.loading import LoadedQuestion
from sandbox.languages import Language
from sandbox.uploads import UPLOAD_LIMIT, UploadError, read_upload


@dataclass
class Posted:
    """`answers` leaves blank parts out. A part in `problems` is not to be submitted; what was typed in it is kept."""

    answers: dict[str, str] = field(default_factory=dict)
    language: Language = "python"
    problems: dict[str, str] = field(default_factory=dict)


def read_answers(loaded: LoadedQuestion, post: QueryDict, files: MultiValueDict[str, Any], prefix: str = "") -> Posted:
    return read_form(view_of(loaded), post, files, prefix)


def read_form(view: StudentView, post: QueryDict, files: MultiValueDict[str, Any], prefix: str = "") -> Posted:
    fields, posted = dict(post.lists()), Posted()
    has_code = False
    for part in view.parts:
        widget = widget_for(part, prefix)
        text = widget.read(fields)
        if isinstance(widget, Code):
            language = widget.language_in(fields)
            if file := files.get(f"{widget.name}.file"):
                try:
                    upload = read_upload(file.name, file.read(UPLOAD_LIMIT + 1))
                    text, language = upload.source, upload.language
                except UploadError as error:
                    posted.problems[part.id] = str(error)
            if not has_code:
                posted.language, has_code = language, bool(text.strip())
            elif text.strip() and language != posted.language:
                posted.problems[part.id] = "Code that is sent together must be in one language."
        if text.strip():
            posted.answers[part.id] = text
    return posted
