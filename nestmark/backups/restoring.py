"""Making a site what a backup says that it was, all or nothing."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from courses.models import Course
from nestmark.backups.archive import Backup, Manifest
from nestmark.backups.databases import run, this_database
from nestmark.backups.tables import FROM_FILE, Table, known_migrations, tables_of
from nestmark.backups.unfinished import HALF_DONE, RestoreNote
from nestmark.data_folder import KEY_FILE, write_private
from ui.errors import Conflict, Refusal

JSON_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


@dataclass
class Restored:
    manifest: Manifest
    mended: int = 0
    """Values that held a NUL character, which SQLite stores and PostgreSQL cannot. It becomes U+FFFD."""


def restore(path: Path, *, replace: bool = False) -> Restored:
    """Build the tables as the backup's release had them, fill them, and then migrate them to this release."""
    backup = Backup(path)
    backup.check()
    steps = known_migrations(MigrationLoader(None), backup.manifest.migrations, str(path))
    if os.environ.get("NESTMARK_SECRET_KEY", "") not in ("", backup.secret_key):
        raise Refusal(
            f"NESTMARK_SECRET_KEY is not the backup's key. Set it to what `unzip -p {path} {KEY_FILE}` prints."
        )
    note = RestoreNote()
    with note.held():
        try:
            with this_database().sole_transaction():
                _clear(replace)
                restored = _load(backup, _build(steps))
                note.about_to_commit()
            write_private(settings.DATA_DIR / KEY_FILE, backup.secret_key)
            call_command("migrate", verbosity=0, skip_checks=True)
        except (Error, OSError, Refusal) as error:
            if note.is_half_done():
                raise Refusal(f"{HALF_DONE} The cause: {error}") from error
            note.path.unlink()
            if isinstance(error, Refusal):
                raise
            raise Refusal(f"The backup could not be restored, and nothing was changed: {error}") from error
        run("ANALYZE")
        note.path.unlink()
    return restored


def _clear(replace: bool) -> None:
    present = connection.introspection.table_names()
    if not replace and _has_been_used(present):
        raise Conflict("This site has accounts or courses. Take a backup of it; --replace then discards them.")
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    for table in present:
        if table.startswith(ours):
            this_database().drop(table)


def _has_been_used(tables: list[str]) -> bool:
    """A site that was only prepared has the bundled bank, and an administrator who has never signed in."""
    if Course._meta.db_table in tables and Course.objects.exists():
        return True
    return User._meta.db_table in tables and User.objects.exclude(is_superuser=True, last_login=None).exists()


def _build(steps: list[tuple[str, str]]) -> list[Table]:
    executor = MigrationExecutor(connection)
    every_step = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, False) for step, _ in every_step if (step.app_label, step.name) in steps]
    return tables_of(executor.migrate(steps, plan))


def _load(backup: Backup, tables: list[Table]) -> Restored:
    stored, database = backup.manifest.tables, this_database()
    if {table.name: list(table.kinds) for table in tables} != {name: table.columns for name, table in stored.items()}:
        raise Refusal(f"The tables in {backup.path} are not those of its migrations. Nothing was changed.")
    restored = Restored(backup.manifest)
    with database.loading(), connection.wrap_database_errors:
        for table in tables:
            run(f"DELETE FROM {table.name_sql}")  # A migration may have added rows, which the backup has too.
            rows = table.converted(backup.rows(table.name), FROM_FILE)
            database.load(table, rows if connection.vendor == "sqlite" else _without_nul(table, rows, restored))
            if last_id := stored[table.name].last_id:
                database.set_last_id(table, last_id)
    return restored


def _without_nul(table: Table, rows: Iterable[list[Any]], restored: Restored) -> Iterator[list[Any]]:
    kinds = list(table.kinds.values())
    texts = [(at, "\0") for at, kind in enumerate(kinds) if kind in ("CharField", "TextField")]
    texts += [(at, r"\u0000") for at, kind in enumerate(kinds) if kind == "JSONField"]
    for row in rows:
        for at, nul in texts:
            if (text := row[at]) and nul in text:
                row[at] = text.replace(nul, "\ufffd") if nul == "\0" else JSON_NUL.sub(r"\1\\ufffd", text)
                restored.mended += row[at] != text
        yield row
