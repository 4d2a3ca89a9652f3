"""A database's tables as a set of migrations leaves them, and their values in a form that suits either database."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import AutoField

from ui.errors import Refusal

Convert = Callable[[Any], Any]
ROWS_A_FETCH = 200

# Times are UTC, spelt as Django spells them for SQLite, which compares them as text. JSON stays the text that it is.
TO_FILE: dict[str, Convert] = {
    "BinaryField": lambda value: b64encode(value).decode(),
    "DateField": str,
    "DateTimeField": lambda value: str(value).removesuffix("+00:00"),
    "DecimalField": str,
    "UUIDField": lambda value: str(value).replace("-", ""),
}
FROM_FILE: dict[str, Convert] = {"BinaryField": b64decode}


@dataclass(frozen=True)
class Table:
    name: str
    kinds: dict[str, str]
    """Each column's type of field."""
    key: str
    counts_ids: bool

    @property
    def columns_sql(self) -> str:
        return ", ".join(map(connection.ops.quote_name, self.kinds))

    @property
    def name_sql(self) -> str:
        return connection.ops.quote_name(self.name)

    def converted(self, rows: Iterable[Sequence[Any]], by_kind: dict[str, Convert]) -> Iterator[list[Any]]:
        converters = [(at, by_kind[kind]) for at, kind in enumerate(self.kinds.values()) if kind in by_kind]
        for row in rows:
            values = list(row)
            for at, convert in converters:
                if values[at] is not None:
                    values[at] = convert(values[at])
            yield values

    def read(self) -> Iterator[list[Any]]:
        with connection.chunked_cursor() as cursor:
            key = connection.ops.quote_name(self.key)
            cursor.execute(f"SELECT {self.columns_sql} FROM {self.name_sql} ORDER BY {key}")
            while rows := cursor.fetchmany(ROWS_A_FETCH):
                yield from self.converted(rows, TO_FILE)


def known_migrations(loader: MigrationLoader, names: Collection[tuple[str, str]], whose: str) -> list[tuple[str, str]]:
    """Those of `names` that are steps of this release; the rest must be ones that a squashed step stands for."""
    squashed = {name for migration in loader.replacements.values() for name in migration.replaces}
    if unknown := sorted(set(names) - loader.graph.nodes.keys() - squashed):
        raise Refusal(f"{whose} is from a later release of Nestmark, with {'.'.join(unknown[0])}. Use that release.")
    return sorted(name for name in names if name in loader.graph.nodes)


def tables_of(state: ProjectState) -> list[Table]:
    models = [model._meta for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return [
        Table(
            name=model.db_table,
            kinds={_column(field): _kind(field) for field in sorted(model.local_concrete_fields, key=_column)},
            key=str(model.pk.column),
            counts_ids=isinstance(model.pk, AutoField),
        )
        for model in sorted(models, key=lambda model: model.db_table)
    ]


def _column(field: Any) -> str:
    return str(field.column)


def _kind(field: Any) -> str:
    return _kind(field.target_field) if field.is_relation else str(field.get_internal_type())
