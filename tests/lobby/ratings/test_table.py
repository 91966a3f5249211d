import re

import pytest
from django.utils import timezone

from games.terms import Terms
from ginclub.accounts.models import Player
from lobby.invitations.offers import invite
from lobby.ratings.lookup import rating_of
from lobby.ratings.skill import Skill, System
from tests.benchmarks import ratings as benchmark
from tests.harness.players import Api, make_player, pages
from tests.lobby.ratings.results import beat


def settle(north, south):
    for winner, loser in [(north, south), (south, north), (north, south)] * 4:
        beat(winner, loser)


def listed(viewer):
    names = [row["name"] for row in Api(viewer).get("ratings/").json()["results"]]
    page = pages(viewer).get("/ratings/").text
    assert re.findall(r'class="name"><span>(\w+)<', page) == names
    return names


def test_the_table_lists_settled_active_players_best_first(north, south, clock):
    east = make_player("east")
    beat(east, south)
    assert listed(east) == []
    settle(north, south)
    assert listed(east) == ["north", "south"]

    for change in ({"is_listed": False}, {"is_listed": True, "banned_at": timezone.now()}):
        Player.objects.filter(pk=north.pk).update(**change)
        assert listed(east) == ["south"]
    clock.run(days=91)
    assert listed(east) == []


def test_the_profile_draws_what_the_api_lists(north, south):
    settle(north, south)
    history = Api(south).get("players/north/ratings/").json()["results"]
    values = [1500, *(point["value"] for point in reversed(history))]
    assert (len(values), values[-1]) == (13, rating_of(north).skill.value)
    assert ", ".join(map(str, values)) in pages(south).get("/players/north/").text


def test_a_player_can_hide_every_rating_from_themselves(north, south):
    settle(north, south)
    match, offer = beat(north, south), invite(host=north, terms=Terms(rated=True))
    paths = ["/ratings/", "/players/north/", match.get_absolute_url(), offer.get_absolute_url()]
    shown = re.compile(rf"[>\s]{rating_of(north).skill.value}[<\s]")
    assert all(shown.search(pages(south).get(path).text) for path in paths)
    Player.objects.filter(pk=south.pk).update(sees_ratings=False)
    assert not any(shown.search(pages(south).get(path).text) for path in paths)


def test_a_rating_settles_in_about_ten_even_matches():
    one, other, played = Skill(), Skill(), 0
    while one.provisional:
        other, one = System().after_match(one, other)
        played += 1
    assert 8 <= played <= 12


def test_forecasts_of_60_to_70_percent_come_true_and_beat_elo():
    matches = benchmark.season("test")
    forecasts = list(benchmark.club_forecasts(matches))
    _, mean, won = benchmark.band(forecasts, 0.6, 0.7)
    assert won == pytest.approx(mean, abs=0.03)
    assert benchmark.log_loss(forecasts) < benchmark.log_loss(benchmark.elo_forecasts(matches, 32))
