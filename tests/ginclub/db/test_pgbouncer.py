"""A club behind PgBouncer."""

import psycopg
import pytest

from tests.harness.club import Club
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import PgBouncer, Postgres, new_database


@pytest.mark.once
def test_a_club_plays_exports_and_starts_again_behind_pgbouncer(tmp_path):
    with Postgres() as postgres, PgBouncer(postgres) as pooler:
        direct = new_database(postgres.url)
        with Club(tmp_path, DATABASE_URL=direct.replace(postgres.url, pooler.url)) as club:
            north, south = club.members("north", "south")
            assert club.command("adduser", "east", "east@example.org").returncode == 0  # it locks
            match_id = sit_down(north, south)["id"]
            assert take_turn([north, south], match_id)["version"] == 2
            assert match_id in north.get("me/export/").text
            assert "1 checked" in club.command("audit").stdout
        with psycopg.connect(direct) as database:
            locks = "SELECT * FROM pg_locks WHERE locktype = 'advisory'"
            assert database.execute(locks).fetchall() == []
            assert database.execute("SHOW lock_timeout").fetchone() == ("12s",)
    assert "ERROR" not in club.log.read_text()
