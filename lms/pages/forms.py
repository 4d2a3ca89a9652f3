from typing import Any

from django import forms

from lms.exports.options import FORMAT_NAMES, MOST_VARIANTS, USUAL_VARIANTS
from lms.lti.registration import ENDPOINTS, SETTINGS
from lms.models import Platform
from question_bank.display.statement import PROGRAM_LABELS


class PlatformForm(forms.Form):
    def __init__(self, data: Any, platform: Platform) -> None:
        super().__init__(data, initial=forms.model_to_dict(platform, SETTINGS))
        self.fields = forms.fields_for_model(
            Platform, SETTINGS, widgets={"deployment_ids": forms.Textarea({"rows": 2})}
        )
        for name in ENDPOINTS:
            self.fields[name].required = False
            self.fields[name].help_text = "Empty: the usual address for Canvas or Moodle."


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=FORMAT_NAMES, initial="moodle")
    variants = forms.IntegerField(min_value=1, max_value=MOST_VARIANTS, initial=USUAL_VARIANTS)
    program = forms.ChoiceField(label="Show any fitted output as in", choices=PROGRAM_LABELS)
