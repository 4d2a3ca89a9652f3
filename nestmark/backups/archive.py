"""The backup file: a zip archive of a manifest, the secret key, and one file of JSON lines for each table."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from nestmark.data_folder import KEY_FILE
from ui.errors import Refusal

FORMAT = 1
MANIFEST = "manifest.json"
BUFFER = 1 << 20
# What the standard library raises for bytes that are not the archive that was written.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError, OSError)


class StoredTable(BaseModel):
    columns: list[str]
    rows: int
    last_id: int
    """The highest id ever given out. Signed links name ids, so that of a deleted row is never given again."""


class Manifest(BaseModel):
    format: int = FORMAT
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, StoredTable]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def write_rows(archive: zipfile.ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> int:
    encode, count = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode, 0
    with BufferedWriter(archive.open(_member(table), "w", force_zip64=True), BUFFER) as lines:
        for row in rows:
            lines.write(f"{encode(row)}\n".encode())
            count += 1
    return count


class Backup:
    """An open backup. Each part is checked against its checksum as it is read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.open("rb").close()
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
        with self._refusing_damage():
            self.archive = zipfile.ZipFile(path)
            described = json.loads(self.archive.read(MANIFEST))
            if isinstance(described, dict) and described.get("format", FORMAT) != FORMAT:
                raise Refusal(f"{path} was made by a later release of Nestmark. Restore it with that release.")
            self.manifest = Manifest.model_validate(described)
            self.secret_key = self.archive.read(KEY_FILE).decode()

    def rows(self, table: str) -> Iterator[list[Any]]:
        stored, count, decode = self.manifest.tables[table], 0, json.JSONDecoder().raw_decode
        with self._refusing_damage():
            with BufferedReader(self.archive.open(_member(table)), BUFFER) as lines:  # type: ignore[type-var]
                for line in lines:
                    row = decode(line.decode())[0]
                    if not isinstance(row, list) or len(row) != len(stored.columns):
                        raise ValueError(table)
                    count += 1
                    yield row
            if count != stored.rows:
                raise ValueError(table)

    def check(self) -> None:
        """Read every byte, so that damage shows before the database is touched."""
        with self._refusing_damage():
            if self.archive.testzip() or {*map(_member, self.manifest.tables)} - {*self.archive.namelist()}:
                raise zipfile.BadZipFile

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            raise Refusal(f"{self.path} is damaged, or is not a Nestmark backup. Nothing was changed.") from error
