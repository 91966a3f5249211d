"""No play, no win, no rating and no title."""

from games.models import Match
from lobby.championships.actions.entering import withdraw
from lobby.ratings.models import RatingChange
from tests.harness.matches import fresh, play, play_turn, resign
from tests.harness.players import Api, pages
from tests.lobby.championships.cup import Cup, audit, wait


def test_when_nobody_plays_nobody_wins_anything(clock, sent):
    cup, told = Cup(3), []
    for _ in range(8):
        wait(clock, days=1)
        told += [mail.subject + mail.body for mail in sent()]
    assert {match.status for match in Match.objects.all()} == {"aborted"}
    assert not RatingChange.objects.exists()
    assert not any("won the match" in text or "Your place" in text for text in told)
    assert sum("There is no champion" in text for text in told) == 3
    assert (cup.read()["status"], cup.read()["champion"]) == ("finished", None)
    assert [(row["points"], row["won_group"]) for row in cup.groups()[0]["standings"]] == [
        (0, False)
    ] * 3
    assert "There is no champion" in pages(cup.admin).get(f"/{cup.path}").text
    audit()


def test_one_who_never_came_does_not_win_when_the_other_runs_out_of_time(clock):
    cup = Cup(3)
    match = play(cup.match(0, 1), "pass")  # one hand of five, and then no more
    for days in (3, 3, 1):
        wait(clock, days=days)
    assert (fresh(match).status, cup.meeting(match)["result"]) == ("aborted", [0, 0])
    audit()


def test_a_resignation_to_one_who_has_only_missed_turns_is_not_rated(clock):
    cup = Cup(3)
    match = cup.match(0, 1)
    wait(clock, days=3)
    resign(match, match.player_at(1 - match.turn))
    rating = Api(match.host).get(f"matches/{match.pk}/rating/").json()
    assert (rating["rated"], rating["unrated_because"]) == (False, "no_play")
    audit()


def test_a_point_from_a_withdrawal_makes_no_champion_of_one_who_stayed_away(clock):
    cup = Cup(3, stage_days=1)
    withdraw(championship_id=cup.id, player=cup.players[0])
    wait(clock, days=1)
    assert (cup.points(), cup.read()["champion"]) == ({"p0": 0, "p1": 1, "p2": 1}, None)
    assert not RatingChange.objects.exists()


def test_only_a_group_in_which_somebody_played_has_a_winner(clock):
    cup = Cup(9, group_size=3, stage_days=1)
    played = set()
    for group in cup.groups()[:2]:
        match = Match.objects.get(pk=group["matches"][0]["id"])
        played.add(match.player_at(match.turn).name)
        play_turn(match)
    wait(clock, days=1)
    assert cup.points(1).keys() == played
    assert not any(row["withdrawn"] for row in cup.groups(0)[2]["standings"])


def test_resignations_before_any_play_make_no_champion(clock):
    cup = Cup(3)
    for match in Match.objects.with_players():
        resign(match, max(match.host, match.guest, key=lambda player: player.pk))
    wait(clock, seconds=1)
    assert (cup.read()["status"], cup.read()["champion"]) == ("finished", None)
