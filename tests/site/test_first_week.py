"""A new site's first week, against `nestmark serve` with its own workers and a mail server."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.bank import bundled_source
from tests.support.bank_samples import EVERY_WIDGET
from tests.support.mail_server import MailServer
from tests.support.services import free_port
from tests.support.sites import Api, Site

PASSWORD = "shrink towards the mean"
PYTHON = """import statsmodels.formula.api as smf

def analyse(data):
    fit = smf.mixedlm("y ~ arm", data, groups=data["centre"]).fit(reml=True)
    between, arm = float(fit.cov_re.iloc[0, 0]), "arm[T.treated]"
    return {"icc": between / (between + fit.scale), "effect": fit.params[arm], "se": fit.bse[arm]}
"""
R_IGNORING_CLUSTERS = """analyse <- function(data) {
  arm <- coef(summary(lm(y ~ arm, data)))[2, ]
  list(icc = 0, effect = arm[[1]], se = arm[[2]])
}
"""
expect.set_options(timeout=60_000)


class Person:
    """Someone with a browser of their own."""

    def __init__(self, new_context, link):
        self.page = new_context().new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.choose_password(link, PASSWORD)

    def choose_password(self, link, password):
        self.page.goto(link)
        for box in self.page.locator("[type=password]").all():
            box.fill(password)
        self.press("Save and sign in")

    def follow(self, *names):
        for name in names:
            with self.page.expect_navigation():
                self.page.get_by_role("link", name=name).first.click()

    def press(self, name, /, **fields):
        for field, value in fields.items():
            self.page.locator(f"main [name={field}]").fill(value)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name).first.click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def submit(self, part, told):
        self.page.locator(f"#submit-{part}").click()
        expect(self.page.locator(f"#part-{part}")).to_contain_text(told)


@pytest.mark.needs("sandbox", "r")
def test_from_an_empty_site_to_a_mark_that_a_ta_has_changed(new_context, tmp_path):
    port = free_port()
    with (
        MailServer() as mail,
        Site(tmp_path, "serve", port, EMAIL_URL=mail.url, URL=f"http://127.0.0.1:{port}") as site,
    ):
        administrator = Person(new_context, site.wait_to_print(r"First sign-in: open (\S+)")[1])
        administrator.follow("Accounts", "Add an instructor")
        administrator.press("Add", name="Instructor 1", email="instructor@example.edu")
        instructor = Person(new_context, administrator.page.locator("#link").inner_text())
        load_a_bank(instructor)
        printed_link = gather_a_class(instructor)
        publish(instructor)

        student = Person(new_context, mail.take_link("student1@example.edu"))
        type_answers(student)
        write_code(student)

        ta = Person(new_context, printed_link)
        ta.follow("Courses", "Mixed models", "Review")
        ta.page.goto(f"{ta.page.url.partition('?')[0]}?part=which")
        ta.follow("Student 1")
        ta.sees("Which is the variance between schools?")
        ta.sees(re.compile("key", re.IGNORECASE))
        ta.page.locator("#start").fill("0.5")
        ta.page.locator("#comment").fill("That is the total, of which this is a part.")
        ta.page.locator("#reason").fill("Explained it well in class.")
        ta.press("Save")

        student.page.context.clear_cookies()
        student.page.goto(site.url)
        student.follow("Forgotten your password?")
        student.page.get_by_label("Username or email").fill("student1@example.edu")
        student.press("Mail me a link")
        student.choose_password(mail.take_link("student1@example.edu"), "borrow strength from the rest")
        student.follow("Homework 1: Reading scores in schools")
        expect(student.page.locator("#part-which")).to_contain_text("That is the total, of which this is a part.")
        expect(student.page.locator("#part-which")).to_contain_text("0.5 / 1")
        expect(student.page.locator("main")).not_to_contain_text("Explained it well")

        instructor.follow("Courses", "Mixed models", "Settings", "Copy")
        instructor.press("Copy the course", code="STAT201-NEXT", term="Next year", days="364")
        instructor.sees("Homework 1")
        instructor.sees("Draft")


def load_a_bank(instructor):
    instructor.follow("Banks", "New bank")
    instructor.page.locator("main [name=name]").fill("Schools")
    with instructor.page.expect_navigation():
        instructor.page.locator("main [name=name]").press("Enter")
    instructor.follow("Files")
    code_item = re.sub(r"(?m)^title: .*", "title: Analysing our trial", bundled_source("code-cluster-trial"))
    sources = {"every-widget.yaml": EVERY_WIDGET, "code-cluster-trial.yaml": code_item}
    files = [{"name": name, "mimeType": "text/yaml", "buffer": text.encode()} for name, text in sources.items()]
    instructor.page.locator("[type=file]").set_input_files(files)
    instructor.press("Load")
    instructor.sees("Reading scores in schools")


def gather_a_class(instructor):
    """The students are mailed their links. Gives the TA's, which is printed."""
    instructor.follow("Courses", "New course")
    instructor.page.get_by_label("Time zone").select_option("Europe/London")
    instructor.press("Make the course", code="STAT201", title="Mixed models")
    instructor.follow("Import a roster")
    instructor.press("Preview", text="Student 1 <student1@example.edu>\nStudent 2 <student2@example.edu>")
    instructor.press("Import")
    people = instructor.page.url
    instructor.follow("Invite them")
    instructor.press("Send by mail")
    expect(instructor.page.get_by_role("progressbar")).to_have_count(0)
    instructor.page.goto(people)
    instructor.follow("Add a person")
    instructor.page.get_by_label("Role").select_option("ta")
    instructor.press("Add", name="TA 1", email="ta@example.edu")
    instructor.follow("Invite them")
    instructor.press("Make a sheet of links")
    return instructor.page.locator(".slip", has_text="TA 1").locator("code").inner_text()


