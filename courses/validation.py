"""A model's own checks of its fields, as a refusal that names the field."""

from django.core.exceptions import ValidationError
from django.db import models

from ui.errors import Refusal


def check_fields(instance: models.Model) -> None:
    fields = {field.name: field for field in instance._meta.fields}
    try:
        instance.clean_fields(exclude=[name for name, field in fields.items() if field.is_relation])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Refusal(f"{str(fields[name].verbose_name).capitalize()}: {messages[0]}") from error
