import pytest

from games.models import ClubPlayer
from games.play import club_players
from games.play.club_players import play_due_turns
from tests.harness.matches import fresh, new_match, play, play_turn
from tests.harness.players import Api, pages, refusal

ALL_VARIANTS = {
    "variant": "oklahoma",
    "double_spades": True,
    "big_gin_bonus": 31,
    "streak_bonus": 5,
}


@pytest.mark.parametrize("level", ClubPlayer)
@pytest.mark.parametrize("rules", [{"variant": "hollywood"}, ALL_VARIANTS], ids=["three", "all"])
def test_a_club_player_plays_a_match_to_its_end(north, level, rules):
    match = new_match(north, level, target=1, **rules)
    while match.is_running:
        assert match.turn == 0
        play_turn(match)
        play_due_turns()
        match = fresh(match)
    assert match.position.ended_by == "score"


def test_it_is_woken_on_commit(north, monkeypatch):
    woken = []
    monkeypatch.setattr("games.play.moves.wake", woken.append)
    match = play(new_match(north, ClubPlayer.NOVICE), "draw_upcard")
    assert woken == []
    play_turn(match)
    assert woken == ["games.tasks.play_club_turns"]


def test_one_that_raises_holds_up_no_other(north, monkeypatch):
    broken, sound = (play(new_match(north, level), "pass") for level in list(ClubPlayer)[:2])
    choose = club_players.choose
    monkeypatch.setattr(
        club_players,
        "choose",
        lambda level, *rest: choose(level, *rest) if level != "novice" else 1 / 0,
    )
    play_due_turns()
    assert (fresh(broken).turn, fresh(sound).turn) == (1, 0)


def test_it_is_always_marked_as_a_program(north):
    match = new_match(north, ClubPlayer.EXPERT)
    assert Api(north).get(f"matches/{match.pk}/").json()["players"][1]["club_player"] == "expert"
    assert "Expert (club player)" in pages(north).get(match.get_absolute_url()).text


def test_a_hint_is_a_legal_play_and_only_against_a_club_player(north, south):
    match = play(new_match(north, ClubPlayer.NOVICE), "draw_upcard")
    hint = Api(north).get(f"matches/{match.pk}/hint/").json()
    assert hint["play"] in Api(north).get(f"matches/{match.pk}/").json()["legal"]
    assert hint["reason"] in pages(north).get(f"/matches/{match.pk}/?hint").text

    between_people = new_match(north, south)
    assert refusal(Api(north).get(f"matches/{between_people.pk}/hint/")) == (403, "no_hints")
    assert 'class="advice"' not in pages(north).get(f"/matches/{between_people.pk}/?hint").text
