"""What backup and restore must ask of SQLite and of PostgreSQL in different words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from nestmark.backups.tables import Table
from ui.errors import Conflict

IN_USE = "The site's database is in use. Stop its web servers, workers and sweep, then restore."


def run(sql: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        return list(cursor.fetchall()) if cursor.description else []


class SQLite:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        run("BEGIN DEFERRED")  # Django's own transactions would take the write lock, and hold up submissions.
        try:
            yield
        finally:
            run("ROLLBACK")

    @contextmanager
    def sole_transaction(self) -> Iterator[None]:
        try:
            # An exclusive lock cannot be had while another process has the file open, however idle it is.
            try:
                for step in ("PRAGMA busy_timeout=500", "PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE", "COMMIT"):
                    run(step)
            except OperationalError as error:
                raise Conflict(IN_USE) if "locked" in str(error) else error from None
            connection.disable_constraint_checking()
            with transaction.atomic():
                yield
        finally:
            connection.close()

    def drop(self, table: str) -> None:
        run(f"DROP TABLE {connection.ops.quote_name(table)}")

    @contextmanager
    def loading(self) -> Iterator[None]:
        yield
        connection.check_constraints()

    def load(self, table: Table, rows: Iterable[list[Any]]) -> None:
        marks = ", ".join("?" * len(table.kinds))
        # Django's cursor would keep every row in memory.
        connection.connection.executemany(f"INSERT INTO {table.name_sql} ({table.columns_sql}) VALUES ({marks})", rows)

    def last_id(self, table: Table) -> int:
        return int(run("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", table.name)[0][0])

    def set_last_id(self, table: Table, last_id: int) -> None:
        run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
        run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table.name, last_id)


class PostgreSQL:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

    @contextmanager
    def sole_transaction(self) -> Iterator[None]:
        others = "datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
        if run(f"SELECT 1 FROM pg_stat_activity WHERE {others}"):
            raise Conflict(IN_USE)
        with transaction.atomic():
            yield

    def drop(self, table: str) -> None:
        run(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """A foreign key that is added afterwards is checked by one join, where one in place is checked row by row."""
        keys = run(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint "
            "WHERE contype = 'f' AND conrelid::regclass::text = ANY(%s)",
            connection.introspection.django_table_names(),
        )
        for table, name, _ in keys:
            run(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in keys:
            run(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")

    def load(self, table: Table, rows: Iterable[list[Any]]) -> None:
        with (
            connection.cursor() as cursor,
            cursor.copy(f"COPY {table.name_sql} ({table.columns_sql}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def last_id(self, table: Table) -> int:
        return int(
            run("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", table.name, table.key)[0][0] or 0
        )

    def set_last_id(self, table: Table, last_id: int) -> None:
        run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table.name, table.key, last_id)


def this_database() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
