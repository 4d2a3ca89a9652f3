import pytest
from django.core.exceptions import PermissionDenied

from question_bank.authoring.bounded import run_bounded
from question_bank.authoring.preview import Draft, Survey, survey_item
from question_bank.store import banks, editing, trials
from question_bank.store.changes import Invalid
from question_bank.store.search import search_items
from question_bank.store.transfer import import_files
from question_bank.store.versions import changes_in, compare
from tests.support.bank import make_version
from tests.support.bank_samples import EVERY_WIDGET, own_bank, sum_item, teacher
from ui.errors import Refusal

pytestmark = pytest.mark.django_db


def test_saving_adds_a_version_and_the_diff_shows_the_changed_line():
    user, bank = own_bank()
    item = editing.add_item(user, bank, sum_item(key="a + 10"))
    second = editing.save_item(user, item, sum_item(), base=1)
    assert [version.source for version in item.versions.order_by("number")] == [sum_item(key="a + 10"), sum_item()]
    changed = [(line.change, line.text.strip()) for line in changes_in(second).lines[0] if line.change != "same"]
    assert changed == [("removed", "key: a + 10"), ("added", "key: a + 100")]


def test_saving_the_same_text_adds_no_version():
    user, bank = own_bank()
    item = editing.add_item(user, bank, sum_item())
    assert editing.save_item(user, item, sum_item().replace("\n", "\r\n"), base=1).number == 1


def test_a_change_far_down_a_long_file_is_in_the_diff():
    before = "\n".join(map(str, range(5000)))
    added = [line.text for group in compare(before, before + "\nnew") for line in group if line.change == "added"]
    assert added[-1] == "new"


def test_two_editors_never_silently_overwrite_each_other():
    first, bank = own_bank()
    second = banks.add_editor(first, bank, teacher("second").email.upper())
    item = editing.add_item(first, bank, sum_item())
    editing.save_item(second, item, sum_item(most=50), base=1)
    with pytest.raises(editing.Overtaken, match="Second saved version 2"):
        editing.save_item(first, item, sum_item(most=60), base=1)
    assert item.versions.count() == 2


def test_a_misspelt_name_gives_its_line_and_the_nearest_name():
    user, bank = own_bank()
    with pytest.raises(Invalid, match=r"line 11: .*apples"):
        editing.add_item(
            user, bank, sum_item(key="aples + 1").replace("  a:", "  apples:").replace(" a }", " apples }")
        )
    assert not bank.items.exists()


def test_two_items_of_a_bank_cannot_share_an_id():
    user, bank = own_bank()
    editing.add_item(user, bank, sum_item())
    other = editing.add_item(user, bank, sum_item("other"))
    with pytest.raises(Refusal, match="has the id “sum”"):
        editing.save_item(user, other, sum_item(), base=1)


def test_only_editors_change_a_bank_and_nobody_changes_the_bundled_one():
    user, bank = own_bank()
    with pytest.raises(PermissionDenied):
        editing.add_item(teacher("outsider"), bank, sum_item())
    user.is_superuser = True
    with pytest.raises(PermissionDenied, match="read-only"):
        editing.save_item(user, make_version(sum_item()).item, sum_item(most=5), base=1)


def test_a_bank_keeps_its_last_editor():
    user, bank = own_bank()
    with pytest.raises(Refusal, match="needs an editor"):
        banks.remove_editor(user, bank, user.pk)


def test_a_copy_takes_the_catalogue_entries_that_it_needs_and_an_id_of_its_own():
    user, bank = own_bank()
    item = sum_item(extra="    mistakes: {took-away: a - 100}")
    import_files(user, bank, {"sum.yaml": item.encode(), "mistakes.yaml": b"took-away: {title: T, feedback: Add it.}"})
    target = own_bank(user, "Another")[1]
    copies = [editing.copy_item(user, bank.items.get(), target) for _ in range(2)]
    assert [copy.slug for copy in copies] == ["sum", "sum-2"]
    assert copies[1].current.catalogue == {"took-away": {"title": "T", "feedback": "Add it."}}


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"skill": "B1"}, {"sum", "every-widget"}),
        ({"skill": "f"}, {"every-widget"}),
        ({"skill": "B10"}, set()),
        ({"kind": "matrix"}, {"every-widget"}),
        ({"text": "HUNDRED start"}, {"sum"}),
        ({"text": "%"}, set()),
    ],
)
def test_items_are_found_by_skill_kind_and_text_in_ones_own_banks(filters, found):
    user, bank = own_bank()
    make_version(sum_item(), bank)
    make_version(EVERY_WIDGET, bank)
    make_version(sum_item("private"), own_bank(teacher("other"))[1])
    assert {item.slug for item in search_items(user, **filters)} == found


def test_work_past_the_bound_is_stopped_and_the_next_preview_is_served():
    endless = Survey(draft=Draft(source=sum_item()), count=10**9)
    with pytest.raises(Refusal, match=r"more than 0\.5 s"):
        run_bounded(survey_item, endless, seconds=0.5)
    assert trials.show_variant(trials.Try(draft=endless.draft)).staff.student.title == "A sum"
