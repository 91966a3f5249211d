"""SQLite before 3.35, as RHEL 9 and Debian 11 have it, knows no RETURNING."""

import pytest
from django.db import connection

from ginclub.models import Presence
from ginclub.state import presence
from tests.harness.players import make_player
from tests.harness.scene import set_scene


@pytest.mark.once
def test_the_club_does_without_returning(north, south, monkeypatch):
    for feature in ("can_return_columns_from_insert", "can_return_rows_from_bulk_insert"):
        monkeypatch.setattr(type(connection.features), feature, False)
        monkeypatch.setitem(vars(connection.features), feature, False)

    def as_of_old(execute, sql, *rest):
        assert "RETURNING" not in sql.upper()
        return execute(sql, *rest)

    with connection.execute_wrapper(as_of_old):
        set_scene(north, south, make_player("judge", is_moderator=True))
        ids = presence.arrive(north.pk, ["table:one", "lobby:1"])
    assert set(ids) == set(Presence.objects.values_list("pk", flat=True))
