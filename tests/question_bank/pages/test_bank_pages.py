import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from question_bank.models import Bank
from question_bank.store import editing
from question_bank.store.variants import assign_variants
from tests.support.bank import make_version
from tests.support.bank_samples import own_bank, sum_item, teacher

pytestmark = pytest.mark.django_db

SLIP = "    mistakes: {took-away: a - 100}\nmistakes: {took-away: You took it away.}\n"


def url(name, *args):
    return reverse(f"question_bank:{name}", args=args)


@pytest.fixture
def item(client):
    user, bank = own_bank()
    client.force_login(user)
    return editing.add_item(user, bank, sum_item(extra=SLIP))


def start_in(response):
    return int(re.search(r"Start from (\d+)", response.text)[1])


def test_an_instructor_makes_a_bank_and_loads_item_files(client):
    client.force_login(teacher())
    client.post(url("new_bank"), {"name": "<b>Mine</b>"})
    bank = Bank.objects.get()
    files = [SimpleUploadedFile(f"{name}.yaml", sum_item(name).encode()) for name in ("one", "two")]
    page = client.post(url("files", bank.pk), {"files": files}, follow=True).text
    assert "2 added" in page
    assert "<b>" not in page
    bad = client.post(
        url("files", bank.pk), {"files": SimpleUploadedFile("bad.yaml", sum_item("bad", key="b").encode())}
    )
    assert "items/bad.yaml, line 11" in bad.text


def test_the_preview_works_without_javascript(client, item):
    page = url("item", item.pk)
    first = start_in(client.get(page))
    second = start_in(client.post(page, {"action": "next", "position": 0}))
    assert second != first
    assert start_in(client.post(page, {"action": "previous", "position": 1})) == first
    right = client.post(page, {"action": "check", "position": 1, "answer.total": second + 100})
    assert "<strong>Correct</strong>" in right.text
    wrong = client.post(page, {"action": "check", "position": 1, "answer.total": second - 100})
    assert re.search(r"<strong>Wrong</strong>\s*<code>took-away</code>", wrong.text)


def test_a_worker_makes_the_certification_report(client, item, run_tasks):
    waiting = client.post(url("edit", item.pk), {"action": "survey-50", "source": sum_item(most=20)})
    trial = re.search(r"/banks/trials/[\w-]+/", waiting.text)[0]
    run_tasks()
    report = client.get(trial).text
    assert "50 variants certified" in report
    assert "only 20 different variants" in report
    assert "101 to 120" in report
    client.force_login(teacher("other"))
    assert client.get(trial).status_code == 404


def test_a_save_that_was_overtaken_keeps_the_text_and_shows_the_other_editors_work(client, item):
    editing.save_item(User.objects.get(), item, sum_item(most=777), base=1)
    mine = {"action": "save", "source": sum_item(most=555)}
    refused = client.post(url("edit", item.pk), mine | {"base": 1})
    assert refused.status_code == 409
    assert all(text in refused.text for text in ("to: 777", "to: 555", 'name="base" value="2"'))
    client.post(url("edit", item.pk), mine | {"base": 2})
    assert "to: 555" in client.get(url("changes", item.pk, 3)).text


def test_an_item_with_a_problem_is_not_saved_and_its_text_is_kept(client, item):
    refused = client.post(url("edit", item.pk), {"action": "save", "base": 1, "source": sum_item(key="nothing + 1")})
    assert refused.status_code == 400
    assert 'data-line="11"' in refused.text
    assert "key: nothing + 1" in refused.text


def test_going_back_to_an_old_version_adds_a_new_one(client, item):
    editing.save_item(User.objects.get(), item, sum_item(most=7), base=1)
    client.post(url("restore", item.pk, 1), {"base": 2})
    assert client.get(url("source", item.pk, 3)).text == sum_item(extra=SLIP)


def test_a_bundled_item_is_copied_into_a_new_bank_by_one_button(client):
    client.force_login(teacher())
    bundled = make_version("icc-and-design-effect")
    assert client.get(url("edit", bundled.item_id)).status_code == 403
    assert client.post(url("copy", bundled.item_id), follow=True).status_code == 200
    copy = Bank.objects.get(bundled=False).items.get().current
    assert (copy.source, copy.catalogue) == (bundled.source, bundled.catalogue)


def test_the_author_is_told_when_students_had_to_share(client, item):
    assign_variants(editing.save_item(User.objects.get(), item, sum_item(most=2), base=1), "course:1", list("abcde"))
    assert "3 students got one that another had" in client.get(url("item", item.pk)).text


def test_an_author_cannot_put_script_in_a_page(client, item):
    hostile = "<script>alert(1)</script> [x](javascript:alert(1)) <img src=x onerror=alert(1)>"
    source = sum_item().replace("A sum", f"'{hostile}'").replace("Add a hundred.", f"'{hostile}'")
    editing.save_item(User.objects.get(), item, source, base=1, note=hostile)
    for page in (url("item", item.pk), url("edit", item.pk), url("changes", item.pk, 2), url("bank", item.bank_id)):
        assert not re.search(r'<script>|<img src=x|href="javascript', client.get(page).text)


def test_a_catalogue_is_written_and_removed_in_the_browser(client, item):
    entry = {"path": "mistakes/own.yaml", "text": "slip: {title: A slip, feedback: Look again.}\r\n"}
    client.post(url("new_file", item.bank_id), entry)
    page = url("file", item.bank_id, entry["path"])
    assert "Look again." in client.get(page).text
    assert "Someone else changed" in client.post(page, {"text": "", "base": "stale", "remove": ""}).text
    client.post(page, {"base": item.bank.files.get().blob_id, "remove": ""})
    assert not item.bank.files.exists()


def test_students_and_other_instructors_see_no_key(client, item):
    bundled = make_version(sum_item("bundled"))
    client.force_login(teacher("other"))
    assert [client.get(url("item", pk)).status_code for pk in (item.pk, bundled.item_id)] == [404, 200]
    client.force_login(User.objects.create_user("student"))
    assert [client.get(url("item", pk)).status_code for pk in (item.pk, bundled.item_id)] == [404, 404]
    assert client.get(url("export", bundled.item.bank_id)).status_code == 404


def test_a_banks_list_costs_the_same_queries_at_any_size(client, item, django_assert_max_num_queries):
    for number in range(20):
        make_version(sum_item(f"sum-{number}"), item.bank)
    with django_assert_max_num_queries(9):
        assert "21 items" in client.get(url("bank", item.bank_id)).text
