"""What a match's notices say, and when they are sent."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clock.absences import book_absence
from games.clock.extensions import give_time, set_patience
from games.models import ClubPlayer
from games.play.club_players import play_due_turns
from games.play.expiry import expire_due_turns
from ginclub.notices.models import Notice
from tests.harness.matches import fresh, new_match, play, play_out, play_turn, resign, stacked_deck
from tests.harness.players import Api, make_player, pages

DECK = stacked_deck("As 2s 3s 7h 8h 9c Jd Qd Ks Kc", "4d 5d 6c 8c 8d 9s Th Jh Qc Ah", "7d 2c 3h")
REMINDER = {"hours": 19, "minutes": 12}

pytestmark = pytest.mark.usefixtures("clock")


def told(mails):
    return sorted((mail.to[0].partition("@")[0], mail.subject) for mail in mails)


@pytest.fixture
def under_way(north, south, sent):
    """Both have played, and north has been called to a turn that ends at noon tomorrow."""

    def start(**terms):
        match = play(new_match(north, south, deck=DECK, **terms), "pass", "pass")
        assert told(sent()) == [("north", "Your turn against south")]
        return match

    return start


def test_the_first_turn_calls_its_player_and_nobody_else(north, south, sent):
    match = new_match(north, south, deck=DECK)
    [mail] = sent()
    assert (mail.to, mail.subject) == ([north.email], "Your turn against south")
    assert "A new hand is dealt, with 7♦ face up." in mail.body
    assert f"http://127.0.0.1:8000{match.get_absolute_url()}" in mail.body
    assert "You have 0 and south has 0, in a match to 100." in mail.body
    assert match.pk in mail.alternatives[0].content
    assert not sent()


def test_a_turns_mail_tells_what_the_opponent_did_and_the_deadline_in_the_readers_zone(north, sent):
    reader = make_player("ivan", language="ru", time_zone="Asia/Novosibirsk")
    play(new_match(north, reader, deck=DECK), "draw_upcard", "discard Ks")
    [mail] = sent()
    assert mail.to == [reader.email]
    for part in (mail.body, mail.alternatives[0].content):
        assert "7♦" in part
        assert "К♠" in part
        assert "5 января, 19:00" in part


def test_a_turn_across_the_change_to_summer_time_shows_the_hour_on_the_wall(south, clock, sent):
    clock.run(days=82)  # noon on Saturday 27 March, when it is 13:00 in Berlin
    new_match(make_player("greta", time_zone="Europe/Berlin"), south)
    assert "Move by 28 March, 14:00." in sent()[0].body


def test_page_mail_list_and_api_all_show_the_deadline_that_is_enforced(north, south, clock, sent):
    match = new_match(north, south)
    clock.go_down(minutes=47)
    clock.come_back()
    assert "5 January, 12:47" in sent()[0].body
    assert Api(north).get(f"matches/{match.pk}/").json()["deadline"] == "2027-01-05T12:47:00Z"
    for path in ("/", match.get_absolute_url()):
        assert "tomorrow, 12:47" in pages(north).get(path).text
    for minutes, is_running in ((24 * 60 - 1, True), (1, False)):
        clock.run(minutes=minutes)
        expire_due_turns()
        assert fresh(match).is_running == is_running


def test_no_mail_shows_a_hidden_card(north, south, sent):
    play(new_match(north, south, deck=DECK), "pass", "pass", "draw_stock", "discard Ks")
    [mail] = sent()
    assert "drew from the stock and discarded K♠." in mail.body
    assert not any(card in mail.body for card in ("2♣", "A♠", "3♥"))


def test_a_player_who_moves_before_the_notice_goes_is_not_called(north, south, sent):
    play(new_match(north, south), "pass")
    assert told(sent()) == [("south", "Your turn against north")]


def test_one_reminder_comes_when_four_fifths_of_the_time_have_gone(under_way, clock, sent):
    under_way()
    clock.run(**REMINDER, seconds=-1)
    assert not sent()
    clock.run(seconds=1)
    assert told(sent()) == [("north", "Time is running out against south")]
    clock.run(hours=4)
    assert not sent()


@pytest.mark.parametrize(
    ("on_timeout", "cost"), [("pass", "the clock plays it"), ("forfeit", "lose the match")]
)
def test_the_reminder_says_what_a_miss_will_cost(under_way, clock, sent, on_timeout, cost):
    under_way(on_timeout=on_timeout)
    clock.run(**REMINDER)
    assert cost in sent()[0].body


def test_before_a_first_play_a_miss_would_call_the_match_off(north, south, clock, sent):
    new_match(north, south)
    sent()
    clock.run(**REMINDER)
    assert "the match is called off" in sent()[0].body


def test_a_reminder_after_a_draw_asks_for_the_discard(under_way, clock, sent):
    play(under_way(), "draw_stock")
    clock.run(**REMINDER)
    assert "Discard by 5 January, 12:00 UTC." in sent()[0].body


def test_a_gift_sends_no_mail_and_moves_the_reminder(under_way, south, clock, sent):
    give_time(match_id=under_way().pk, player=south)
    clock.run(**REMINDER)
    assert not sent()
    clock.run(**REMINDER)
    assert "Move by 6 January, 12:00 UTC." in sent()[0].body


def test_an_absence_moves_the_reminder(under_way, north, clock, sent):
    under_way()
    book_absence(player=north, days=3)
    clock.run(days=3)
    assert told(sent()) == [("north", "Your time away is over")]
    clock.run(**REMINDER)
    assert "Move by 8 January, 12:00 UTC." in sent()[0].body


@pytest.mark.parametrize("cause", ["gifts", "absence", "patience"])
def test_a_deadline_that_moves_after_the_reminder_gets_another(
    under_way, north, south, clock, sent, cause
):
    match = under_way()
    clock.run(hours=23)
    assert len(sent()) == 1
    if cause == "gifts":
        give_time(match_id=match.pk, player=south)
        give_time(match_id=match.pk, player=south)
    elif cause == "absence":
        book_absence(player=north, days=2)
    else:
        set_patience(match=match, player=south, always_wait=True)
    clock.run(hours=1)
    expire_due_turns()
    clock.run(days=cause != "patience", **REMINDER, seconds=-1)
    assert not sent()
    clock.run(seconds=1)
    assert told(sent()) == [("north", "Time is running out against south")]


def test_a_day_of_outage_brings_no_burst_of_stale_mail(under_way, clock, sent):
    under_way()
    clock.go_down(days=1)
    assert not sent()  # before the first tick
    clock.come_back()
    expire_due_turns()
    assert not sent()
    clock.run(**REMINDER)
    assert "Move by 6 January, 12:00 UTC." in sent()[0].body


def test_a_call_still_unsent_at_the_deadline_goes_if_the_clock_gives_time(
    north, south, clock, sent
):
    match = new_match(north, south)
    set_patience(match=match, player=south, always_wait=True)
    clock.run(days=1)
    assert not sent()
    expire_due_turns()
    clock.run(seconds=2)
    assert told(sent()) == [("north", "Your turn against south")]


def test_a_missed_turn_is_told_to_both_at_once(under_way, clock, sent):
    match = under_way()
    clock.run(days=1)
    expire_due_turns()
    to_north, to_south = sorted(sent(), key=lambda mail: mail.to)
    assert to_north.subject == "You missed a turn against south"
    assert "a second miss in a row loses it" in to_north.body
    assert "north ran out of time, and the clock drew from the stock" in to_south.body
    play_turn(match)
    clock.run(hours=1)
    assert "If you miss this turn, you lose the match." in sent()[0].body


def test_the_end_of_a_match_tells_both_whatever_the_throttle(north, south, sent):
    match = new_match(north, south, target=1)
    sent()
    match = play_out(match)
    winner, loser = match.player_at(match.winner).name, match.player_at(1 - match.winner).name
    mails = sent()
    assert dict(told(mails)) == {
        winner: f"You won the match · {loser}",
        loser: f"{winner} won the match",
    }
    assert all("with the bonuses" in mail.body for mail in mails)
    assert not Notice.objects.filter(channel="mail").exists()


def test_a_live_match_sends_only_its_result(north, south, sent):
    match = play(new_match(north, south, pace="live"), "pass")
    assert not Notice.objects.exists()
    resign(match, north)
    assert len(sent()) == 2


def test_a_club_players_prompt_answer_sends_no_mail_but_the_reminder_comes(north, clock, sent):
    play(new_match(north, ClubPlayer.NOVICE), "pass")
    play_due_turns()
    assert not sent()
    clock.run(**REMINDER)
    assert sent()[0].subject.startswith("Time is running out")


def test_a_club_players_late_answer_calls_the_player(north, clock, sent):
    play(new_match(north, ClubPlayer.NOVICE), "pass")
    clock.run(minutes=5)
    play_due_turns()
    assert sent()[0].subject.startswith("Your turn")


def test_a_move_spends_two_statements_on_notices_and_a_draw_none(under_way):
    match = under_way()

    def statements(move):
        with CaptureQueriesContext(connection) as queries:
            play(match, move)
        return [query["sql"].split()[0] for query in queries if "notices_" in query["sql"]]

    assert statements("draw_stock") == []
    assert statements("discard Ks") == ["DELETE", "INSERT"]


def test_a_reminder_falls_at_the_same_share_of_a_short_limit(north, south, settings, clock, sent):
    settings.GINCLUB_DAILY_SECONDS = 10
    match = new_match(north, south)
    sent()
    clock.run(seconds=8)
    assert len(sent()) == 1
    assert fresh(match).deadline - timezone.now() == timedelta(seconds=2)