def publish(instructor):
    instructor.follow("Assignments", "New assignment")
    instructor.press("Choose items", title="Homework 1")
    search = instructor.page.url
    for title in ("Reading scores in schools", "Analysing our trial"):
        instructor.page.goto(search)
        instructor.press("Show", text=title)
        instructor.page.get_by_role("checkbox", name=title).check()
        instructor.press("Add the ticked items")
    instructor.press("Publish")
    expect(instructor.page.get_by_role("heading", level=1)).to_contain_text("Published")


def type_answers(student):
    page = student.page
    student.follow("Homework 1", "Reading scores in schools")
    expect(page.locator(".statement math[display=block]")).to_be_visible()
    between, within = (
        float(page.get_by_role("row", name=name).locator("td").last.inner_text()) for name in ("Between", "Within")
    )
    page.locator("#answer-total").fill("12 +")
    page.locator("#submit-total").click()
    expect(page.locator("#part-total .verdict")).to_be_visible()
    expect(page.locator("#answer-total")).to_have_value("12 +")
    expect(page.locator("#part-total")).to_contain_text("5 attempts left")
    page.locator("#answer-total").fill(f"{between + within:.1f}")
    student.submit("total", "Correct")
    page.locator("#answer-rho").fill("1 - sigma^2 / (sigma^2 + tau^2)")
    student.submit("rho", "Correct")
    for row, column in ((1, 1), (1, 2), (2, 1), (2, 2)):
        page.get_by_label(f"Row {row}, column {column}").fill(f"{between + within * (row == column):.1f}")
    student.submit("V", "Correct")
    page.locator("#part-which label", has_text="+").click()
    student.submit("which", "Not right")


def write_code(student):
    page = student.page
    student.follow("Homework 1", "Analysing our trial")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert set(Path(download.value.path()).read_text().splitlines()[0].split(",")) == {"y", "arm", "centre"}
    upload = {"name": "analysis.R", "mimeType": "text/plain", "buffer": R_IGNORING_CLUSTERS.encode()}
    page.locator("[type=file]").set_input_files(upload)
    student.submit("analyse", "Partly right")
    page.evaluate("window.neverReloaded = true")
    page.get_by_role("button", name="Use a plain text box").click()
    page.get_by_role("radio", name="Python").check()
    page.locator("#answer-analyse").fill(f"{PYTHON}\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\n")
    page.locator("#run-analyse").click()
    expect(page.locator(".run img")).to_be_visible()
    student.submit("analyse", "Correct")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.needs("sandbox")
def test_a_student_does_the_demos_homework_through_the_api(demo_site):
    student, classmate = (Api(demo_site.url, token) for token in demo_site.tokens["students"][2:4])
    assignment = student.get("assignments/")["results"][0]
    questions = student.get(f"assignments/{assignment['id']}/questions/")["results"]
    assert all({"id", "item", "text", "parts", "data_url"} <= question.keys() for question in questions)

    typed = next(question for question in questions if question["parts"][0]["kind"] == "number")
    path, part = f"questions/{typed['id']}/submissions/", typed["parts"][0]["id"]
    for text, outcome in (("3 +", "invalid"), ("-12345.678", "wrong")):
        reply = student.call("POST", path, [201], json={"answers": {part: text}}).json()
        assert (reply["status"], reply["score"], reply["parts"][0]["outcome"]) == ("marked", 0, outcome)

    code = next(question for question in questions if question["item"] == "code-cluster-trial")
    assert "centre" in student.call("GET", code["data_url"], [200]).text
    request = {"json": {"answers": {"analyse": PYTHON}, "language": "python"}, "headers": {"Idempotency-Key": "once"}}
    first, again = (student.call("POST", f"questions/{code['id']}/submissions/", [201], **request) for _ in range(2))
    assert first.json()["id"] == again.json()["id"]
    marked = student.marked(first.json()["id"])
    assert (marked["score"], marked["parts"][0]["outcome"], marked["parts"][0]["mistakes"]) == (1, "correct", [])
    classmate.call("GET", f"submissions/{marked['id']}/", [404])
