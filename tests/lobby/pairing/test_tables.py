import pytest

from ginclub.accounts.membership.leaving import erase
from lobby.invitations.offers import withdraw
from lobby.members.blocks import block
from lobby.pairing.tables import call_to_tables
from tests.harness.matches import new_match, resign
from tests.harness.players import exported, make_player, pages
from tests.lobby.offers import offer, suspend
from tests.lobby.pairing.members import wanting


@pytest.fixture
def called(clock, sent):
    def sweep(**later):
        clock.run(**later)
        call_to_tables()
        return sorted(m.to[0].partition("@")[0] for m in sent() if "is new here" in m.subject)

    return sweep


def regulars(*names):
    players = wanting(1, *names)
    for player in players:
        pages(player)
    return players


@pytest.mark.both_databases
def test_after_an_hour_three_are_told_once_and_each_at_most_once_a_day(called):
    regulars(*"abcd")
    first = make_player("first")
    offer(first, public=True)
    offer(first, public=True)
    assert called(minutes=59) == []
    three = called(minutes=1)
    assert (len(three), called(minutes=5)) == (3, [])
    offer(make_player("second"), public=True)
    assert sorted(three + called(hours=1)) == [*"abcd"]
    offer(make_player("third"), public=True)
    assert called(hours=1) == []
    assert called(hours=22) == three


def test_only_those_who_lately_wanted_a_match_and_may_sit_down_are_told(called, north, south):
    _willing, blocker, suspended = regulars("willing", "blocker", "suspended")
    wanting(1, "gone")
    for player in (north, south):
        pages(player)
    withdraw(invitation_id=offer(north, public=True).pk, player=north)
    newcomer = make_player("newcomer")
    block(player=blocker, other=newcomer)
    suspend(suspended)
    offer(newcomer, public=True)
    assert called(hours=1) == ["north", "willing"]
    erase(pk=newcomer.pk)
    assert len(exported(north)["pairing"]["called_to_tables_at"]) == 1


def test_nobody_is_called_to_a_regulars_table_a_link_or_a_closed_table(called, clock, north, south):
    regulars("willing")
    resign(new_match(north, south), south)
    offer(north, public=True)
    offer(make_player("by_link"))
    table = offer(make_player("newcomer"), public=True)
    clock.run(hours=1)
    call_to_tables()
    withdraw(invitation_id=table.pk, player=table.host)
    assert called(days=2) == []
