"""Several hands, the story, the way on, and what a newcomer is told."""

import re

import pytest

from games.log import history
from games.models import ClubPlayer
from games.pages.story import events_of, story_context
from games.play.notebook import mark_seen
from ginclub.serving.watcher import read_stamps
from ginclub.state import presence
from tests.games.pages.reading import DECK, by_script, look, post, read
from tests.harness.matches import fresh, new_match, play, play_turn
from tests.harness.players import Api, pages


@pytest.fixture
def five(clock, north, south):
    """Every hand has the same cards. North is first in hands 1, 3 and 5."""
    return new_match(north, south, deck=DECK, hands_at_once=5)


def strip(response):
    return re.findall(r'aria-label="(Hand \d+, [^"]*)"\s*(aria-current)?', response.text)


def test_the_strip_shows_every_hand_and_a_discard_brings_the_next(five, north):
    play(five, "draw_upcard")
    table = by_script(north, five, "move/", action="discard", card="8c", hand=1, sure="yes")
    assert strip(table) == [
        ("Hand 1, waiting for your opponent, deadwood 7", ""),
        ("Hand 2, waiting for your opponent, deadwood 18", ""),
        ("Hand 3, being played, deadwood 8", "aria-current"),
        ("Hand 4, waiting for your opponent, deadwood 18", ""),
        ("Hand 5, waiting for you, deadwood 8", ""),
    ]
    seen = Api(north).get(f"matches/{five.pk}/").json()
    assert [hand["deadwood"] for hand in seen["open_hands"]] == [7, 18, 8, 18, 8]
    assert "Hand 3: take the upcard or pass" in read(table)


def test_any_hand_can_be_looked_at_but_only_the_next_played(five, north):
    play(five, "draw_upcard")
    later = by_script(north, five, "?hand=5")
    assert "Hand 5 comes later in this turn" in read(later)
    assert 'name="action"' not in later.text
    for nonsense in ("9", "x", "-1"):
        assert "Hand 1: discard a card" in look(north, five, f"?hand={nonsense}")


def test_each_hand_has_its_own_news(five, north):
    play(five, *["pass"] * 3, "draw_upcard", "discard 5d", *["pass"] * 4)
    assert "south took 7d and discarded 5d." in look(north, five)
    assert "south passed on 7d." in look(north, five, "?hand=2")


def test_the_table_stays_on_the_last_hand_played_until_the_turn_comes_back(five, north):
    play(five, "pass", "pass")
    table = by_script(north, five, "move/", action="pass", hand=5)
    refresh = re.search(r'hx-get="[^"?]*(\?[^"]*)"', table.text)[1].replace("&amp;", "&")
    play(five, "pass")
    assert 'data-hand="5"' in by_script(north, five, refresh).text
    play(five, *["pass"] * 4)
    assert 'data-hand="1"' in by_script(north, five, refresh).text


def test_unseen_showdowns_come_first_in_the_order_of_ending(five, south):
    play(five, "pass", *["draw_upcard", "knock 8c"] * 2)
    ended = fresh(five).position.sheet.numbers
    assert ended == (3, 5)
    for count, number in enumerate(ended, 1):
        assert f"Hand {number} Knock:" in look(south, five)
        pages(south).post(f"/matches/{five.pk}/seen/", {"hands": count})
    assert "Knock:" not in look(south, five)


def test_a_knock_from_the_page_is_answered_with_its_showdown(five, north):
    play(five, "draw_upcard")
    assert "Hand 1 Knock: you score" in read(
        by_script(north, five, "move/", action="knock", card="8c")
    )


def test_showdowns_that_a_player_has_played_past_are_not_brought_back(five, north, south):
    play(five, "draw_upcard", "knock 8c", "pass")
    assert ("Knock:" in look(north, five), "Knock:" in look(south, five)) == (False, True)


