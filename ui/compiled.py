"""Queries that every submission and poll makes. Building one costs several times as much as running it."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import QuerySet

Row = TypeVar("Row")


class Compiled(Generic[Row]):
    """A query by one number or text, turned into SQL once. Give it with any value, of which it has just that one."""

    def __init__(self, build: Callable[[], QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _template(self) -> tuple[QuerySet[Any, Row], Any, str]:
        rows = self._build()
        compiler = rows.query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        assert len(parameters) == 1, sql
        return rows, compiler, sql

    def all(self, value: int | str) -> list[Row]:
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            return []
        template, compiled, sql = self._template
        rows, compiler = template.all(), copy(compiled)
        compiler.connection = connections[rows.db]
        compiler.as_sql = lambda: (sql, (value,))
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    def first(self, value: int | str) -> Row | None:
        return next(iter(self.all(value)), None)
