from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.db.models import Q
from django.db.models.sql.compiler import SQLCompiler
from django.forms import model_to_dict
from django.utils import timezone

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.db.prepared import LONGEST_LIST, prepared
from tests.harness.matches import new_match


def matches(ids, player_id, since):
    seated = Q(host=player_id) | Q(guest=player_id)
    found = Match.objects.with_players().running().filter(seated, pk__in=ids, started_at__gt=since)
    return found.order_by("pk")


def names(name):
    return Player.objects.filter(name=name).values_list("name", flat=True)


def whole(found):
    return [[model_to_dict(row) for row in (one, one.host, one.guest)] for one in found]


@pytest.mark.parametrize("length", [0, 1, 2, 3, LONGEST_LIST, LONGEST_LIST + 1])
def test_it_gives_the_orms_own_rows_whatever_it_was_first_called_with(north, south, length):
    ids = [new_match(north, south).pk for _ in range(2)]
    ids = [ids[0], *ids, *["nothing"] * LONGEST_LIST][:length]
    fast, now, hour = prepared(matches), timezone.now(), timedelta(hours=1)
    assert fast(["nothing"] * length, 0, now) == []
    assert fast(ids, north.pk, now + hour) == []
    found = fast(ids, south.pk, now - hour)
    assert len(found) == len(set(ids) - {"nothing"})
    assert whole(found) == whole(matches(ids, south.pk, now - hour))


def test_the_sql_is_made_once_and_an_argument_stays_a_value(north, south):
    fast = prepared(names)
    assert fast("north") == ["north"]
    with mock.patch.object(SQLCompiler, "as_sql", side_effect=AssertionError):
        assert (fast("south"), fast("' OR '%s' <> '")) == (["south"], [])


@pytest.mark.django_db(transaction=True)
def test_each_thread_asks_on_its_own_connection(north):
    fast = prepared(names)

    def ask(name):
        try:
            return fast(name)
        finally:
            connection.close()

    assert fast("north") == ["north"]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ask, "north").result() == ["north"]
