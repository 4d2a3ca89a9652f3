"""Growing a class by copying people, with all their records, inside PostgreSQL. Import it once Django is set up."""

from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import User
from grading.models import Ticket
from nestmark.personal_data.coverage import THEIRS, rows_of

APART = 100_000
TOLD_APART = {"username", "email", "student_id", "subject"}


class Copier:
    """The people's records are those that they have now. Each copy's ids lie a fixed step past the last one's."""

    def __init__(self, people: Sequence[User]) -> None:
        models = [apps.get_model(label) for label in THEIRS]
        self.ids: dict[Any, list[int]] = {
            model: ids for model in models if (ids := [row.pk for user in people for row in rows_of(user, model)])
        }
        tickets = Ticket.objects.filter(enrolment__user__in=people)
        self.ids[Ticket] = list(tickets.values_list("pk", flat=True))
        self.made = 0

    def copy(self, times: int) -> None:
        quote = connection.ops.quote_name
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # Checking each foreign key is slow.
            for model, ids in self.ids.items():
                table, fields = model._meta.db_table, model._meta.concrete_fields
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(quote(field.column) for field in fields)}) "
                    f"SELECT {', '.join(map(self._value, fields))} "
                    f"FROM generate_series(%s::bigint, %s) n CROSS JOIN {table} t "
                    f"WHERE t.{model._meta.pk.column} = ANY(%s) ORDER BY n",
                    [self.made + 1, self.made + times, ids],
                )
            for reset in connection.ops.sequence_reset_sql(no_style(), list(self.ids)):
                cursor.execute(reset)
        self.made += times
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    def _value(self, field: Any) -> str:
        own = f"t.{field.column}"
        if copied := self.ids.get(field.related_model or (field.primary_key and field.model)):
            return f"{own} + CASE WHEN {own} IN ({', '.join(map(str, copied))}) THEN n * {APART} ELSE 0 END"
        if field.name in TOLD_APART:
            return f"CASE WHEN {own} = '' THEN '' ELSE 'c' || n || {own} END"
        return own
