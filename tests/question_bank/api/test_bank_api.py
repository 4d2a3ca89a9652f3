from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from question_bank.format.folder import bundled_item
from tests.support.bank import make_version
from tests.support.bank_samples import sum_item, teacher


@pytest.fixture
def api(api_as):
    return api_as(teacher())


@pytest.fixture
def bank(api):
    return api.post("/api/v1/banks/", {"name": "Statistics"}).json()["id"]


def test_an_item_is_written_changed_compared_and_retired(api, bank):
    item = api.post(f"/api/v1/banks/{bank}/items/", {"source": sum_item()}).json()
    assert item["latest"]["parts"] == [{"id": "total", "kind": "number", "points": "1"}]
    versions = f"/api/v1/items/{item['id']}/versions/"
    assert api.post(versions, {"source": sum_item(most=5), "base": 1}).json()["number"] == 2
    assert api.post(versions, {"source": sum_item(most=6), "base": 1}).status_code == 409
    assert [version["number"] for version in api.get(versions).json()["results"]] == [2, 1]
    assert api.get(f"{versions}1/").json()["source"] == sum_item()
    (lines,) = api.get(f"{versions}2/changes/").json()["lines"]
    assert [line["text"] for line in lines if line["change"] == "added"] == ["  a: {from: 1, to: 5}"]
    assert len(api.get("/api/v1/items/", {"bank": bank, "skill": "B1", "kind": "number"}).json()["results"]) == 1
    api.patch(f"/api/v1/items/{item['id']}/", {"retired": True})
    assert api.get("/api/v1/items/").json()["results"] == []


def test_a_bank_is_imported_and_exported(api, bank):
    upload = {"files": [SimpleUploadedFile("sum.yaml", sum_item().encode())]}
    assert api.post(f"/api/v1/banks/{bank}/import/", upload, format="multipart").json()["added"] == ["items/sum.yaml"]
    path = f"/api/v1/banks/{bank}/files/assignments/one.yaml"
    digest = api.put(path, {"text": "{id: one, title: One, items: [sum]}"}).json()["digest"]
    assert api.get(f"/api/v1/banks/{bank}/assignments/").json()["results"][0]["items"][0]["slug"] == "sum"
    assert api.put(path, {"text": "{id: one, title: Two, items: [sum]}"}).status_code == 409
    assert api.delete(f"{path}?digest={digest}").status_code == 204
    with ZipFile(BytesIO(api.get(f"/api/v1/banks/{bank}/export/").content)) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {"items/sum.yaml": sum_item()}


def test_only_a_bank_without_items_is_deleted(api, bank):
    api.post(f"/api/v1/banks/{bank}/items/", {"source": sum_item()})
    empty = api.post("/api/v1/banks/", {"name": "Empty"}).json()["id"]
    assert [api.delete(f"/api/v1/banks/{each}/").status_code for each in (bank, empty)] == [400, 204]


def test_an_editor_gains_and_loses_the_bank(api, api_as, bank):
    assistant = User.objects.create_user("assistant")
    assert api_as(assistant).get(f"/api/v1/banks/{bank}/").status_code == 404
    api.post(f"/api/v1/banks/{bank}/editors/", {"person": "assistant"})
    assert api_as(assistant).patch(f"/api/v1/banks/{bank}/", {"name": "Ours"}).json()["name"] == "Ours"
    api.delete(f"/api/v1/banks/{bank}/editors/{assistant.pk}/")
    assert api_as(assistant).get(f"/api/v1/banks/{bank}/").status_code == 404


def test_a_draft_is_previewed_answered_and_certified(api, bank, run_tasks):
    draft = {"bank": bank, "source": sum_item()}
    start = int(api.post("/api/v1/item-previews/", draft).json()["staff"]["givens"]["a"])
    tried = api.post("/api/v1/item-previews/", draft | {"answers": {"total": str(start + 100)}}).json()
    assert tried["verdicts"]["total"]["outcome"] == "correct"
    assert f"Start from {start}." in tried["html"]
    assert api.post("/api/v1/item-previews/", draft | {"source": sum_item(key="b")}).json()["problems"][0]["line"] == 11
    trial = f"/api/v1/item-trials/{api.post('/api/v1/item-surveys/', draft | {'count': 7}).json()['id']}/"
    assert api.get(trial).status_code == 202
    run_tasks()
    assert api.get(trial).json()["report"]["certified"] == 7


@pytest.mark.needs("sandbox")
def test_previewed_code_is_marked_by_a_worker_and_never_by_the_web_process(api, run_tasks):
    solution = bundled_item("code-cluster-trial").part("analyse").solution.python
    sent = {"version": make_version("code-cluster-trial").pk, "answers": {"analyse": solution}}
    tried = api.post("/api/v1/item-previews/", sent).json()
    assert tried["verdicts"] == {}
    run_tasks()
    assert api.get(f"/api/v1/item-trials/{tried['job']}/").json()["verdicts"]["analyse"]["outcome"] == "correct"


def test_another_instructors_version_cannot_be_previewed(api, api_as, bank):
    version = api.post(f"/api/v1/banks/{bank}/items/", {"source": sum_item()}).json()["latest"]["id"]
    assert api_as(teacher("other")).post("/api/v1/item-previews/", {"version": version}).status_code == 404


def test_the_json_schema_describes_an_item(api):
    assert {"id", "title", "text", "parts"} == set(api.get("/api/v1/item-schema/").json()["required"])
