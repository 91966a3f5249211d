"""The table as plain forms, with no script."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.models import ClubPlayer, Match
from games.pages.hand_layout import ORDERS, WIDEST_ROW, lay_out
from games.play.expiry import expire_due_turns
from games.rules.cards import DECK as ALL_CARDS
from games.rules.cards import cards_in
from games.rules.entries import Action, Deal, Move
from games.rules.position import apply, start
from games.rules.variants import Rules
from games.rules.view import seat_view
from tests.games.pages.reading import DECK, DEFENDER, by_script, look, post, read
from tests.harness.matches import fresh, new_match, play, play_out, resign, stacked_deck
from tests.harness.players import Api, make_player, pages


@pytest.fixture
def match(clock, north, south):
    return new_match(north, south, deck=DECK)


def test_the_table_says_what_happened_and_until_when(match, north):
    north.time_zone = "Asia/Tokyo"
    north.save()
    play(match, "pass", "draw_upcard", "discard 5d")
    page = look(north, match)
    assert "south took 7d and discarded 5d." in page
    assert "Your turn: draw a card Deadline: tomorrow, 21:00" in page
    assert "Stock 31" in page


def test_the_table_says_what_the_clock_played(clock, match, north, south):
    play(match, "pass", "pass")
    clock.run(days=1)
    expire_due_turns()
    assert "Your time ran out, and the clock drew from the stock and discarded Kd." in look(
        north, match
    )
    assert "north ran out of time, and the clock drew from the stock" in look(south, match)


def test_a_long_name_leaves_room_for_the_news(north):
    match = new_match(north, make_player("Wilhelmina_Sheremetyeva"), deck=DECK)
    page = look(north, play(match, "pass", "draw_upcard", "discard 5d"))
    assert "Your opponent took 7d and discarded 5d." in page


def test_a_russian_reader_gets_russian_ranks_and_a_ten_as_10(match, south):
    south.language = "ru"
    south.save()
    html = pages(south).get(match.get_absolute_url()).text
    assert 'aria-label="десятка червей" data-card="Th"><b>10</b>' in html
    assert "Ход соперника" in html


def test_a_refused_move_says_why_on_the_table(match, north):
    post(north, match, action="draw_upcard")
    assert "You have just taken 7♦" in read(post(north, match, action="discard", card="7d"))
    assert "Choose the card to discard" in read(post(north, match, action="discard"))
    assert "The table has changed" in read(post(north, match, action="pass", version="9" * 99))
    assert fresh(match).version == 2


def test_a_knock_may_name_other_melds(north, south):
    deck = stacked_deck("3s 4s 5s 3c 3d Tc Td Th Ts Kd", "6s 7s 8c 8d 8h Jh Qh Kh Ad 2d", "Ac")
    match = play(new_match(north, south, deck=deck), "draw_upcard")
    preview = pages(north).get(f"/matches/{match.pk}/?knock=Kd").text
    default, other = re.findall(r'name="melds" value="([^"]*)"', preview)
    assert ("3s 4s 5s" in default, "3s 3d 3c" in other) == (True, True)
    page = read(post(north, match, action="knock", card="Kd", melds=other))
    assert "Knock: you score 6 points. Deadwood 16 − 10 = 6" in page


def test_the_preview_of_gin_offers_no_melds_that_would_spoil_it(north, south):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", DEFENDER, "9h")
    match = play(new_match(north, south, deck=deck), "draw_upcard")
    assert pages(north).get(f"/matches/{match.pk}/?knock=8c").text.count('name="melds"') == 1


def test_a_discard_that_throws_gin_away_is_asked_about(north, south):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", DEFENDER, "Ts")
    match = play(new_match(north, south, deck=deck), "draw_upcard")
    assert "You have gin!" in read(post(north, match, action="discard", card="8c"))
    assert fresh(match).turn == 0
    post(north, match, action="discard", card="8c", sure="yes")
    assert fresh(match).turn == 1


def test_big_gin_is_a_knock_with_no_card(north, south):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d 9h Js Qs Ks", DEFENDER, "Ts")
    match = new_match(north, south, deck=deck, big_gin_bonus=31, double_spades=True)
    assert "?knock=all" in post(north, match, action="draw_upcard").text
    page = read(post(north, match, action="knock", card="all"))
    assert "Deadwood 18 + 31 for big gin = 49 49 × 2 for the spade = 98" in page


def test_a_showdown_comes_first_until_it_is_seen(match, south):
    play(match, "pass", "pass", "draw_stock", "knock Kd")
    for _ in range(2):
        page = look(south, match)
        assert "Knock: north scores 4 points. Deadwood 12 − 8 = 4" in page
        assert "Laid off: 6h" in page
    pages(south).post(f"/matches/{match.pk}/seen/", {"hands": 1})
    assert "Your turn: take the upcard or pass" in look(south, match)
    assert "Laid off: 6h" in look(south, match, "hands/1/")
    assert pages(south).get(f"/matches/{match.pk}/hands/2/").status_code == 404


def test_the_summary_gives_the_points_and_then_the_bonuses(north, south):
    match = play(new_match(north, south, deck=DECK, target=1), "draw_upcard", "knock 8c")
    pages(north).post(f"/matches/{match.pk}/seen/", {"hands": 1})
    page = look(north, match)
    assert "You won the match" in page
    assert "The score is 5:0 in points, and 230:0 with the bonuses." in page
    assert re.search(
        r"Points 5 0 Game bonus, for a shutout \+200 Hands won, 25 each \+25 Total 230 0", page
    )


def test_after_a_move_one_tap_leads_to_the_most_urgent_match(clock, match, north, south):
    clock.run(hours=1)
    urgent = new_match(north, south)
    clock.run(hours=1)
    later = new_match(north, south)
    page = post(north, match, action="pass").text
    assert (urgent.pk in page, later.pk in page, "Next match · 2" in page) == (True, False, True)


def test_notes_are_private_and_stay_text(match, north, south):
    pages(north).post(f"/matches/{match.pk}/notes/", {"text": " <b>sevens</b>\r\nhearts "})
    assert Api(north).get(f"matches/{match.pk}/notes/").json() == {"text": "<b>sevens</b>\nhearts"}
    assert "&lt;b&gt;sevens" in pages(north).get(f"/matches/{match.pk}/options/").text
    assert "sevens" not in pages(south).get(f"/matches/{match.pk}/options/").text
    too_long = pages(north).post(f"/matches/{match.pk}/notes/", {"text": "я" * 4001})
    assert (too_long.status_code, "я" * 4001 in too_long.text) == (400, True)


def test_a_stranger_finds_nothing_and_a_visitor_is_asked_to_sign_in(match, client):
    assert pages(make_player("west")).get(match.get_absolute_url()).status_code == 404
    assert client.get(match.get_absolute_url()).url.endswith(f"?next=/matches/{match.pk}/")


@given(
    st.permutations(ALL_CARDS[:9] + ALL_CARDS[13:22] + ALL_CARDS[26:31]), st.sampled_from(ORDERS)
)
def test_any_hand_fits_two_rows_of_a_phone(top, order):
    deal = Deal(1, (*top, *(card for card in ALL_CARDS if card not in top)))
    view = seat_view(apply(apply(start(Rules()), deal), Move(Action.DRAW_UPCARD, 0)), 0)
    rows = [[slot.card for slot in row] for row in lay_out(view, order)]
    assert sorted(rows[0] + rows[1]) == cards_in(view.held)
    assert max(map(len, rows)) <= WIDEST_ROW


def test_a_turn_of_the_clock_is_told_though_a_showdown_follows(clock, match, north, south):
    play(match, "pass", "pass", "draw_stock", "discard Kd")
    clock.run(days=1)
    expire_due_turns()
    play(match, "draw_upcard", "knock 8c")
    page = look(south, match)
    assert "Gin: north scores" in page
    assert "Your time ran out, and the clock drew from the stock and discarded Ts." in page


def test_a_resignation_is_told_behind_an_unseen_showdown(match, north, south):
    resign(play(match, "draw_upcard", "knock 8c"), north)
    page = look(south, match)
    assert "Knock: north scores" in page
    assert "You won the match north resigned." in page


def test_a_sentence_calls_a_former_member_the_opponent(match, north, south):
    resign(match, south)
    Match.objects.update(guest=None)
    assert "Your opponent resigned." in look(north, match)


@pytest.mark.parametrize(
    ("upcard", "limit", "why"),
    [
        ("7d", "Oklahoma: knock at 7", "No knock with deadwood over 7"),
        ("Ad", "Oklahoma: gin only", "No knock: an ace was turned up first"),
    ],
)
def test_oklahoma_is_named_and_says_why_there_is_no_knock(north, south, upcard, limit, why):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", DEFENDER, f"{upcard} Kd")
    match = play(
        new_match(north, south, deck=deck, variant="oklahoma"), "pass", "pass", "draw_stock"
    )
    page = look(north, match)
    assert limit in page
    assert f"after this discard 8 Discard K♦ {why}" in page


def test_hollywoods_games_are_labelled_and_a_closed_one_says_so(north, south):
    match = new_match(north, south, deck=DECK, variant="hollywood", target=5)
    play(match, "draw_upcard", "knock 8c")
    assert "Game 1 won Game 2 0:0 Game 3 0:0" in look(north, match)
    assert "You 0:1 in games" in look(south, match)
    assert "They count in game 1." in look(south, match)
    sheet = look(south, match, "sheet/")
    assert "Game 1 lost Hand You north 1. Knock 5 Points 0 5" in sheet
    assert "Game 2 Hand You north Points 0 0" in sheet


def test_a_hint_of_gin_points_at_gin_and_the_deal_of_the_day_has_none(clock, north):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", DEFENDER, "Ts")
    match = play(new_match(north, ClubPlayer.EXPERT, deck=deck), "draw_upcard")
    html = by_script(north, match, "?hint").text
    chosen = re.split(r'value="8c"\s+checked', html)[1].split("</div>")[0]
    assert re.findall(r'class="button([^"]*)"', chosen) == ["", " knock advised"]

    Match.objects.update(closes_at=match.deadline)
    page = look(north, match, "?hint")
    assert ("Hint" in page, "Gin with" in page, "deal of the day" in page) == (False, False, True)


def test_a_refresh_stays_in_the_preview_until_a_card_is_played(match, north):
    play(match, "draw_upcard")
    refresh = re.search(r'hx-get="[^"?]*(\?[^"]*)"', by_script(north, match, "?knock=8c").text)[1]
    assert "Knock, discarding 8c" in look(north, match, refresh.replace("&amp;", "&"))
    play(match, "discard 8c", "draw_stock", "discard Kd", "draw_stock")
    assert "Knock, discarding" not in look(north, match, refresh.replace("&amp;", "&"))


def test_no_template_gets_the_match(match, north, south):
    ended = play_out(new_match(north, south, target=1))
    paths = [f"/matches/{match.pk}/{page}" for page in ("", "sheet/", "options/")]
    paths += [f"/matches/{ended.pk}/{page}" for page in ("", "hands/1/")]
    answers = [pages(north).get(path) for path in paths]
    answers.append(pages(north).post(f"/matches/{ended.pk}/seen/", {"hands": 9}, follow=True))
    for answer in answers:
        values = [value for context in answer.context for value in context.flatten().values()]
        assert not any(isinstance(value, Match) for value in values), answer.request["PATH_INFO"]
