from django import forms

from question_bank.models import Bank


class BankForm(forms.ModelForm[Bank]):
    class Meta:
        model = Bank
        fields = ["name", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}


class EditorForm(forms.Form):
    person = forms.CharField(label="Username or email", max_length=254)


class SearchForm(forms.Form):
    text = forms.CharField(required=False, max_length=200)
    skill = forms.CharField(required=False, max_length=40)
    kind = forms.CharField(required=False, max_length=40)
    retired = forms.BooleanField(required=False)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    files = forms.Field(  # type: ignore[assignment]
        widget=FilesInput({"multiple": True}),
        help_text="Item files (.yaml), data (.csv), a catalogue (mistakes.yaml), or a .zip of a whole bank.",
    )
    replace = forms.BooleanField(
        required=False,
        label="Replace what differs",
        help_text="An item with the same id gets a new version. Published assignments keep the old one.",
    )


class FileForm(forms.Form):
    path = forms.CharField(max_length=200, help_text="mistakes/NAME.yaml, assignments/NAME.yaml or data/NAME.csv")
    text = forms.CharField(strip=False, required=False)
    base = forms.CharField(required=False, widget=forms.HiddenInput)


class BenchForm(forms.Form):
    """The editor's own fields. The answers being tried are read by the question's widgets."""

    source = forms.CharField(strip=False, required=False)
    note = forms.CharField(max_length=200, required=False)
    base = forms.IntegerField(required=False)
    position = forms.IntegerField(min_value=0, max_value=1_000_000, required=False)
    turn = forms.IntegerField(min_value=1, required=False, help_text="Which certified variant is at `position`.")
    action = forms.CharField(required=False)

    def clean_source(self) -> str:
        return str(self.cleaned_data["source"]).replace("\r\n", "\n")

    def clean_position(self) -> int:
        return int(self.cleaned_data["position"] or 0)
