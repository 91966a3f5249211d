from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.play import moves
from games.rules.record import replay, summary
from ginclub.state.rate_limits import Rate
from tests.harness.matches import fresh, new_match, play, play_out, stacked_deck, take_turn
from tests.harness.players import Api, make_player, refusal

DECK = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", "6h Tc Td Th 2s 2c 2d 4s 5d 3c", "7d Kd")


@pytest.fixture
def match(north, south):
    return new_match(north, south, deck=DECK)


def send(player, match, action, version=None, **more):
    version = fresh(match).version if version is None else version
    body = {"version": version, "action": action, **more}
    return Api(player).post(f"matches/{match.pk}/moves/", body)


def test_a_seat_sees_its_own_cards_and_what_it_may_play(match, north, south):
    seen = Api(north).get(f"matches/{match.pk}/").json()
    assert seen["players"] == [{"name": name, "is_program": False} for name in ("north", "south")]
    assert (seen["version"], seen["seat"], seen["turn"], seen["stock"]) == (1, 0, 0, 31)
    assert (seen["upcard"], seen["deadwood"], len(seen["melds"])) == ("7d", 8, 3)
    assert seen["legal"] == [{"action": "draw_upcard"}, {"action": "pass"}]
    assert Api(south).get(f"matches/{match.pk}/").json()["legal"] == []


def test_a_knock_is_scored_and_the_next_hand_dealt(match, north):
    play(match, "pass", "pass", "draw_stock")
    seen = send(north, match, "knock", card="Kd").json()
    line = {"number": 1, "result": "knock", "winner": 0, "points": 4, "deadwood": [8, 12]}
    assert seen["hands"] == [line]
    assert (seen["version"], seen["dealer"], seen["turn"]) == (6, 0, 1)
    [shown] = Api(north).get(f"matches/{match.pk}/hands/").json()["results"]
    assert (shown["knock_card"], shown["cards"][1]["laid_off"]) == ("Kd", ["6h"])


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Your deadwood would be 22; you can knock with 10 or less."),
        ("ru", "Ваш сухостой составит 22, а стучать можно при 10 и меньше."),
    ],
)
def test_an_illegal_move_is_refused_in_the_games_words(match, north, language, words):
    before = play(match, "pass", "pass", "draw_stock")
    melds = [["9s", "9c", "9d"], ["Js", "Qs", "Ks"]]
    body = {"version": 4, "action": "knock", "card": "8c", "melds": melds}
    answer = Api(north, **{"Accept-Language": language}).post(f"matches/{match.pk}/moves/", body)
    assert (answer.status_code, answer.json()["error"]["message"]) == (422, words)
    assert (fresh(match).version, fresh(match).position) == (4, before.position)


@pytest.mark.parametrize("spelling", ["Kd", "KD", " kd ", "K♦", "K♦️"])
def test_a_card_is_read_as_people_write_it(match, north, spelling):
    play(match, "pass", "pass", "draw_stock")
    assert send(north, match, " Discard", card=spelling).json()["upcard"] == "Kd"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"action": "pass"}, (400, "malformed")),
        ({"action": "timeout", "version": 1}, (400, "malformed")),
        ({"action": "discard", "version": 1, "card": "1x"}, (400, "not_a_card")),
        ({"action": "pass", "version": 2}, (409, "future_version")),
        ({"action": "pass", "version": 10**30}, (409, "future_version")),
        ({"action": "pass", "version": 0}, (409, "stale")),
        ({"action": "draw_stock", "version": 1}, (422, "offer_first")),
    ],
)
def test_each_fault_has_its_status(match, north, body, expected):
    assert refusal(Api(north).post(f"matches/{match.pk}/moves/", body)) == expected
    assert fresh(match).version == 1


def test_only_the_seat_on_turn_may_play(match, south):
    assert refusal(send(south, match, "pass")) == (409, "not_your_turn")
    assert refusal(send(make_player("west"), match, "pass")) == (404, "not_found")


def test_a_move_sent_again_later_appends_nothing(match, north, south):
    play(match, "draw_upcard", "discard 8c", "draw_stock")
    assert send(north, match, "discard", version=2, card="8c").json()["version"] == 4
    assert refusal(send(north, match, "discard", version=2, card="3h")) == (409, "stale")
    assert refusal(send(south, match, "discard", version=2, card="8c")) == (409, "stale")


def test_an_extension_makes_no_move_stale(match, north, south):
    assert Api(south).post(f"matches/{match.pk}/gift/").json()["version"] == 2
    assert send(north, match, "pass", version=1).json()["version"] == 3
    assert send(north, match, "pass", version=1).json()["version"] == 3


def test_resigning_is_never_stale_or_off_turn(match, north, south):
    play(match, "draw_upcard")
    for _ in range(2):
        seen = send(south, match, "resign", version=0).json()
        assert (seen["status"], seen["winner"], seen["ended_by"]) == ("finished", 0, "resignation")
        assert (seen["version"], seen["turn"], seen["deadline"]) == (3, None, None)
    assert seen["games"][0]["totals"] is None
    assert refusal(send(north, match, "resign")) == (409, "match_over")


def test_twenty_copies_of_a_move_make_one_move(transactional_db, match, north):
    callers = [Api(north) for _ in range(20)]

    def draw(caller):
        try:
            body = {"version": 1, "action": "draw_upcard"}
            return caller.post(f"matches/{match.pk}/moves/", body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(draw, callers)) == [200] * 20
    assert match.log.count() == fresh(match).version == 2


def test_a_whole_match_gives_a_record_that_replays_to_the_same_score(north, south):
    match, callers = new_match(north, south, target=30), [Api(north), Api(south)]
    assert refusal(callers[0].get(f"matches/{match.pk}/record/")) == (409, "match_running")
    while (seen := take_turn(callers, match.pk))["status"] == "active":
        pass
    record = callers[1].get(f"matches/{match.pk}/record/").json()
    assert len(record["entries"]) == seen["version"]
    assert all("melds" in entry for entry in record["entries"] if entry["action"] == "knock")
    assert summary(replay(record)) == {key: seen[key] for key in ("winner", "hands", "games")}
    assert seen["games"][0]["totals"][seen["winner"]] >= 30 + 100 + 25
    assert len(callers[0].get(f"matches/{match.pk}/moves/").json()["results"]) == seen["version"]


def test_the_list_has_my_turn_first_and_the_nearest_deadline_first(clock, north, south):
    ended = play_out(new_match(north, south, target=1))
    theirs = new_match(south, north)
    sooner = new_match(north, south)
    clock.run(hours=1)
    later = new_match(north, south)
    listed = [seen["id"] for seen in Api(north).get("matches/").json()["results"]]
    assert listed == [sooner.pk, later.pk, theirs.pk, ended.pk]


def test_moves_past_the_rate_limit_are_refused(match, north, monkeypatch):
    monkeypatch.setattr(moves, "MOVES", Rate("moves", 1, 60, moves.MOVES.refusal))
    assert send(north, match, "draw_upcard").status_code == 200
    assert refusal(send(north, match, "discard", card="8c")) == (429, "too_fast")
    assert fresh(match).version == 2