def test_the_story_says_who_threw_what_and_what_was_let_go(clock, north, south):
    match = new_match(north, south, deck=DECK)
    play(match, "pass", "pass", "draw_stock", "discard Kd", "draw_stock", "discard 6h")
    page = look(north, match)
    assert "who threw each card 7d Deal Kd You 6h Opp." in page
    assert "your opponent let go 7d Kd Where" in page
    assert "south Kd stock 6h You 7d stock Kd south 7d pass You 7d pass" in page


def test_the_story_from_the_steps_is_the_story_from_the_log(clock, north, south):
    match = new_match(north, south, hands_at_once=3)
    while not match.position.sheet.lines:
        match = play_turn(match)
    hands = [*match.open_views(1), *history.finished_hands(match)]
    assert len(hands) > 3
    for hand in hands:
        logged = list(history.events(match, 1, hand.number))
        assert story_context(match, 1, events_of(match, 1, hand)) == story_context(match, 1, logged)


def way_on(response):
    arrow = re.search(r'id="onward"[^>]* href="([^"]*)"', response.text)
    return arrow and arrow[1]


def test_the_arrow_leads_to_people_first_and_never_round(clock, north, south):
    matches = []
    for guest in (ClubPlayer.NOVICE, south, south, south):
        matches.append(new_match(north, guest))
        clock.run(minutes=1)
    urls = [match.get_absolute_url() for match in matches]
    assert [way_on(by_script(north, match)) for match in matches] == [*urls[1:], None]
    for match in matches[1:]:
        play(match, "pass")
    assert [way_on(by_script(north, match)) for match in matches[:2]] == [None, urls[0]]


def test_the_arrow_passes_a_match_that_was_played_meanwhile(clock, north, south):
    played, waiting = play(new_match(north, south), "pass"), new_match(north, south)
    arrow = {"HX-Request": "true", "HX-Target": "main"}
    url = played.get_absolute_url()
    assert pages(north).get(url, headers=arrow).url == waiting.get_absolute_url()
    play(waiting, "pass")
    assert pages(north).get(url, headers=arrow)["HX-Redirect"] == "/"


@pytest.mark.parametrize(
    ("likes_it", "partner_is_there", "goes"),
    [(True, False, True), (False, False, False), (True, True, False)],
)
def test_the_next_match_comes_by_itself(clock, north, south, likes_it, partner_is_there, goes):
    north.goes_to_next_match = likes_it
    north.save()
    match, _other = new_match(north, south), new_match(north, south)
    if partner_is_there:
        presence.arrive(south.pk, [match.place])
    assert ("data-by-itself" in by_script(north, match, "move/", action="pass").text) == goes
    assert "data-by-itself" not in by_script(north, match).text


@pytest.mark.parametrize("shows", [True, False])
def test_presence_can_be_turned_off_and_the_stamp_is_the_streams(clock, north, south, shows):
    south.shows_presence = shows
    south.save()
    match = new_match(north, south)
    presence.arrive(south.pk, [match.place])
    table = by_script(north, match)
    assert ("at the table" in read(table)) == shows
    presence.arrive(north.pk, [match.place])
    assert f'data-stamp="{read_stamps([match.place])[match.place]}"' in table.text


def test_several_hands_are_explained_the_first_time(five, north, south):
    assert "Play once in each" in look(north, five)
    assert "Play once in each" not in read(post(north, five, action="pass"))
    mark_seen(match=play(five, "draw_upcard", "knock 8c"), player=north, hands=1)
    assert "Play once in each" not in look(north, new_match(north, south, hands_at_once=3))


def test_a_newcomers_first_hand_explains_each_step(clock, north, south):
    match = new_match(south, north, deck=DECK)
    play(match, "pass")
    assert "Take the open card if" in look(north, match)
    play(match, "pass", "draw_stock")
    assert "Now you may knock" in look(south, match)
    play(match, "discard Kd")
    assert "A turn starts with one card" in look(north, match)
    play(match, "draw_upcard")
    assert re.search("A meld is three.*Cards outside melds are deadwood", look(north, match))

    mark_seen(match=play(match, "discard 6h", "draw_upcard", "knock 8c"), player=north, hands=1)
    assert "Take the open card if" not in look(north, new_match(north, south))
