import pytest
from django.db import connection

from games.models import Match
from games.play.expiry import expire_due_turns
from games.signals import hand_ended, match_ended
from tests.harness.matches import fresh, new_match, play_out, resign
from tests.harness.players import pages


@pytest.fixture
def heard(clock):
    told, depth = [], len(connection.atomic_blocks)

    def listen(match, number=None, **kwargs):
        assert len(connection.atomic_blocks) > depth
        assert Match.objects.get(pk=match.pk).version == match.log.count() == match.version
        told.append(number or match.status)

    for signal in (hand_ended, match_ended):
        signal.connect(listen)
    yield told
    for signal in (hand_ended, match_ended):
        signal.disconnect(listen)


def test_each_hand_is_told_once_in_order_and_then_the_match(heard, north, south):
    match = play_out(new_match(north, south, hands_at_once=3, target=30))
    assert heard == [*match.position.sheet.numbers, "finished"]
    assert len(heard) > 2


def test_a_match_is_told_once_however_it_ends(heard, clock, north, south):
    match = new_match(north, south)
    for _ in range(2):
        resign(match, north)
    new_match(north, south)
    clock.run(days=1)
    expire_due_turns()
    new_match(north, south)
    pages(south).post("/settings/delete/", {"name": "south"})
    assert heard == ["finished", "aborted", "finished"]


def test_a_receiver_that_fails_undoes_the_move(heard, north, south):
    def fail(**kwargs):
        raise RuntimeError

    match = new_match(north, south)
    match_ended.connect(fail)
    with pytest.raises(RuntimeError):
        resign(match, north)
    match_ended.disconnect(fail)
    assert fresh(match).is_running
