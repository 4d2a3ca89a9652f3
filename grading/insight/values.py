"""The base of insight's values, which are both stored and sent in the API."""

from typing import Any

from pydantic import BaseModel, ConfigDict


def _spell_null_for_openapi(schema: dict[str, Any]) -> None:
    """OpenAPI 3.0 has `nullable` where JSON Schema has a type `null`."""
    for field in schema["properties"].values():
        if {"type": "null"} in field.get("anyOf", ()):
            only = field.pop("anyOf")[0]
            field |= ({"allOf": [only]} if "$ref" in only else only) | {"nullable": True}


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_extra=_spell_null_for_openapi)
