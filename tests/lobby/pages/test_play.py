"""The one thing to do on the Play tab, and what folds away under it."""

import re

from games.daily.attempts import start_attempt
from games.models import ClubPlayer
from games.rules.cards import NAMES, cards_in
from lobby.invitations.offers import decline
from tests.harness.matches import fresh, new_match, resign
from tests.harness.players import make_player, pages
from tests.lobby.offers import offer, rows, suspend


def the_button(player):
    buttons = re.findall(r'primary big" href="(.*?)">\s*(.*?)\s*<', pages(player).get("/").text)
    assert len(buttons) <= 1
    return buttons[0] if buttons else None


def folded(player):
    lines = re.findall(r'(?s)class="row folded".*?>(.*?)</a>', pages(player).get("/").text)
    return [" ".join(re.sub("<.*?>", " ", line).split()) for line in lines]


def test_the_button_leads_to_a_person_before_any_number_of_club_players(north, south, clock):
    for _ in range(6):
        new_match(north, ClubPlayer.NOVICE)
    clock.run(hours=1)
    match = new_match(north, south)
    assert the_button(north) == (match.get_absolute_url(), "Play 7 turns")
    assert len(rows(north, "/")) == 5
    assert 'href="/lobby/my-turn/"' in pages(north).get("/").text


def test_it_shows_the_players_own_cards_and_the_upcard_and_no_other(north, south):
    view = new_match(north, south).view(0)
    shown = re.findall(r'data-card="(\w\w)"', pages(north).get("/").text)
    assert sorted(shown) == sorted(NAMES[card] for card in (*cards_in(view.held), view.upcard))
    theirs = re.findall(r'data-card="(\w\w)"', pages(south).get("/lobby/waiting/").text)
    assert theirs == [NAMES[view.upcard]]


def test_with_no_turn_it_suggests_a_partner_then_the_deal_of_the_day_then_practice(north, south):
    assert the_button(north) == ("/new/?partner=link", "Invite a friend")
    assert 'href="/new/?opponent=south"' in pages(north).get("/").text
    new_match(south, north)
    assert the_button(north) == ("/daily/", "Play the deal of the day")
    resign(fresh(start_attempt(player=north).match), north)
    assert the_button(north) == ("/play/", "Play a club player")
    suspend(north)
    assert the_button(pages(north).get("/").wsgi_request.user) is None


def test_what_asks_nothing_of_the_player_is_a_line_each(north, south):
    assert folded(north) == []
    new_match(south, north)
    sent = offer(north, opponent=south)
    for number in range(12):
        offer(make_player(f"host{number}"), public=True)
    assert folded(north) == ["Their turn 1", "Open tables 9+", "Your invitations 1"]
    assert "New to gin?" in pages(north).get("/").text
    assert rows(north, "/") == []
    decline(invitation_id=sent.pk, player=south)
    assert "Your invitations Declined 1" in folded(north)


def test_a_match_that_a_person_ended_stays_in_sight_for_two_days(north, south, clock):
    ended = resign(new_match(north, south), south)
    resign(new_match(north, ClubPlayer.NOVICE), north)
    clock.run(hours=47)
    assert rows(north, "/") == [ended.pk]
    clock.run(hours=2)
    assert (rows(north, "/"), folded(north)) == ([], ["Past matches"])
    new_match(south, north)
    assert folded(north) == ["Their turn 1", "Past matches"]
