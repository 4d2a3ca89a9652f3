import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import call_command

from question_bank.models import Bank, ItemVersion
from question_bank.store import bundled
from question_bank.store.archives import pack, read_folder
from question_bank.store.banks import file_digests, ready_made_assignments
from question_bank.store.loading import load_item
from question_bank.store.transfer import export_archive, export_files, import_files, save_file
from tests.support.bank_samples import own_bank, sum_item
from ui.errors import Conflict, Refusal, TooLarge

pytestmark = pytest.mark.django_db

SAMPLED = sum_item("sampled", extra="data:\n  wards: {csv: wards.csv, group: ward, count: 2}\n")
FILES = {
    "README.md": b"Notes.\n",
    "assignments/week-1.yaml": b"id: week-1\ntitle: Week 1\nitems: [sum, sampled]\n",
    "data/wards.csv": b"ward,y\na,1\na,2\nb,3\nb,5\nc,8\nc,9\n",
    "items/sampled.yaml": SAMPLED.encode(),
    "items/unit 1/named otherwise.yml": ("# τ², kept\n" + sum_item(extra="    mistakes: {took-away: a - 100}\n"))
    .replace("\n", "\r\n")
    .encode(),
    "mistakes/own.yaml": b"took-away:\n  title: Took away  # a comment\n  feedback: Add it.\n",
}


@pytest.fixture
def loaded():
    user, bank = own_bank()
    import_files(user, bank, FILES)
    return user, bank


def test_a_bank_goes_out_and_in_again_byte_for_byte(loaded):
    user, bank = loaded
    archive, name = export_archive(bank)
    other = own_bank(user, "Another")[1]
    import_files(user, other, {name: archive})
    assert export_files(other) == FILES
    assert [[item.slug for item in ready.items] for ready in ready_made_assignments(other)] == [["sum", "sampled"]]


def test_loading_the_same_files_again_changes_nothing(loaded):
    assert sorted(import_files(*loaded, FILES).unchanged) == sorted(FILES)
    assert ItemVersion.objects.count() == 2


def test_a_folder_zipped_on_a_mac_loads_and_what_is_left_out_is_named():
    user, bank = own_bank()
    zipped = {f"My bank/{path}": content for path, content in FILES.items() if path != "README.md"}
    archive = pack(zipped | {"__MACOSX/My bank/items/._sampled.yaml": b"\0", "My bank/logo.png": b"\0"})
    assert import_files(user, bank, {"bank.zip": archive}).skipped == ["My bank/logo.png"]
    assert export_files(bank).keys() == FILES.keys() - {"README.md"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_item_reads_the_same_however_its_editor_saved_it(encoding):
    user, bank = own_bank()
    import_files(user, bank, {"sum.yaml": sum_item().replace("A sum", "Café sums").encode(encoding)})
    assert bank.items.get().current.title == "Café sums"


def test_an_extension_in_capitals_is_read_as_any_other():
    user, bank = own_bank()
    import_files(user, bank, {"sampled.YAML": SAMPLED.encode(), "wards.CSV": FILES["data/wards.csv"]})
    assert list(export_files(bank)) == ["data/wards.csv", "items/sampled.yaml"]


def test_an_import_replaces_an_edited_item_only_when_asked(loaded):
    user, bank = loaded
    changed = {"sum.yaml": sum_item(most=5).encode(), "new.yaml": sum_item("new").encode()}
    with pytest.raises(Conflict, match=r"items/sum\.yaml"):
        import_files(user, bank, changed)
    assert bank.items.count() == 2
    assert import_files(user, bank, changed, replace=True).changed == ["items/sum.yaml"]
    assert bank.items.get(slug="sum").current.number == 2


def test_one_bad_file_loads_nothing_and_is_named_with_its_line():
    user, bank = own_bank()
    with pytest.raises(Refusal, match=r"items/bad\.yaml, line 11"):
        import_files(user, bank, FILES | {"bad.yaml": sum_item("bad", key="b").encode()})
    assert export_files(bank) == {}


def test_a_version_keeps_the_catalogue_and_data_that_it_was_saved_with(loaded):
    user, bank = loaded
    before = {item.slug: item.current.pk for item in bank.items.all()}
    for path, text in {
        "mistakes/own.yaml": "took-away: {title: New, feedback: x}",
        "data/wards.csv": "ward,y\nz,0\n",
    }.items():
        save_file(user, bank, path, text, base=file_digests(bank)[path])
    after = {item.slug: item.current.pk for item in bank.items.all()}
    assert load_item(before["sum"]).resources.mistakes["took-away"].title == "Took away"
    assert load_item(after["sum"]).resources.mistakes["took-away"].title == "New"
    assert load_item(before["sampled"]).resources.files["wards.csv"].encode() == FILES["data/wards.csv"]
    assert ItemVersion.objects.count() == 4


def test_a_file_that_an_item_needs_stays_and_a_stale_edit_is_refused(loaded):
    user, bank = loaded
    with pytest.raises(Refusal, match=r"sampled.*wards\.csv"):
        save_file(user, bank, "data/wards.csv", None, base=file_digests(bank)["data/wards.csv"])
    with pytest.raises(Conflict):
        save_file(user, bank, "README.md", "Mine.", base="")
    assert export_files(bank) == FILES


def test_an_archive_cannot_place_a_file_outside_the_bank():
    user, bank = own_bank()
    import_files(user, bank, {"a.zip": pack({"items/../../../sum.yaml": sum_item().encode(), "/etc/a.md": b"x"})})
    assert list(export_files(bank)) == ["etc/a.md", "items/sum.yaml"]


def test_an_archive_too_large_unpacked_or_damaged_is_refused():
    user, bank = own_bank()
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr("data/a.csv", b"0" * 21 * 2**20)
    with pytest.raises(TooLarge, match="20 MB"):
        import_files(user, bank, {"a.zip": buffer.getvalue()})
    with pytest.raises(Refusal, match="cannot be opened"):
        import_files(user, bank, {"a.zip": pack(FILES)[:200]})


def test_the_commands_carry_a_bank_through_a_folder(loaded, tmp_path, capsys):
    call_command("export_bank", "Statistics", tmp_path)
    assert read_folder(tmp_path) == FILES
    call_command("import_bank", "Another", tmp_path, "--new", "instructor", "--json")
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["added"]
    assert export_files(Bank.objects.get(name="Another")) == FILES
    (tmp_path / "README.md").write_text("Edited here.")
    with pytest.raises(SystemExit):
        call_command("export_bank", "Statistics", tmp_path)
    assert (tmp_path / "README.md").read_text() == "Edited here."


def test_an_upgrade_adds_versions_to_the_bundled_bank_and_retires_what_it_drops(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "BUNDLED", tmp_path)
    (items := tmp_path / "items").mkdir()
    for name in ("kept", "changed", "dropped"):
        (items / f"{name}.yaml").write_text(sum_item(name))
    bundled.sync_bundled_bank()
    (items / "changed.yaml").write_text(sum_item("changed", most=5))
    (items / "dropped.yaml").unlink()
    bundled.sync_bundled_bank()
    state = set(bundled.sync_bundled_bank().items.values_list("slug", "latest__number", "retired"))
    assert state == {("kept", 1, False), ("changed", 2, False), ("dropped", 1, True)}
