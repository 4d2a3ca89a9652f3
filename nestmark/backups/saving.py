"""Taking a backup of a site, which may be running."""

import fcntl
import os
import tempfile
import zipfile
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from nestmark.backups.archive import MANIFEST, Manifest, StoredTable, write_rows
from nestmark.backups.databases import this_database
from nestmark.backups.tables import known_migrations, tables_of
from nestmark.backups.unfinished import DRAFT, remove_dead_drafts
from nestmark.data_folder import KEY_FILE
from nestmark.preparation import require_secret_key
from ui.errors import Refusal


def back_up(path: Path, *, replace: bool = False) -> Manifest:
    """The file takes its name only once it is whole and on the disk. Only its owner can read it."""
    require_secret_key()
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name the file to write, such as {path / 'nestmark.zip'}.")
        if path.exists() and not (replace and zipfile.is_zipfile(path)):
            raise Refusal(f"{path} is there already. Choose another name; --replace writes over an earlier backup.")
        remove_dead_drafts(path.parent)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=DRAFT)
        try:
            with os.fdopen(handle, "wb") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                    manifest = _write_snapshot(archive)
                file.flush()
                os.fsync(handle)
                Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
    except Error as error:
        raise Refusal(f"The database cannot be read, so no backup was made: {error}") from error
    return manifest


def _write_snapshot(archive: zipfile.ZipFile) -> Manifest:
    """The tables are those of the database's own migrations, so a site can be saved before an upgrade migrates it."""
    database = this_database()
    with database.snapshot():
        loader = MigrationLoader(connection)
        if not loader.applied_migrations:
            raise Refusal("The database holds no site. Check --data-dir, or NESTMARK_DATABASE_URL.")
        applied = known_migrations(loader, loader.applied_migrations, "The database")
        manifest = Manifest(made_at=timezone.now(), migrations=applied, tables={})
        for table in tables_of(loader.project_state(applied)):
            manifest.tables[table.name] = StoredTable(
                columns=list(table.kinds),
                rows=write_rows(archive, table.name, table.read()),
                last_id=database.last_id(table) if table.counts_ids else 0,
            )
    archive.writestr(KEY_FILE, settings.SECRET_KEY)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest
