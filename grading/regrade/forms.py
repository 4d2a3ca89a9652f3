"""The form on which an item is corrected."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from grading.regrade.editing import Edit, PartEdit, editable_fields
from grading.regrade.proposals import LONGEST_REASON, Terms
from question_bank.models import ItemVersion
from question_bank.parts.options import ChoicePart
from question_bank.presenting import StudentView
from question_bank.store.loading import load_item
from question_bank.store.versions import same_text

LABELS = {"points": "Weight", "key": "Key", "also": "Also accept", "tolerance": "Tolerance (±)"}


@dataclass(frozen=True)
class PartFields:
    id: str
    kind: str
    ask_html: str
    void: BoundField
    fields: list[BoundField]
    options: BoundField | None


class CorrectionForm(forms.Form):
    source = forms.CharField(
        label="The item's file",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 24, "spellcheck": "false", "wrap": "off", "class": "mono"}),
    )
    reason = forms.CharField(
        label="Note to students",
        required=False,
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 2}),
        help_text="Optional. Those concerned see it once their marks are released.",
    )
    scores_may_fall = forms.BooleanField(
        label="Let scores fall", required=False, help_text="Otherwise everyone keeps at least what they have now."
    )

    def __init__(self, data: QueryDict | None, terms: Terms, start: Terms, newer: ItemVersion | None) -> None:
        """`start` is what the form opens with: the terms in force, or those of a proposal that is being revised."""
        super().__init__(data, initial={"source": start.version.source})
        self.terms, self.start = terms, start
        self.present = editable_fields(start.version)
        if newer:
            self.fields["from_bank"] = forms.BooleanField(
                label=f"Use version {newer.number} from the bank", required=False, help_text=newer.note
            )
        item = load_item(start.version.pk)
        self.names = [*item.given, *item.let, *item.fits]
        for choice in (each for each in item.parts if isinstance(each, ChoicePart)):
            others = [(n, o.text.source) for n, o in enumerate(choice.options, start=1) if o.right.source != "true"]
            self.fields[f"{choice.id}-accept"] = forms.TypedMultipleChoiceField(
                label="Also mark as right",
                help_text="The options as they are written in the item's file.",
                choices=others,
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        for part, values in self.present.items():
            self.fields[f"{part}-void"] = forms.BooleanField(
                label="Void this part", required=False, initial=part in start.voided
            )
            for name, value in values.items():
                widget = forms.TextInput({"spellcheck": "false", "autocomplete": "off", "class": f"mono {name}"})
                self.fields[f"{part}-{name}"] = forms.CharField(
                    label=LABELS[name], required=False, initial=value, max_length=2000, widget=widget
                )

    def parts(self, example: StudentView | None) -> list[PartFields]:
        asks = {part.id: part.html for part in example.parts} if example else {}
        return [
            PartFields(
                part["id"],
                part["kind"],
                asks.get(part["id"], ""),
                self[f"{part['id']}-void"],
                [self[f"{part['id']}-{name}"] for name in self.present[part["id"]]],
                self[f"{part['id']}-accept"] if part["kind"] == "choice" else None,
            )
            for part in self.start.version.parts
        ]

    def edit(self) -> Edit:
        """Only what was changed, so that an untouched box never overwrites an edit of the file."""
        sent, changed = self.cleaned_data, set(self.changed_data)
        parts = {}
        for part, values in self.present.items():
            edits: dict[str, Any] = {name: sent[f"{part}-{name}"] for name in values if f"{part}-{name}" in changed}
            if edits.get("tolerance") == "":
                edits["tolerance"] = "0"
            parts[part] = PartEdit(void=sent[f"{part}-void"], accept=sent.get(f"{part}-accept", ()), **edits)
        is_edited = sent["source"].strip() and not same_text(sent["source"].strip(), self.terms.version.source.strip())
        return Edit(parts, sent["source"] if is_edited else None, sent.get("from_bank", False))
