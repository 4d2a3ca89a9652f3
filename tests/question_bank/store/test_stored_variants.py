import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from question_bank.judging import judge
from question_bank.models import Deck, KeyRevision, StoredVariant
from question_bank.store.loading import load_question
from question_bank.store.variants import add_key_revision, assign_variants, most_shared
from tests.support.bank import make_version
from tests.support.bank_samples import sum_item
from ui.errors import Refusal

pytestmark = pytest.mark.django_db


def students(count, start=0):
    return [f"student {n}" for n in range(start, start + count)]


def givens(assigned):
    return [load_question(each.revision_id).variant.givens["a"] for each in assigned.values()]


def outcome(revision_id, answer):
    question = load_question(revision_id)
    return judge(question.item, question.variant, question.keys, {"total": str(answer)})["total"].outcome


def test_no_two_students_in_a_course_share_a_variant_while_any_is_unused():
    version = make_version(sum_item(most=70))
    assigned = assign_variants(version, "course:1", students(60)) | assign_variants(
        version, "course:1", students(10, 60)
    )
    assert sorted(givens(assigned)) == list(range(1, 71))
    assert most_shared(version.item) == 0


def test_givens_that_a_requirement_rules_out_never_make_students_share():
    version = make_version(sum_item(most=60, extra="require: [a % 5 == 0]"))
    assigned = {}
    for student in students(12):
        assigned |= assign_variants(version, "course:1", [student])
    assert sorted(givens(assigned)) == list(range(5, 61, 5))


def test_an_item_with_too_few_variants_is_shared_evenly_and_its_author_is_told():
    version = make_version(sum_item(most=4))
    uses = Counter(givens(assign_variants(version, "course:1", students(40))))
    assert set(uses) == {1, 2, 3, 4}
    assert max(uses.values()) - min(uses.values()) <= 2
    assert most_shared(version.item) == 36


def test_asking_again_gives_each_student_the_variant_that_they_have():
    version = make_version(sum_item())
    first = assign_variants(version, "course:1", students(5))
    again = assign_variants(version, "course:1", students(6))
    assert {student: again[student] for student in first} == first
    assert StoredVariant.objects.count() == KeyRevision.objects.count() == 6


def test_variants_depend_on_the_server_secret_and_the_course(settings):
    version = make_version(sum_item())
    first = givens(assign_variants(version, "course:1", students(5)))
    assert givens(assign_variants(version, "course:2", students(5))) != first

    def start_again():
        StoredVariant.objects.all().delete()
        Deck.objects.all().delete()
        return givens(assign_variants(version, "course:1", students(5)))

    assert start_again() == first
    settings.VARIANT_SECRET = "another"
    assert start_again() != first


def test_practice_never_gives_a_graded_variant():
    version = make_version(sum_item(most=3))
    graded = assign_variants(version, "course:1", students(2))
    avoid = dict.fromkeys("12345", frozenset(each.fingerprint for each in graded.values()))
    practice = assign_variants(version, "practice:1", list("12345"), avoid=avoid)
    assert set(givens(practice)) == {1, 2, 3} - set(givens(graded))


def test_practice_is_refused_when_every_variant_is_graded():
    version = make_version(sum_item(most=2))
    graded = {each.fingerprint for each in assign_variants(version, "course:1", students(2)).values()}
    with pytest.raises(Refusal, match="no variant to spare"):
        assign_variants(version, "practice:1", ["1"], avoid={"1": graded})


def test_an_item_that_cannot_be_certified_says_which_check_failed():
    slip = "    mistakes: {same: 100 + a}\nmistakes: {same: It is the key.}"
    with pytest.raises(Refusal, match=r"'same' earns full credit.*draws, such as a = \d+"):
        assign_variants(make_version(sum_item(extra=slip)), "course:1", students(3))
    assert not StoredVariant.objects.exists()


def test_a_regrade_adds_keys_and_leaves_the_old_ones():
    drawn = assign_variants(make_version(sum_item(key="a + 10")), "course:1", ["s"])
    (a,), variant = givens(drawn), StoredVariant.objects.get()
    corrected = make_version(sum_item())
    revision = add_key_revision(variant, corrected)
    assert (revision.number, add_key_revision(variant, corrected)) == (2, revision)
    assert (outcome(revision.pk, a + 100), outcome(drawn["s"].revision_id, a + 100)) == ("correct", "wrong")
    assert StoredVariant.objects.get().shown == variant.shown


def test_an_edit_that_changes_what_the_student_saw_gets_no_keys():
    assign_variants(make_version(sum_item()), "course:1", ["s"])
    with pytest.raises(Refusal):
        add_key_revision(StoredVariant.objects.get(), make_version(sum_item().replace("{{ a }}", "{{ a + 1 }}")))
    assert KeyRevision.objects.count() == 1


def test_what_a_student_saw_cannot_be_saved_over():
    version = make_version(sum_item())
    assign_variants(version, "course:1", ["s"])
    for row in (version, StoredVariant.objects.get(), KeyRevision.objects.get()):
        with pytest.raises(TypeError, match="never changes"):
            row.save()


def test_queries_are_by_the_batch_and_a_loaded_question_needs_none(django_assert_max_num_queries):
    version = make_version(sum_item())
    with django_assert_max_num_queries(45):
        revision = assign_variants(version, "course:1", students(100))["student 0"].revision_id
    load_question(revision)
    with django_assert_max_num_queries(0):
        outcome(revision, 1)


DEAL_AT_ONCE = """
import json, django
django.setup()
from concurrent.futures import ThreadPoolExecutor
from django.core.management import call_command
call_command("migrate", "question_bank", verbosity=0)
from question_bank.models import StoredVariant
from question_bank.store.variants import assign_variants
from tests.support.bank import make_version
from tests.support.bank_samples import sum_item

version = make_version(sum_item(most=120, extra="require: [a % 2 == 0]"))
def deal(start):
    held = {}
    for first in range(start, start + 60, 3):
        held |= assign_variants(version, "course:1", [str(n % 60) for n in range(first, first + 3)])
    return {holder: assigned.variant_id for holder, assigned in held.items()}
with ThreadPoolExecutor(4) as pool:
    seen = list(pool.map(deal, [0, 0, 20, 41]))
print(json.dumps([seen, [json.loads(row.shown)["givens"]["a"] for row in StoredVariant.objects.all()]]))
"""


def test_workers_that_deal_at_once_agree_and_repeat_nothing(postgres_url, tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "nestmark.settings", "NESTMARK_DATABASE_URL": postgres_url}
    environment = os.environ | settings | {"NESTMARK_DATA_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", DEAL_AT_ONCE], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen, stored = json.loads(done.stdout)
    assert all(view == seen[0] for view in seen)
    assert sorted(stored) == list(range(2, 121, 2))
