"""Each stated limit, at its value."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from ginclub.accounts.models import Player
from lobby.championships.actions import stages
from lobby.championships.actions.entering import MOST_ENTRANTS
from lobby.championships.models import Entrant, Group, Pairing, Participant
from lobby.championships.rules.grouping import round_robin
from tests.harness.players import Api, exported, pages, refusal
from tests.lobby.championships.cup import Cup, audit

pytestmark = pytest.mark.both_databases


def decide_without_dealing():
    """The lower lot wins every meeting."""
    waiting = Group.objects.filter(is_dealt=False)
    won = {"score": [100, 0], "ground": "score", "points": [1, 0], "differences": [100, -100]}
    Pairing.objects.bulk_create(
        Pairing(group=group, host_lot=host, guest_lot=guest, **won)
        for group in waiting.prefetch_related("participants")
        for host, guest in round_robin(sorted(one.lot for one in group.participants.all()))
    )
    waiting.update(is_dealt=True)


def everyone_in(stage):
    return set(Participant.objects.filter(group__stage=stage).values_list("group", "lot"))


@pytest.mark.slow
def test_the_most_entrants_in_the_most_groups_get_to_a_champion(clock, north, south, monkeypatch):
    monkeypatch.setattr(stages, "_who_played", everyone_in)
    cup = Cup(0, start=False, group_size=3)
    crowd = (Player(name=f"m{n}", name_key=f"m{n}") for n in range(MOST_ENTRANTS - 1))
    Entrant.objects.bulk_create(
        Entrant(championship_id=cup.id, player=player)
        for player in Player.objects.bulk_create(crowd)
    )
    assert Api(north).post(cup.path + "entry/").status_code == 200
    assert refusal(Api(south).post(cup.path + "entry/")) == (409, "full")
    assert cup.api.request("PATCH", cup.path, {"stage_days": 5}).status_code == 200
    stages._start(cup.id, early=True)
    while Group.objects.filter(is_dealt=False).exists():
        decide_without_dealing()
        stages._close_stage_if_over(cup.id)

    [read] = cup.api.get("championships/").json()["results"]
    assert [len(stage["groups"]) for stage in read["stages"]] == [667, 223, 75, 25, 9, 3, 1]
    assert read["champion"] == Participant.objects.filter(won_group=True).last().player.name
    assert exported(north)["championships"] == [read]
    for path in ("/championships/", f"/{cup.path}?stage=1&page=84"):
        assert pages(north).get(path).status_code == 200


def test_the_longest_terms_and_the_largest_group(clock):
    cup = Cup(10, start=False)
    most = {"target": 500, "hands_at_once": 8, "big_gin_bonus": 500, "streak_bonus": 500}
    terms = {"name": "Я" * 60, "stage_days": 365, "group_size": 10, "rules": most}
    in_a_year = (timezone.now() + timedelta(days=365)).isoformat()
    assert cup.api.request("PATCH", cup.path, terms | {"starts_at": in_a_year}).status_code == 200
    [stage] = cup.api.post(cup.path + "start/").json()["stages"]
    assert (stage["ends_at"], Match.objects.count()) == ("2028-01-04T12:00:00Z", 45)
    audit()
