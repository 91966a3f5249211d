"""Triggers that keep the move log append-only.

Django rebuilds a SQLite table to alter it, which drops its triggers: a migration that alters
the log must call `guard` again.
"""

from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper

REFUSAL = "'The move log is append-only'"
GUARD = {
    "sqlite": [
        f"CREATE TRIGGER log_no_update BEFORE UPDATE ON games_logentry "
        f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END",
        f"CREATE TRIGGER log_no_delete BEFORE DELETE ON games_logentry "
        f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END",
        # INSERT OR REPLACE deletes without firing the trigger above.
        f"CREATE TRIGGER log_no_replace BEFORE INSERT ON games_logentry WHEN EXISTS "
        f"(SELECT 1 FROM games_logentry WHERE match_id = NEW.match_id AND number = NEW.number) "
        f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END",
    ],
    "postgresql": [
        f"CREATE FUNCTION log_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"RAISE EXCEPTION {REFUSAL} USING ERRCODE = 'integrity_constraint_violation'; END $$",
        "CREATE TRIGGER log_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON games_logentry "
        "FOR EACH STATEMENT EXECUTE FUNCTION log_refuse()",
    ],
}
LIFT = {
    "sqlite": [f"DROP TRIGGER log_no_{what}" for what in ("update", "delete", "replace")],
    "postgresql": ["DROP FUNCTION log_refuse CASCADE"],
}


def _run(statements: dict[str, list[str]], connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)


def guard(connection: BaseDatabaseWrapper) -> None:
    _run(GUARD, connection)


def lift(connection: BaseDatabaseWrapper) -> None:
    _run(LIFT, connection)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [
        migrations.RunPython(
            lambda apps, editor: guard(editor.connection),
            lambda apps, editor: lift(editor.connection),
        )
    ]
