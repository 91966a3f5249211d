"""The coach's and the replays' rates, at their stated values."""

import pytest
from django.test import Client

from games.coach.practice import TRIES
from games.review.api import REPLAYS
from games.review.sharing import VISITS, share_replay
from ginclub.models import RateWindow
from tests.harness.matches import resign
from tests.harness.players import Api
from tests.harness.reviews import BLUNDER, reviewed


@pytest.mark.both_databases
def test_the_last_call_of_each_rate_is_answered_and_the_next_refused(clock, north, south):
    match, api = resign(reviewed(north, south), south), Api(north)
    token = share_replay(match_id=match.pk, player=north).token
    gin = {"action": "knock", "card": "8c"}
    for rate, stated, call in (
        (TRIES, 600, lambda: api.post(f"matches/{match.pk}/mistakes/{BLUNDER}/", gin)),
        (REPLAYS, 600, lambda: api.get(f"matches/{match.pk}/replay/")),
        (VISITS, 1200, lambda: Client().get(f"/replays/{token}/")),
    ):
        call()
        RateWindow.objects.filter(key__startswith=f"{rate.name}:").update(spent=stated - 1)
        assert [call().status_code, call().status_code] == [200, 429], rate.name
