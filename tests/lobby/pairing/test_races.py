"""Sweeps in real threads, each with its own connection, and a real club that is killed."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.models import Match
from ginclub.notices.models import Notice
from lobby.news.letters import post_letters
from lobby.pairing import seating
from lobby.pairing.tables import call_to_tables
from tests.harness.matches import resign
from tests.harness.players import make_player, pages
from tests.harness.programs import eventually
from tests.lobby.offers import offer
from tests.lobby.pairing.members import swept, tables, wanting

pytestmark = pytest.mark.both_databases

# It dies inside the third match's transaction, with the match written.
KILLED_SWEEP = """
import os, signal
from django.utils import timezone
from ginclub.accounts.models import Player
from lobby.pairing import seating
from lobby.pairing.models import Wish
now, start_match, started = timezone.now(), seating.start_match, []
for player in Player.objects.all():
    Wish.objects.create(player=player, matches=3, chosen_at=now, ready_at=now)
def start_and_die(**seats):
    started.append(start_match(**seats))
    if len(started) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return started[-1]
seating.start_match = start_and_die
seating.pair_everyone()
"""


def at_once(*calls):
    ready = Barrier(len(calls), timeout=60)

    def run(call):
        try:
            connection.ensure_connection()
            ready.wait()
            call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        list(pool.map(run, calls))


def assert_sound(most):
    assert len(set(tables())) == len(tables())
    assert set(Counter(" ".join(tables()).split()).values()) == {most}
    assert not seating.quarantine.ids()


def test_sweeps_at_once_deal_each_match_once_while_matches_end(transactional_db):
    wanting(5, *"abcdef")
    at_once(*[seating.pair_everyone] * 3)
    assert_sound(most=5)
    endings = [partial(resign, match, match.host) for match in Match.objects.with_players()[:5]]
    at_once(*endings, *[seating.pair_everyone] * 2)
    assert (len(swept()), Match.objects.count()) == (15, 20)
    assert_sound(most=5)


def test_a_match_that_ends_as_the_sweep_finds_its_players_full_is_replaced(db, monkeypatch):
    north, _south = wanting(1, "north", "south")
    seating.pair_everyone()
    wanting(1, "north", "south")
    read = seating.Circumstances

    def read_and_then_end(ids):
        monkeypatch.undo()
        circumstances = read(ids)
        resign(Match.objects.get(), north)
        return circumstances

    monkeypatch.setattr(seating, "Circumstances", read_and_then_end)
    assert (swept(), Match.objects.count()) == (["north south"], 2)


def test_sweeps_at_once_send_one_letter_and_one_call(transactional_db, clock):
    make_player("absent")
    clock.run(days=8)
    pages(*wanting(1, "willing"))
    offer(make_player("newcomer"), public=True)
    clock.run(hours=1)
    at_once(*[post_letters, call_to_tables] * 2)
    posted = Notice.objects.filter(channel="mail").values_list("writer", "player__name")
    assert sorted(posted) == [("news.letter", "absent"), ("pairing.table", "willing")]


def test_a_real_club_finishes_a_killed_sweep_and_deals_again_by_itself(club):
    members = club.members(*"abcd")
    club.stop()
    assert club.command("shell", "-c", KILLED_SWEEP).returncode == -9
    club.start()

    def running():
        listed = (member.get("matches/").json()["results"] for member in members)
        return [[one["id"] for one in theirs if one["status"] == "active"] for theirs in listed]

    eventually(lambda: [len(theirs) for theirs in running()] == [3] * 4)
    ended = running()[0][0]
    assert members[0].post(f"matches/{ended}/moves/", {"action": "resign"}).ok
    eventually(lambda: [len({*theirs} - {ended}) for theirs in running()] == [3] * 4)
    assert club.command("audit").returncode == 0
