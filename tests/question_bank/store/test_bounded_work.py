"""No item can hold a web process: its costly work is done elsewhere, and is stopped."""

from dataclasses import replace

import pytest
from django.core.signals import request_finished, request_started

from question_bank.authoring import bounded
from question_bank.display.question import present
from question_bank.models import StoredVariant
from question_bank.store import variants
from question_bank.store.loading import load_question
from question_bank.store.variants import add_key_revision, assign_variants
from tests.support.bank import make_version
from tests.support.bank_samples import sum_item
from ui.errors import Refusal, TooMany

pytestmark = pytest.mark.django_db

SLOW = "let:\n" + "".join(f"  s{n}: sum([sqrt(i + {n}) for i in seq(1, 30000)])\n" for n in range(150))
SLOW_KEY = "a + 0 * round(" + " + ".join(f"s{n}" for n in range(150)) + ")"


def test_a_slow_item_is_stopped_and_the_next_student_is_served(monkeypatch):
    quick = make_version(sum_item())
    assign_variants(quick, "course:1", ["first"])
    slow = make_version(sum_item(key=SLOW_KEY, extra=SLOW))
    with monkeypatch.context() as patch:
        patch.setattr(variants, "SET_WORK", replace(bounded.SET_WORK, cpu_seconds=0.3))
        with pytest.raises(Refusal, match=r"more than 0\.3 s"):
            assign_variants(slow, "practice:1", ["1"])
        with pytest.raises(Refusal, match=r"more than 0\.3 s"):
            add_key_revision(StoredVariant.objects.get(), slow)
    assert assign_variants(quick, "course:1", ["second"])


def test_a_request_that_has_used_its_time_keeps_what_it_made(monkeypatch):
    version = make_version(sum_item())
    monkeypatch.setattr(bounded, "REQUEST_SECONDS", 1e-9)
    bounded._allow_time(request_started)
    try:
        first = assign_variants(version, "course:1", ["a"])
        with pytest.raises(TooMany):
            assign_variants(version, "course:1", ["b"])
    finally:
        bounded._allow_time(request_finished)
    assert assign_variants(version, "course:1", ["a", "b"])["a"] == first["a"]


def test_authors_who_fill_their_lane_keep_no_student_waiting():
    version = make_version(sum_item())
    with bounded.DRAFTS.turn, bounded.DRAFTS.turn:
        assert assign_variants(version, "course:1", ["late"])


def test_a_page_neither_certifies_nor_draws_in_its_own_process(monkeypatch):
    version = make_version("centring-variance")
    monkeypatch.setattr("mixed_models.plots.draw_svg", None)
    monkeypatch.setattr("question_bank.variants.certification._next", None)
    question = load_question(assign_variants(version, "course:1", ["late"])["late"].revision_id)
    assert sum("data:image/svg+xml" in passage.html for passage in present(question).passages) == 1


def test_texts_too_long_to_render_are_not_certified():
    long = f"let:\n  w: '\"{'word ' * 300}\"'\n"
    hints = "    hints:\n" + f"      - '{'{{ w }} ' * 50}'\n" * 5
    with pytest.raises(Refusal, match="300,000 characters"):
        assign_variants(make_version(sum_item(most=2, extra=hints + long)), "course:1", ["s"])
