"""The widgets and the editor in Chromium, under the site's content security policy."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.bank import make_version
from tests.support.bank_samples import EVERY_WIDGET, own_bank, sum_item
from tests.support.browser import assert_accessible, sign_in
from tests.support.courses import doubling, make_assignment, make_class

pytestmark = pytest.mark.django_db(transaction=True)
SLOW = 20_000


@pytest.fixture
def complaints(page):
    """The console's errors, which include each thing that the policy blocks."""
    found = []
    page.on("console", lambda message: message.type == "error" and found.append(message.text))
    page.on("pageerror", lambda error: found.append(str(error)))
    return found


def test_every_widget_is_answered_by_keyboard_alone(page, live_server, complaints):
    user, bank = own_bank()
    sign_in(page, live_server.url, user)
    page.goto(live_server.url + make_version(EVERY_WIDGET, bank).item.get_absolute_url())
    between, within = map(float, page.locator(".statement td:last-child").all_inner_texts())
    total, keys = between + within, page.keyboard

    def tab_to(target):
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}.")

    def part(name):
        return page.locator(f"[data-part={name}]")

    typed = {"total": str(total), "rho": "τ²/(τ²+σ²)", "model": "score ~ (1|school) + age"}
    for name, text in typed.items():
        tab_to(part(name).locator("input"))
        keys.insert_text(text)
    expect(part("rho").locator(".reading mfrac")).to_be_visible(timeout=SLOW)

    tab_to(part("V").locator("input").first)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    from_r = f"     [,1] [,2]\n[1,] {total} {between}\n[2,] {between} {total}"
    page.evaluate("text => navigator.clipboard.writeText(text)", from_r)
    keys.press("Control+V")
    expect(part("V").get_by_label("Row 2, column 2")).to_have_value(str(total), timeout=SLOW)

    tab_to(part("which").locator("input").first)
    keys.press("Space")
    while "".join(part("which").locator("label:has(:checked) math").text_content().split()) not in ("τ2", "𝜏2"):
        keys.press("ArrowDown")
    for option in part("random").locator("label", has_not_text="intercept").all():
        tab_to(option.locator("input"))
        keys.press("Space")

    expect(part("steps")).to_contain_text("Not answered yet")
    for words in ("total", "within", "between"):
        part("steps").locator("li", has_text=words).get_by_role("button", name="up").focus()
        keys.press("Enter")
        keys.press("Enter")

    for menu, words in zip(part("names").locator("select").all(), ["School", "Overall", "Pupil"], strict=True):
        tab_to(menu)
        keys.press(menu.locator("option", has_text=words).get_attribute("value"))
    tab_to(part("why").locator("textarea"))
    keys.insert_text("They share a school.")
    tab_to(page.locator("#check"))
    keys.press("Enter")

    expect(page.locator(".verdict strong")).to_have_text(["Correct"] * 8 + ["Kept for a person to mark"], timeout=SLOW)
    assert complaints == []
    assert_accessible(page)


def test_the_code_editor_is_no_keyboard_trap_and_keeps_its_field_up_to_date(page, live_server, complaints):
    user, bank = own_bank()
    sign_in(page, live_server.url, user)
    page.goto(f"{live_server.url}/banks/{bank.pk}/new-file/")
    page.get_by_role("button", name="Use a plain text box").focus()
    for key in ("Tab", "Tab", "Enter", "a", "Enter", "Tab", "b", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Save")).to_be_focused()
    expect(page.locator("textarea[name=text]")).to_have_value("a\n  b")
    assert complaints == []


def test_the_output_picker_needs_no_javascript(new_context, live_server):
    page, (user, bank) = new_context(java_script_enabled=False).new_page(), own_bank()
    sign_in(page, live_server.url, user)
    page.goto(live_server.url + make_version("icc-from-output", bank).item.get_absolute_url())
    expect(page.locator("pre.output:visible")).to_contain_text("REML criterion")
    page.get_by_label("statsmodels").check()
    expect(page.locator("pre.output:visible")).to_contain_text("Mixed Linear Model Regression Results")


@pytest.mark.needs("r")
def test_changing_language_never_loses_code_and_an_edit_lets_go_of_a_chosen_file(page, live_server, complaints):
    user, bank = own_bank()
    sign_in(page, live_server.url, user)
    page.goto(live_server.url + make_version("code-cluster-trial", bank).item.get_absolute_url())
    code, file = page.locator("textarea[name='answer.analyse']"), page.locator("[type=file]")
    page.get_by_label("R", exact=True).check()
    expect(code).to_have_value(re.compile("analyse <- function"))
    file.set_input_files({"name": "old.R", "mimeType": "text/plain", "buffer": b"old"})
    page.locator(".ace_content").click()
    page.keyboard.insert_text("# mine")
    page.get_by_label("Python", exact=True).check()
    expect(code).to_have_value(re.compile("# mine"))
    expect(file).to_have_value("")
    assert complaints == []


def test_an_item_is_written_previewed_published_and_answered(page, live_server, run_tasks, complaints):
    room = make_class(students=2)
    homework = make_assignment(room.course, doubling(), publish=False)
    sign_in(page, live_server.url, room.instructor.user)
    page.goto(f"{live_server.url}/banks/new/")
    page.get_by_label("Name").fill("Mine")
    page.get_by_role("button", name="Make the bank").click()
    page.get_by_role("link", name="New item").click()

    def write(source):
        page.locator(".ace_content").click()
        page.keyboard.press("Control+A")
        page.keyboard.insert_text(source)

    write(sum_item(key="sqr(a)"))
    expect(page.locator(".problems")).to_contain_text(re.compile(r"Line 11: .*sqrt"), timeout=SLOW)
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("11")
    write(sum_item())
    expect(page.locator(".statement")).to_contain_text("Start from", timeout=SLOW)
    page.get_by_role("button", name="Certify 50 variants").click()
    expect(page.get_by_text("Certifying 50 variants")).to_be_visible(timeout=SLOW)
    run_tasks()
    expect(page.locator(".report")).to_contain_text("50 variants certified", timeout=SLOW)
    assert_accessible(page)
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Saved as version 1")).to_be_visible(timeout=SLOW)

    page.goto(live_server.url + reverse("courses:add_items", args=[homework.pk]))
    page.get_by_role("checkbox", name="A sum").check()
    page.get_by_role("button", name="Add the ticked items").click()
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible(timeout=SLOW)
    run_tasks()

    sign_in(page, live_server.url, room.students[0].user)
    page.goto(live_server.url + reverse("grading:assignment", args=[homework.pk]))
    page.get_by_role("link", name="A sum").click()
    start = int(re.search(r"Start from (\d+)", page.locator(".statement").inner_text())[1])
    page.get_by_label("Add a hundred.").fill(str(start + 100))
    expect(page.locator(".reading")).to_contain_text(str(start + 100), timeout=SLOW)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Correct", exact=True).first).to_be_visible(timeout=SLOW)
    assert complaints == []
