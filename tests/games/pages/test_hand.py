"""A player's own order, each hand's looks, and what the table says of misses and of the end."""

import json
import re

import pytest

from games.models import SeatNotes
from games.pages.misses import tell_last_miss
from games.play.expiry import expire_due_turns
from tests.games.pages.reading import DECK, by_script, look, post
from tests.harness.matches import fresh, new_match, play, play_turn, resign
from tests.harness.players import Api, pages


def cards_of(player, match, query=""):
    html = by_script(player, match, query).text.partition('class="hand"')[2]
    return " ".join(re.findall(r'data-card="(..)"', html))


def put_order(player, match, cards, hand=1):
    path = f"matches/{match.pk}/hands/{hand}/order/"
    return Api(player).request("PUT", path, {"cards": cards.split()})


@pytest.fixture
def three(clock, north, south):
    """Every hand has the same cards. North is first in hands 1 and 3."""
    return new_match(north, south, deck=DECK, hands_at_once=3)


def test_an_order_is_one_players_for_one_hand_and_new_cards_keep_their_place(clock, north, south):
    match = new_match(north, south, deck=DECK)
    usual, theirs = cards_of(north, match), cards_of(south, match)
    own = " ".join(reversed(usual.split()))
    pages(north).post(f"/matches/{match.pk}/arrange/", {"hand": 1, "order": own})
    assert (cards_of(north, match), cards_of(south, match)) == (own, theirs)

    play(match, "draw_upcard")
    assert cards_of(north, match) == f"{own} 7d"
    post(north, match, action="discard", card="8c", hand=1, order=f"{own} 7d")
    play(match, "draw_stock", "discard Kd", "draw_stock", "discard 3h")
    assert cards_of(north, match).endswith("7d Ts")


def test_an_order_ends_with_its_hand(three, north):
    put_order(north, three, "8c 3h")
    assert cards_of(north, three).startswith("8c 3h")
    assert not cards_of(north, three, "?hand=3").startswith("8c")
    play(three, "draw_upcard", "knock 8c")
    assert put_order(north, three, "3h").json()["error"]["code"] == "hand_not_open"
    put_order(north, three, "Ks", hand=3)
    assert SeatNotes.objects.get().orders == {"3": ["Ks"]}


def test_an_order_holds_only_the_players_own_cards_once_each(three, north):
    assert put_order(north, three, "8♣ 6h 8c KS").json() == {"cards": ["8c", "Ks"]}
    assert put_order(north, three, "8c joker").json()["error"]["code"] == "not_a_card"
    assert Api(north).get(f"matches/{three.pk}/hands/1/order/").json() == {"cards": ["8c", "Ks"]}


def test_an_order_is_exported(three, north):
    put_order(north, three, "8c 3h")
    exported = json.loads(Api(north).get("me/export/").getvalue())
    assert exported["card_orders"] == {three.pk: {"1": ["8c", "3h"]}}


def test_eight_open_hands_have_eight_looks_and_keep_them(clock, north, south):
    match, looks = new_match(north, south, hands_at_once=8, target=500), {}
    while len(match.position.sheet.lines) < 4:
        match = play_turn(match)
        if len(looks) == match.position.hands_dealt:
            continue
        pages(north).post(f"/matches/{match.pk}/seen/", {"hands": 99})
        tabs = re.findall(r'class="(back-\d) \w+" href="[^"]*=(\d+)', by_script(north, match).text)
        assert len({back for back, _ in tabs}) == 8
        assert all(looks.setdefault(number, back) == back for back, number in tabs)


def test_a_preview_and_the_story_name_their_hand(three, north):
    page = look(north, play(three, "pass", "draw_upcard"), "?knock=8c")
    assert "Hand 3 Knock, discarding 8c" in page
    assert "The story of hand 3" in page


def test_the_hands_that_the_clock_played_are_named_until_the_player_is_back(
    clock, three, north, south
):
    play(three, "pass", "pass", "pass", "pass", "pass", "draw_stock", "discard Kd")
    clock.run(days=1)
    expire_due_turns()
    told = "The clock played for you in hands 2 and 3."
    assert told in look(north, three)
    assert "The clock played" not in look(south, three)
    assert "The clock, for you" in look(north, three, "?hand=3")
    assert told in look(north, play_turn(three))

    pages(north).post(f"/matches/{three.pk}/seen/", {"hands": 99})
    assert tell_last_miss(play(three, "draw_stock"), 0) == ""
    resign(fresh(three), north)
    assert pages(north).get(three.get_absolute_url()).context["misses"] == told


def test_hands_that_the_end_drops_are_explained(clock, north, south):
    match = new_match(north, south, deck=DECK, hands_at_once=3, target=1)
    play(match, "draw_upcard", "knock 8c")
    told = "Hands 2 and 3 were still open when the match ended, and do not count."
    assert told in look(south, match)
    pages(south).post(f"/matches/{match.pk}/seen/", {"hands": 1})
    assert told in look(south, match)


def test_hollywood_says_when_two_games_have_decided_it(clock, north, south):
    match = new_match(north, south, deck=DECK, variant="hollywood", target=5, hands_at_once=3)
    assert "two games" not in look(north, play(match, "draw_upcard", "knock 8c"))
    play(match, "draw_upcard", "knock 8c")
    assert "You have won two games of three." in look(north, match)
    assert "which decides the match" in look(south, match)
