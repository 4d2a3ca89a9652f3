import signal
import stat
import subprocess
from pathlib import Path

import requests

from tests.support.services import all_gone, wait_for
from tests.support.sites import NESTMARK, Api, Site, clean_environment


def refusal(*arguments):
    done = subprocess.run([*NESTMARK, *map(str, arguments)], env=clean_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_real_site_starts_empty_and_closed_and_ctrl_c_stops_all_of_it(tmp_path):
    with Site(tmp_path, "serve") as site:
        link = site.wait_to_print(r"First sign-in: open (\S+)")[1]
        browser = requests.Session()
        assert "/sign-in/" in browser.get(site.url).url
        browser.get(link)
        chosen = dict.fromkeys(["new_password1", "new_password2"], "shrink towards the mean")
        browser.post(link, chosen | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert [user["username"] for user in browser.get(f"{site.url}/api/v1/accounts/").json()["results"]] == ["admin"]
        assert browser.get(f"{site.url}/api/v1/courses/").json()["results"] == []
        assert "URLconf" not in browser.get(f"{site.url}/nothing/").text
        assert requests.get(f"{site.url}/health/ready/").json() == {"database": True, "broker": True}
        assert "already running" in refusal("serve", "--data-dir", site.data, "--port", 0)
        assert "is in use" in refusal("serve", "--data-dir", tmp_path / "other", "--port", site.url.rpartition(":")[2])
        processes = site.descendants()
    assert site.process.returncode == 0
    wait_for(lambda: all_gone(processes), 10, "every process to end")
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [site.data, *Path(site.data).iterdir()])
    assert "holds a real site" in refusal("demo", "--data-dir", site.data, "--port", 0)


def test_the_demo_keeps_its_work_and_tokens_after_a_crash(tmp_path):
    site = Site(tmp_path).start()
    try:
        tokens = site.tokens
        student = Api(site.url, tokens["students"][0])
        questions = f"assignments/{student.get('assignments/')['results'][0]['id']}/questions/"
        question = student.get(questions)["results"][1]
        submission = student.post(f"questions/{question['id']}/submissions/", {"answers": {"icc": "0.01"}})
        processes = site.descendants()
    finally:
        site.stop(signal.SIGKILL)
    with Site(tmp_path, port=site.url.rpartition(":")[2]) as again:
        # A sandbox server that was still loading notices the crash once it has loaded.
        wait_for(lambda: all_gone(processes), what="the crashed site's processes to end")
        assert again.tokens == tokens
        student = Api(again.url, tokens["students"][0])
        assert student.get(questions)["results"][1]["text"] == question["text"]
        assert student.marked(submission["id"])["parts"][0]["outcome"] == "wrong"
