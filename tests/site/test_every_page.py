"""Every page of the URL table, in Chromium."""

import pytest

from tests.support.browser import assert_accessible, sign_in
from tests.support.url_table import ROWS
from tests.support.world import World

PHONE = {"width": 360, "height": 740}
READERS = {"anyone": "nobody", "signed-in": "student", "members": "student", "student": "student"}
READERS |= {"administrator": "administrator"}


def whole_pages(world, page, site_url):
    """Opens each in turn, as the kind of person it is made for."""
    for row in ROWS:
        if row.method == "GET" and not row.is_api and row.allowed:
            page.context.clear_cookies()
            if user := world.users[READERS.get(row.who, "instructor")]:
                sign_in(page, site_url, user)
            url = site_url + row.url(world)
            reply = page.request.get(url)
            if "html" in reply.headers.get("content-type", "") and "<html" in reply.text():
                page.goto(url)
                yield row


@pytest.mark.django_db(transaction=True)
def test_every_page_is_accessible_keeps_to_its_policy_and_fits_a_phone(page, live_server, run_tasks):
    faults, seen = [], 0
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on(
        "console", lambda said: "Content Security Policy" in said.text and faults.append(f"{page.url}: {said.text}")
    )
    page.set_viewport_size(PHONE)
    for row in whole_pages(World(run_tasks), page, live_server.url):
        seen += 1
        page.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
        if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
            faults.append(f"{row.name} is {width} wide")
        try:
            assert_accessible(page)
        except AssertionError as violation:
            faults.append(str(violation))
    page.goto("about:blank")
    assert not faults, "\n".join(faults)
    assert seen > 80
