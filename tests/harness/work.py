"""How much the database does for an action, counted and not timed."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ginclub import ids

LARGE_TABLES = ("games_match", "lobby_invitation")


def copies(row, changes):
    """Rows like this one, made quickly. A match has no log, which lists and sweeps never read."""
    model = type(row)
    same = model.objects.values().get(pk=row.pk)
    return model.objects.bulk_create(model(**same | {"id": ids.new_id()} | one) for one in changes)


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries if query["sql"].lstrip("(").startswith("SELECT")]


def work_of(action):
    if connection.vendor == "sqlite":
        return sum(map(_steps_on_sqlite, queries_of(action)))
    connection.cursor().execute("ANALYZE")  # as autovacuum soon would
    return sum(map(_rows_read_on_postgresql, queries_of(action)))


def _steps_on_sqlite(sql):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    connection.connection.execute(sql).fetchall()
    connection.connection.set_progress_handler(None, 0)
    return len(steps)


def _rows_read_on_postgresql(sql):
    def read(node):
        own = (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        large = node.get("Relation Name") in LARGE_TABLES
        return own * large + sum(map(read, node.get("Plans", [])))

    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}")
        return read(cursor.fetchone()[0][0]["Plan"])
