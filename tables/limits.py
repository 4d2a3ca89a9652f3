"""How large a table may be, and the error that refuses one."""

from dataclasses import dataclass

SPARE_ROWS = 50
MOST_CELLS = 10_000_000


class TableError(ValueError):
    """A file that cannot be read. The message is one line that names the cause."""


@dataclass(frozen=True)
class Limits:
    """`megabytes` bounds the file and, for a workbook, what it unpacks to."""

    rows: int = 20_000
    megabytes: int = 20

    def check_size(self, size: int, what: str = "The file") -> None:
        if size > self.megabytes * 1024 * 1024:
            raise TableError(f"{what} is larger than the limit of {self.megabytes} MB.")

    def check_rows(self, count: int, *, spare: int = 0) -> None:
        """`spare` leaves room for titles, headings and footers while they are not yet told from the records."""
        if count > self.rows + spare:
            raise TableError(f"The file has more rows than the limit of {self.rows:,}.")


DEFAULT_LIMITS = Limits()
