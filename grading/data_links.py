"""Links that let Python or R fetch one question's data with no sign-in, and the code that uses them."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from django.core import signing
from django.http import Http404, HttpRequest
from django.urls import reverse

from accounts.links import absolute
from grading.models import Question
from grading.permissions import own_question
from grading.work import Work

LASTS = timedelta(days=30)
SALT = "grading.data"


@dataclass(frozen=True)
class Snippets:
    python: str
    r: str


def snippets_for(work: Work, request: HttpRequest) -> Snippets | None:
    names = work.loaded.variant.downloads
    if not names:
        return None
    token = signing.dumps(work.question.pk, salt=SALT)
    link = absolute(reverse("grading:linked_data", args=[token]), request)
    urls = {"data" if len(names) == 1 else name: f"{link}?{urlencode({'name': name})}" for name in names}
    return Snippets(
        python="import pandas as pd\n\n" + "\n".join(f'{name} = pd.read_csv("{url}")' for name, url in urls.items()),
        r="\n".join(f'{name} <- read.csv("{url}", stringsAsFactors = TRUE)' for name, url in urls.items()),
    )


def linked_question(token: str) -> Question:
    """The link has the rights of its student, as they are now."""
    try:
        question_id = signing.loads(token, salt=SALT, max_age=LASTS)
    except signing.BadSignature:
        raise Http404("This link has expired. Copy a new one from the question's page.") from None
    question = Question.objects.select_related("enrolment__user").filter(pk=question_id).first()
    if question is None or not question.enrolment.user.is_active:
        raise Http404
    return own_question(question.enrolment.user, question_id)
