"""An installed Nestmark, away from the checkout. Its dependencies are borrowed from the tests' environment."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

from question_bank.format.folder import bundled_item
from tests.support.sites import Api, Site

CHECKOUT = Path(__file__).parents[2]


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *offline], check=True)


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def repository(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.needs("sandbox")
@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_nestmark_runs_the_demo_and_hides_its_solutions(tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    [packages] = home.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip("--python", home / "bin/python", "install", source(tmp_path))
    [solutions] = packages.glob("question_bank/bundled/items/**/code-cluster-trial.yaml")
    assert (packages / "docs/students.md").exists()
    [part] = bundled_item("code-cluster-trial").parts

    with Site(tmp_path, program=[home / "bin/nestmark"]) as site:
        assert "Sign in" in requests.get(site.url).text
        assert requests.get(f"{site.url}/static/ui/frame.css").ok
        student = Api(site.url, site.tokens["students"][0])
        questions = student.get(f"assignments/{student.get('assignments/')['results'][0]['id']}/questions/")["results"]
        [question] = [question for question in questions if question["item"] == "code-cluster-trial"]

        def mark(code):
            sent = student.post(f"questions/{question['id']}/submissions/", {"answers": {part.id: code}})
            return student.marked(sent["id"])

        peeking = mark(f"def analyse(data):\n    return open({str(solutions)!r}).read()")
        assert "PermissionError" in peeking["parts"][0]["message"]
        assert mark(part.solution.python)["score"] == 1
