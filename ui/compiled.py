"""Statements that every submission and poll makes.

Building one through the ORM costs several times as much as running it, and so does PostgreSQL's planning. These are
built once in a process, and planned once on a connection.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row")


def execute(sql: str, *values: object) -> list[Any]:
    """The rows of a statement that returns some. Its text must be one of few, as each is kept prepared."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.cursor = connection.Database.Cursor(connection.connection)  # Django's own never prepares.
        adapt = connection.ops.adapt_datetimefield_value
        cursor.execute(sql, [adapt(each) if isinstance(each, datetime) else each for each in values])
        return cursor.fetchall()  # type: ignore[no-any-return]


def insert(row: Model) -> None:
    """Store a new row. One that it refers to must be stored, and then assigned, first."""
    sql, fields = _insertion(type(row))
    connection = connections[DEFAULT_DB_ALIAS]
    [(row.pk,)] = execute(sql, *(each.get_db_prep_save(each.pre_save(row, True), connection) for each in fields))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _insertion(model: type[Model]) -> tuple[str, Sequence[Field[Any, Any]]]:
    meta = model._meta
    fields = [each for each in meta.fields if each is not meta.auto_field]
    columns, places = ", ".join(f'"{each.column}"' for each in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({places}) RETURNING "{meta.pk.column}"', fields


class Compiled(Generic[Row]):
    """A query for models or tuples, by one number or text. Give it with any value, of which it has just that one."""

    def __init__(self, build: Callable[[], QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _plan(self) -> tuple[str, Callable[[list[Any]], Iterable[Any]], Callable[[Any], Any]]:
        query = self._build().query
        compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        assert len(parameters) == 1, sql
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return sql, lambda rows: compiler.apply_converters(rows, converters), _maker(compiler)

    def all(self, value: int | str) -> list[Row]:
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            return []
        sql, convert, make = self._plan
        return list(map(make, convert(execute(sql, value))))

    def first(self, value: int | str) -> Row | None:
        return next(iter(self.all(value)), None)


def _maker(compiler: Any) -> Callable[[Any], Any]:
    if not compiler.query.default_cols:
        return tuple
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[position][0].target.attname for position in own]
    populators = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def make(row: list[Any]) -> Model:
        made: Model = model.from_db(DEFAULT_DB_ALIAS, names, row[: len(own)])
        for populator in populators:
            populator.populate(row, made)
        return made

    return make
