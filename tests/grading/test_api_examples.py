"""The examples in docs/api.md, run as they are printed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from accounts.tokens import issue_token
from grading.models import Answer

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("language", "program"), [("sh", "bash"), ("python", sys.executable)])
def test_the_example_submits_an_answer(language, program, live_server, student, set_work):
    set_work("icc-and-design-effect")
    code = re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]
    site = {"NESTMARK_SITE": live_server.url, "NESTMARK_TOKEN": issue_token(student.user, "docs"), "no_proxy": "*"}
    printed = subprocess.run([program, "-c", code], env=os.environ | site, capture_output=True, text=True, check=True)
    assert Answer.objects.get().marks.get().outcome in printed.stdout
