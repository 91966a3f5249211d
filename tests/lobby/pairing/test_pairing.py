from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.clock.absences import book_absence
from games.models import ClubPlayer, Match
from games.play.expiry import expire_due_turns
from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player
from lobby.members.blocks import block, unblock
from lobby.pairing.models import Wish
from lobby.pairing.seating import pair_everyone
from lobby.ratings.models import Rating
from tests.harness.matches import fresh, new_match, play_turn, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.work import work_of
from tests.lobby.offers import ban, suspend
from tests.lobby.pairing.members import (
    swept,
    tables,
    two_left_over,
    wanting,
    with_nothing_to_deal,
)

pytestmark = pytest.mark.usefixtures("clock")
DAY = timedelta(days=1)


def put(player, matches):
    return Api(player).request("PUT", "me/pairing/", {"matches": matches})


def paused(player):
    return Api(player).get("me/pairing/").json()["paused"]


def test_it_is_off_until_asked_for_and_keeps_two_members_playing(north, south):
    assert Api(north).get("me/pairing/").json() == {"matches": 0, "paused": None}
    assert put(north, 3).json() == {"matches": 3, "paused": None}
    assert swept() == []
    put(south, 3)
    assert swept() == swept() == ["north south"]
    resign(Match.objects.get(), north)
    assert swept() == ["north south"]
    put(south, 0)
    resign(Match.objects.running().get(), north)
    assert swept() == []


@pytest.mark.parametrize("matches", [6, -1, 1.5, "many", None, True])
def test_the_number_is_from_0_to_5(north, matches):
    answer = put(north, matches)
    assert answer.status_code == 400
    assert "matches" in answer.text


def test_everyone_gets_their_number_and_any_match_with_a_person_counts(north, south):
    new_match(north, south)
    new_match(north, ClubPlayer.NOVICE)
    wanting(2, "north")
    wanting(5, *"abcdef")
    pair_everyone()
    assert Match.objects.of(north).filter(paired=True).count() == 1
    assert len(set(Match.objects.values_list("host", "guest"))) == Match.objects.count() == 17
    assert max(Match.objects.of(one).count() for one in Player.objects.all()) == 5


def test_it_reads_meetings_ratings_and_newcomers_from_the_club(north, south, clock):
    near, far = make_player("near"), make_player("far")
    resign(new_match(north, south), south)
    resign(new_match(near, far), far)
    Rating.objects.create(player=far, mean=2000)
    for name in ("north", "south", "far", "near"):
        wanting(1, name)
        clock.run(minutes=1)
    assert swept() == ["far south", "near north"]
    resign(Match.objects.of(north).running().get(), north)
    clock.run(minutes=1)
    wanting(1, "newcomer")
    assert "newcomer" in " ".join(swept())


def test_a_block_keeps_two_apart_and_tells_neither(north, south):
    wanting(1, "north", "south")
    block(player=south, other=north)
    assert (swept(), paused(north)) == ([], None)
    unblock(player=south, other=north)
    assert swept() == ["north south"]


def test_a_sanction_holds_it_up_while_it_lasts(north, south, clock):
    wanting(1, "north", "south")
    suspend(north, DAY)
    assert (swept(), paused(north)) == ([], "barred")
    assert refusal(put(north, 2)) == (403, "suspended")
    clock.run(days=1)
    assert swept() == ["north south"]
    ban(north)
    resign(Match.objects.get(), south)
    assert swept() == []


def test_a_program_is_not_paired(north, south):
    wanting(1, "north", "south")
    Player.objects.filter(pk=north.pk).update(is_program=True)
    assert swept() == []
    assert put(north, 1).status_code == 403
    assert "Keep me playing" not in pages(north).get("/me/").text


@pytest.mark.parametrize(("begins_in", "is_dealt"), [(0, False), (2, False), (5, True)])
def test_nobody_is_dealt_a_first_turn_that_an_absence_would_hold_up(north, begins_in, is_dealt):
    book_absence(player=north, days=3, first_day=timezone.now().date() + begins_in * DAY)
    wanting(1, "north", "south")
    assert (bool(swept()), paused(north)) == (is_dealt, None if is_dealt else "away")


def test_it_goes_on_by_itself_after_a_long_absence(north, clock):
    wanting(1, "north")
    book_absence(player=north, days=20)
    pair_everyone()
    clock.run(days=20)
    wanting(1, "south")
    assert swept() == ["north south"]


