from datetime import timedelta

import pytest
from django.utils import timezone

from games.tasks import tick
from ginclub.errors import TooFast
from ginclub.models import Outage
from ginclub.state import presence, uptime
from ginclub.state.rate_limits import Rate
from tests.harness.matches import fresh, new_match

pytestmark = pytest.mark.both_databases


def beats(clock, seconds, **servers):
    """Each server has answered until the time given, or with None until now."""
    for _ in range(seconds):
        clock.go_down(seconds=1)
        for name, until in servers.items():
            uptime.server_beat(name, until or timezone.now())
        tick()


def test_a_move_that_waits_on_one_server_holds_the_clock_for_all(north, south, clock):
    match = new_match(north, south)
    clock.run(seconds=match.limit - 1)
    arrived = timezone.now()
    beats(clock, 4, stuck=arrived, well=None)
    assert fresh(match).is_running
    beats(clock, 1, stuck=None, well=None)
    assert not fresh(match).is_running
    assert not Outage.objects.exists()


def test_a_long_wait_is_an_outage_from_its_start(clock):
    arrived = timezone.now()
    beats(clock, 20, stuck=arrived, well=None)
    beats(clock, 1, stuck=None, well=None)
    assert list(Outage.objects.values_list("start", "end")) == [(arrived, timezone.now())]


def test_a_server_that_has_gone_is_not_waited_for(clock):
    beats(clock, 1, gone=None, well=None)
    beats(clock, 10, well=None)
    assert uptime.Uptime().open_until == timezone.now()
    assert not Outage.objects.exists()


def test_a_clock_that_ran_ahead_and_is_set_right_leaves_nothing_ahead(north, south, clock, client):
    clock.go_down(hours=1)
    clock.come_back()
    presence.leave(presence.arrive(north.pk, ["table:one"]))
    clock.go_down(hours=-1)
    assert client.get("/healthz").json()["error"]["code"] == "clock"

    clock.come_back()
    assert client.get("/healthz").status_code == 200
    assert not presence.is_there(north.pk, "table:one")
    match = new_match(north, south, pace="live")
    beats(clock, match.limit + 1, only=None)
    assert not fresh(match).is_running


@pytest.mark.parametrize("passing", [timedelta(seconds=60), timedelta(hours=-1)])
def test_a_rate_is_free_again_after_its_window_or_when_the_clock_is_set_back(clock, passing):
    rate = Rate("knocks", 2, 60, "At most %(most)d.")
    for _ in range(2):
        rate.spend("north")
        rate.spend("north")
        with pytest.raises(TooFast) as refusal:
            rate.spend("north")
        assert (refusal.value.message, refusal.value.headers) == (
            "At most 2.",
            {"Retry-After": "60"},
        )
        rate.spend("south")
        clock.traveller.shift(passing)
