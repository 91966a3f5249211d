"""The clock starts at noon on 4 January 2027, UTC."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from games.bots.levels import Level, choose
from games.daily.models import Attempt, DailyDeal
from games.log.audit import differences
from games.models import Match
from games.play.club_players import play_due_turns
from games.play.expiry import expire_due_turns
from games.play.moves import play_move
from games.rules.cards import NAMES
from games.rules.fair_deal import commitment
from games.rules.record import replay
from ginclub.accounts.models import Player
from ginclub.notices.models import Notice
from tests.harness.matches import fresh, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.routes import routes

pytestmark = pytest.mark.usefixtures("clock")
MIDNIGHT = datetime(2027, 1, 5, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _known_cards(monkeypatch):
    secrets = (f"{number:064x}" for number in range(1, 100))
    monkeypatch.setattr("games.daily.deals.new_secret", lambda: next(secrets))


def today(player):
    return Api(player).get("daily/").json()


def start(player):
    answer = Api(player).post("daily/")
    assert answer.status_code == 200
    play_due_turns()
    return Match.objects.with_players().get(pk=answer.json()["match"])


def make_a_play(match, level=Level.REGULAR):
    move = choose(level, match.view(0), None)
    plays = {"action": move.action, "card": move.card, "melds": move.melds}
    play_move(match_id=match.pk, player=match.host, version=match.version, **plays)
    play_due_turns()
    return fresh(match)


def finish(match, level=Level.REGULAR):
    while match.is_running:
        match = make_a_play(match, level)
    return match


def test_everyone_gets_the_same_cards_once_under_the_commitment_shown_beforehand(north, south):
    before = today(north)
    assert [before[key] for key in ("date", "streak", "match", "result", "club")] == [
        "2027-01-04", 0, None, None, None,
    ]  # fmt: skip
    mine, theirs = start(north), start(south)
    assert mine.pk != theirs.pk
    assert mine.view(0) == theirs.view(0)
    assert (mine.club_player, mine.rated, mine.rules["target"]) == ("expert", False, 1)
    assert commitment(mine.secret) == before["commitment"]
    resign(mine, north)
    assert start(north).pk == mine.pk
    assert today(north)["result"] is None


def test_who_plays_as_the_expert_does_scores_what_it_did_and_the_club_is_charted(north, south):
    match = finish(start(north), Level.EXPERT)
    finish(start(south))
    line, day = match.position.sheet.lines[-1], today(north)
    points = line.points if line.winner == 0 else -line.points
    assert day["result"] == {"points": points, "expert": points}
    assert sum(band["players"] for band in day["club"]) == 2
    assert "4 January" in day["share_line"]
    assert not set(day["share_line"].split()) & set(NAMES)
    for path in ("/daily/", match.get_absolute_url()):
        pages(north).post(f"{match.get_absolute_url()}seen/", {"hands": 99})
        page = pages(north).get(path).text
        assert day["share_line"] in page
        assert "How the club did: 2 players" in page
    assert not Notice.objects.exists()


@pytest.mark.parametrize("ending", ["played", "resigned"])
def test_nothing_opens_the_deck_until_the_day_is_over(north, clock, settings, ending):
    settings.GINCLUB_RATE_LIMITS = False
    match = finish(start(north)) if ending == "played" else resign(start(north), north)
    browser, api = pages(north), Api(north)
    for route in routes():
        path = route.replace("<slug:match_id>", match.pk).replace("<int:number>", "1")
        if match.pk in path and "<" not in path:
            answer = (api.client if "/api/" in path else browser).get(path, {"hand": 1})
            assert match.secret not in answer.text, path
            if any(word in path for word in ("record", "replay", "review", "check")):
                assert answer.status_code in ((404,) if "championship" in path else (405, 409)), (
                    path
                )
    assert match.secret not in str(exported(north))
    assert exported(north)["daily_deals"][0]["match"] == match.pk

    clock.run(hours=12)
    record = api.get(f"matches/{match.pk}/record/").json()
    assert (record["fair_deal"]["secret"], record["fair_deal"]["entropy"]) == (
        match.secret,
        ["", ""],
    )
    assert replay(record).winner == match.winner
    assert exported(north)["records"] == [record]


def test_there_is_no_hint_and_nothing_extends_the_day(north, clock):
    match, api = make_a_play(start(north)), Api(north)
    assert api.get(f"matches/{match.pk}/hint/").status_code == 403
    api.post("me/away/", {"days": 2})
    clock.go_down(hours=3)
    clock.come_back()
    clock.run(hours=9, seconds=-1)
    expire_due_turns()
    assert api.get(f"matches/{match.pk}/").json()["deadline"] == "2027-01-05T00:00:00Z"
    clock.run(seconds=1)
    late = api.post(f"matches/{match.pk}/moves/", {"action": "pass", "version": match.version})
    assert refusal(late) == (409, "too_late")
    expire_due_turns()
    match = fresh(match)
    assert (match.status, match.winner, differences(match)) == ("aborted", None, [])
    assert replay(api.get(f"matches/{match.pk}/record/").json()).winner is None
    assert Attempt.objects.get().points is None
    assert not Notice.objects.filter(facts__has_key="match").exists()


def test_the_expert_cannot_be_given_time(north):
    match = start(north)
    while match.turn == 0:
        move = choose(Level.REGULAR, match.view(0), None)
        plays = {"action": move.action, "card": move.card}
        match = play_move(match_id=match.pk, player=north, version=match.version, **plays)
    assert refusal(Api(north).post(f"matches/{match.pk}/gift/")) == (409, "no_more_time")


def test_a_restart_forgives_no_day(north, clock):
    finish(start(north))
    clock.run(days=1)
    clock.go_down(seconds=40)
    clock.come_back()
    clock.run(days=1)
    assert today(north)["streak"] == 0


@pytest.mark.parametrize("path", ["/daily/", "/"])
def test_a_page_from_before_midnight_deals_nothing_under_its_commitment(north, clock, path):
    browser = Client() if path == "/" else pages(north)

    def form(page):
        shown = re.search(r'data-shared-deal="(\w+)"', page.text)[1]
        assert f'name="commitment" value="{shown}"' in page.text
        return {"commitment": shown, "as_guest": "yes"}

    old = form(browser.get(path))
    clock.run(hours=12)
    answer = browser.post("/daily/", old, follow=True)
    assert ("another day’s deal" in answer.text, Match.objects.count()) == (True, 0)
    browser.post("/daily/", form(answer))
    assert commitment(Match.objects.get().secret) == form(answer)["commitment"]


def test_a_streak_is_broken_by_a_day_off_but_not_by_a_day_with_an_outage(north, clock):
    finish(start(north))
    clock.run(days=1)
    assert today(north)["streak"] == 1
    clock.go_down(minutes=5)
    clock.come_back()
    clock.run(days=1)
    finish(start(north))
    assert today(north)["streak"] == 2
    clock.run(days=2)
    assert today(north)["streak"] == 0
    finish(start(north))
    assert today(north)["streak"] == 1


def test_the_day_is_the_clubs_and_a_change_of_zone_opens_nothing_early(north, clock, settings):
    match = resign(start(north), north)
    settings.GINCLUB_TIME_ZONE = ZoneInfo("Pacific/Auckland")  # where it is the 5th already
    assert (today(north)["date"], fresh(match).sealed_until) == ("2027-01-04", MIDNIGHT)
    clock.run(hours=12)
    assert (today(north)["date"], today(north)["ends_at"]) == ("2027-01-05", "2027-01-05T11:00:00Z")
    settings.GINCLUB_TIME_ZONE = ZoneInfo("America/Los_Angeles")
    clock.run(hours=11)
    assert today(north)["date"] == "2027-01-06"


def test_a_guest_gets_yesterdays_deal_open_and_counts_in_nothing(north):
    browser = Client()
    assert "Try yesterday’s deal" in browser.get("/").text
    assert browser.post("/daily/")["Location"].startswith("/accounts/login/")
    table = browser.post("/daily/", {"as_guest": "yes"})["Location"]
    assert browser.post("/daily/")["Location"] == table
    attempt = Attempt.objects.get()
    assert (str(attempt.deal), attempt.player.is_guest) == ("2027-01-03", True)
    play_due_turns()
    match = finish(fresh(attempt.match))
    assert today(north)["commitment"] != commitment(match.secret)
    assert browser.get(f"{table}record/").status_code == 200
    page = browser.get("/daily/").text
    assert "You and the expert" in page
    assert "How the club did" not in page

    Player.objects.filter(is_guest=True).update(is_guest=False)
    member = Player.objects.get(pk=attempt.player_id)
    assert [today(member)[key] for key in ("date", "match", "streak")] == ["2027-01-04", None, 0]


def test_a_closed_club_deals_to_no_visitor(settings):
    settings.GINCLUB_SIGNUP = "closed"
    assert Client().post("/daily/", {"as_guest": "yes"})["Location"].startswith("/accounts/login/")
    assert not Match.objects.exists()


def test_the_lobby_offers_it_and_then_tells_how_it_went(north):
    browser = pages(north)
    assert "Try your hand" in browser.get("/").text
    match = start(north)
    assert "Play on" in browser.get("/").text
    finish(match)
    assert "See how the club did" in browser.get("/").text


def test_a_suspended_player_is_not_dealt_in():
    player = make_player("west", suspended_until=MIDNIGHT)
    assert refusal(Api(player).post("daily/")) == (403, "suspended")
    returner = make_player("east")
    Player.objects.filter(pk=returner.pk).update(must_confirm=True)
    assert refusal(Api(returner).post("daily/")) == (403, "unconfirmed")
    assert "Confirm your address" in pages(returner).get("/daily/").text


def test_who_leaves_takes_their_attempts_and_leaves_the_deal(north):
    start(north)
    assert pages(north).post("/settings/delete/", {"name": "north"}).status_code == 302
    assert (Attempt.objects.count(), DailyDeal.objects.count()) == (0, 1)