def test_first_turns_have_three_limits_and_an_abort_pauses_only_the_absent(clock):
    wanting(1, "north", "south")
    pair_everyone()
    match = Match.objects.get()
    assert match.deadline - timezone.now() == 3 * DAY
    match = play_turn(match)
    assert match.deadline - timezone.now() == 3 * DAY
    absent, present = match.player_at(match.turn), match.player_at(1 - match.turn)
    clock.run(days=3)
    expire_due_turns()
    assert (fresh(match).status, paused(absent), paused(present)) == ("aborted", "timeout", None)
    assert swept() == []

    browser = pages(absent)
    assert "Resume" in browser.get(match.get_absolute_url()).text
    browser.post("/me/pairing/", {"wish-matches": 1})
    assert swept() == ["north south"]
    match = play_turn(play_turn(Match.objects.running().get()))
    assert match.deadline - timezone.now() == DAY
    call_command("audit", stdout=StringIO())


def test_each_players_first_call_says_where_the_match_came_from(clock, sent):
    wanting(1, "north", "south")
    pair_everyone()
    told = []
    for _ in range(3):
        clock.run(hours=2)
        [call] = sent()
        told.append("You asked the club to keep you playing" in call.body)
        play_turn(Match.objects.get())
    assert told == [True, True, False]


def test_a_missed_turn_holds_it_up_and_a_loss_on_time_pauses_it(north, south, clock):
    match = play_turn(play_turn(new_match(north, south)))
    clock.run(days=1)
    expire_due_turns()
    wanting(2, "north", "west")
    assert (swept(), paused(north)) == (["north south"], "missed_turn")
    play_turn(match)
    clock.run(days=1)
    expire_due_turns()
    assert (swept(), paused(north)) == ([], "timeout")


def test_a_match_with_a_club_player_that_is_left_pauses_nothing(north, clock):
    match = new_match(north, ClubPlayer.NOVICE)
    wanting(1, "north")
    if match.turn:
        play_turn(match)
    clock.run(days=2)
    expire_due_turns()
    assert (fresh(match).is_running, paused(north)) == (False, None)


def test_nobody_is_handed_a_partner_who_has_not_come_for_a_week(north, clock):
    wanting(1, "north")
    clock.run(days=8)
    wanting(1, "south")
    assert swept() == []
    pages(north).get("/")
    assert (swept(), paused(north)) == ([], "quiet")
    put(north, 1)
    assert swept() == ["north south"]


def test_each_match_has_a_new_secret_and_its_check_says_what_it_cannot_show(north):
    wanting(2, "north", "south", "west")
    pair_everyone()
    secrets = [*Match.objects.values_list("secret"), *Player.objects.values_list("next_secret")]
    assert len(set(secrets)) == 6
    match = Match.objects.of(north)[0]
    shown = Api(north).get(f"matches/{match.pk}/").json()["commitment"]
    table = pages(north).get(match.get_absolute_url()).text
    assert (shown in table, match.secret in table) == (True, False)
    resign(match, north)
    check = pages(north).get(f"/matches/{match.pk}/check/").text
    assert "That the club did not pick the decks" in check
    assert "added randomness of their own" not in check


def test_one_tap_is_offered_on_arriving_and_after_each_match(north, south):
    browser, summary = pages(north), resign(new_match(north, south), south).get_absolute_url()
    tap = 'name="wish-matches" value="2"'
    assert tap in browser.get("/").text
    assert not Wish.objects.exists()
    browser.post("/me/pairing/", {"wish-matches": 0})
    assert (tap in browser.get("/").text, tap in browser.get(summary).text) == (False, True)
    assert (
        "keep you in 2 matches"
        in browser.post("/me/pairing/", {"wish-matches": 2}, follow=True).text
    )
    assert tap not in browser.get(summary).text
    assert browser.post("/me/pairing/", {"wish-matches": 9}).status_code == 400


def test_the_wish_is_exported_and_leaves_with_its_member(north):
    wanting(4, "north", "south")
    pair_everyone()
    assert exported(north)["pairing"]["matches"] == 4
    erase(pk=north.pk)
    assert (swept(), Wish.objects.count()) == ([], 1)


@pytest.mark.both_databases
def test_an_idle_tick_writes_nothing_and_reads_no_more_in_a_larger_club(django_assert_num_queries):
    match = two_left_over()
    with_nothing_to_deal(1000, like=match)
    small, before = work_of(pair_everyone), tables()
    with_nothing_to_deal(3000, like=match)
    assert work_of(pair_everyone) <= small * 1.1
    with django_assert_num_queries(7) as queries:
        pair_everyone()
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert len(tables()) == len(before) + 750
