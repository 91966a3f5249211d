from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from games.models import ClubPlayer
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.signals import helped_in
from lobby.ratings.lookup import rating_of, ratings_of
from lobby.ratings.models import Rating, RatingChange
from tests.harness.matches import fresh, new_match, play_out, play_turn, resign
from tests.harness.players import Api, exported, make_player, pages
from tests.lobby.ratings.results import beat, wait, waiting_for


def audit():
    out = StringIO()
    try:
        call_command("audit", stdout=out)
    except CommandError:
        return out.getvalue()
    return ""


def test_a_match_played_out_moves_both_ratings_and_both_see_it(north, south):
    assert Api(north).get("players/south/").json()["rating"] == {
        "value": 1500,
        "provisional": True,
        "matches": 0,
    }
    match = play_out(new_match(north, south, rated=True))
    winner, loser = match.player_at(match.winner), match.player_at(1 - match.winner)

    assert ratings_of([winner.pk, loser.pk]) == {winner.pk: 1545, loser.pk: 1455}
    told = Api(loser).get(f"matches/{match.pk}/rating/").json()["changes"]
    assert told[1 - match.winner] == {"value": 1455, "provisional": True, "gain": -45}
    browser = pages(loser)
    browser.post(f"/matches/{match.pk}/seen/", {"hands": len(match.position.sheet.lines)})
    summary = browser.get(match.get_absolute_url()).text
    assert summary.index("1455") < summary.index("−45") < summary.index("+45")
    assert [change["match"] for change in exported(loser)["rating_changes"]] == [match.pk]


def test_what_never_counts(north, south, clock):
    beat(north, south, rated=False)
    beat(north, south, target=99)
    resign(new_match(north, ClubPlayer.NOVICE, rated=True), north)
    aborted = new_match(north, south, rated=True)
    wait(clock, hours=25)
    assert fresh(aborted).status == "aborted"
    assert not RatingChange.objects.exists()
    assert audit() == ""


def test_only_the_first_loss_of_one_absence_counts(north, south, clock):
    east = make_player("east")
    together = [waiting_for(north, south), waiting_for(north, east)]
    later = play_turn(waiting_for(north, east))
    clock.run(hours=12)
    play_turn(later)

    wait(clock, hours=13)
    wait(clock, hours=12)
    reasons = sorted(fresh(match).unrated_because for match in (*together, later))
    assert reasons == ["", "absence", "absence"]
    assert rating_of(north).matches == rating_of(south).matches + rating_of(east).matches == 1
    assert "only the first counts" in pages(east).get(later.get_absolute_url()).text
    assert audit() == ""


@pytest.mark.parametrize(("mover", "counted"), [("player", 2), ("clock", 1)])
def test_any_move_of_ones_own_ends_the_absence(north, south, clock, mover, counted):
    first, second = waiting_for(north, south), play_turn(waiting_for(north, south))
    unrated = play_turn(play_turn(new_match(south, north)))
    clock.run(hours=12)
    play_turn(second)
    play_turn(unrated)
    wait(clock, hours=13)
    assert not fresh(first).is_running
    clock.run(hours=1)
    if mover == "player":
        play_turn(unrated)
    wait(clock, hours=11)
    assert not fresh(second).is_running
    assert rating_of(north).matches == counted


def test_an_admins_help_unrates_their_running_matches_and_says_why(north, south):
    ended, running = beat(north, south), new_match(south, north, rated=True)
    other = new_match(south, make_player("east"), rated=True)
    with transaction.atomic():
        helped_in.send(None, admin=north, member=south)

    assert [fresh(match).rated for match in (ended, running, other)] == [True, False, True]
    assert "helped the other to sign in" in pages(south).get(f"/matches/{running.pk}/options/").text
    resign(running, south)
    assert Api(south).get(f"matches/{running.pk}/rating/").json() == {
        "rated": False,
        "unrated_because": "helped",
        "changes": [],
    }
    assert rating_of(south).matches == 1


def test_a_leaver_keeps_a_nameless_place_and_the_rebuilt_ratings_are_the_same(db, clock):
    players = [make_player(name) for name in ("north", "south", "east", "west")]
    for winner, loser in [*permutations(players, 2), players[:2], players[1:3]]:
        beat(winner, loser)  # all at one moment, so only the rows hold their order
    stayers = [player.pk for player in players[2:]]
    before = ratings_of(stayers)
    for leaver in players[:2]:
        delete_account(player=leaver, typed_name=leaver.name)
    assert audit() == ""

    Rating.objects.update(mean=1000)
    RatingChange.objects.filter(pk=RatingChange.objects.last().pk).update(gain=99)
    assert "change of rating differs" in audit()
    assert "a former member differs" in audit()

    call_command("recount", stdout=StringIO())
    assert ratings_of(stayers) == before
    assert audit() == ""


def test_ratings_come_back_from_the_matches_alone(north, south, clock):
    for winner, loser in [(north, south), (north, south), (south, north)]:
        clock.run(hours=1)
        beat(winner, loser)
    before = rating_of(north).skill
    RatingChange.objects.all().delete()
    Rating.objects.all().delete()
    assert audit()
    call_command("recount", stdout=StringIO())
    assert (rating_of(north).skill, audit()) == (before, "")


def test_matches_that_end_together_each_count_once(transactional_db):
    players = [make_player(name) for name in ("north", "south", "east")]
    matches = [new_match(*pair, rated=True) for pair in permutations(players, 2) for _ in range(2)]

    def end(match):
        try:
            resign(match, match.guest)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(end, [match for match in matches for _twice in range(2)]))
    assert [rating_of(player).matches for player in players] == [8, 8, 8]
    assert audit() == ""
