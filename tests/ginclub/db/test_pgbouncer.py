"""Two servers behind PgBouncer."""

from contextlib import ExitStack

import psycopg
import pytest

from ginclub.db.opening import MIGRATION_LOCK
from tests.harness.club import Club
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import PgBouncer, Postgres, eventually, new_database

pytestmark = [pytest.mark.once, pytest.mark.slow]
LOCKS = "SELECT granted FROM pg_locks WHERE locktype = 'advisory'"


def start_together(clubs, database, stack):
    """The lock is held until all wait for it, so that they do meet."""
    database.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    for club in clubs:
        club.process = club.spawn("manage.py", "serve", "--port", str(club.port))
        stack.callback(club.stop)
    waiting = f"{LOCKS} AND NOT granted"
    eventually(lambda: database.execute(waiting).rowcount == len(clubs), within=120)
    database.execute("SELECT pg_advisory_unlock_all()")
    eventually(lambda: all("is open at" in club.log.read_text() for club in clubs), within=120)


def test_servers_that_start_together_migrate_once_and_play_behind_pgbouncer(tmp_path):
    with Postgres() as postgres, PgBouncer(postgres) as pooler, ExitStack() as stack:
        direct = new_database(postgres.url)
        database = stack.enter_context(psycopg.connect(direct, autocommit=True))
        pooled = direct.replace(postgres.url, pooler.url)
        club, other = (Club(tmp_path / name, DATABASE_URL=pooled) for name in ("one", "two"))
        start_together([club, other], database, stack)
        twice = "SELECT app FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
        assert database.execute(twice).fetchall() == []
        other.stop()

        north, south = club.members("north", "south")
        assert club.command("adduser", "east", "east@example.org").returncode == 0  # it locks
        match_id = sit_down(north, south)["id"]
        assert take_turn([north, south], match_id)["version"] == 2
        assert match_id in north.get("me/export/").text
        assert "1 checked" in club.command("audit").stdout
        club.stop()
        with psycopg.connect(direct) as anew:
            assert anew.execute(LOCKS).fetchall() == []
            assert anew.execute("SHOW lock_timeout").fetchone() == ("12s",)
    assert "ERROR" not in club.log.read_text() + other.log.read_text()
