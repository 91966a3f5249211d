import pytest

from games.coach import practice
from games.coach.models import Review
from tests.harness.matches import new_match, play, resign, stacked_deck
from tests.harness.players import Api, pages, refusal
from tests.harness.reviews import BLUNDER, NORTH, SOUTH, reviewed, work_out_reviews

GIN = {"action": "knock", "card": "8c"}


def mistake(match, number=BLUNDER):
    return f"matches/{match.pk}/mistakes/{number}/"


def todays(player):
    found = Api(player).get("me/mistakes/").json()["mistakes"]
    return [(one["match"], one["solved"]) for one in found]


def test_a_mistake_is_shown_as_it_stood_with_the_answer_hidden(north, south):
    path = mistake(reviewed(north, south))
    shown, text = Api(north).get(path).json(), pages(north).get(f"/{path}").text
    assert (shown["drawn"], len(shown["held"]), GIN in shown["legal"]) == ("Ts", 11, True)
    assert not {"better", "reason"} & set(shown)
    assert all(f'value="{card}"' in text for card in shown["held"])
    assert "It was gin" not in text
    assert "It was gin" in pages(north).get(f"/{path}?answer").text
    assert not Review.objects.get(player=north).solved


def test_a_wrong_try_is_costed_and_a_right_one_is_recorded(north, south):
    match, browser = reviewed(north, south), pages(north)
    again = {"action": "discard", "card": "4♥"}
    tried = Api(north).post(mistake(match), again).json()
    assert (tried["right"], tried["grade"]) == (False, "blunder")
    text = browser.post(f"/{mistake(match)}", again, follow=True).text
    assert f"costs about {tried['cost']} points" in text
    assert ("It was gin" in text, todays(north)) == (False, [(match.pk, False)])

    assert "Right: that is the best" in browser.post(f"/{mistake(match)}", GIN, follow=True).text
    assert todays(north) == [(match.pk, True)]
    assert "put them all right" in browser.get("/practice/").text


def test_any_play_that_is_about_as_good_is_right(north, south):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Qh Kd 6d 7d", "2s 2d 2c 7s 7h 7c 8s 8h 5s Ad", "4s Jc")
    match = resign(
        play(new_match(north, south, deck=deck), "pass", "pass", "draw_stock", "discard 4h"), north
    )
    work_out_reviews()
    tries = [{"action": "discard", "card": card} for card in ("Qh", "Kd", "Jc", "9s")]
    rights = [Api(north).post(mistake(match), body).json()["right"] for body in tries]
    assert rights == [True, True, True, False]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"action": "discard"}, "Choose a card first."),
        ({"action": "knock", "card": "4h"}, "too much deadwood"),
        ({"action": "discard", "card": "2s"}, "do not allow"),
        ({"action": "discard", "card": "zz"}, "zz"),
    ],
)
def test_a_try_against_the_rules_is_refused_with_its_cause(north, south, body, cause):
    path = mistake(reviewed(north, south))
    for answer in (Api(north).post(path, body), pages(north).post(f"/{path}", body)):
        assert (answer.status_code in (400, 422), cause in answer.text) == (True, True)


def test_only_ones_own_marked_plays_can_be_tried(north, south):
    match = reviewed(north, south)
    for player, number in ((south, BLUNDER), (north, 1), (north, 6), (north, 10**30)):
        assert refusal(Api(player).get(mistake(match, number))) == (404, "not_found")


def test_a_mistake_comes_back_until_it_is_put_right_on_another_day(clock, north, south):
    match = reviewed(north, south)
    Api(north).post(mistake(match), GIN)
    clock.run(days=1)
    assert todays(north) == [(match.pk, False)]
    Api(north).post(mistake(match), GIN)
    assert todays(north) == [(match.pk, True)]
    clock.run(days=1)
    assert todays(north) == []


def test_the_set_is_the_worst_of_earlier_days_and_forgets_old_ones(
    clock, north, south, monkeypatch
):
    monkeypatch.setattr(practice, "SET_SIZE", 2)
    plain, doubled = (
        reviewed(north, south),
        reviewed(north, south, double_spades=True, rest="5s Ts Ac"),
    )
    clock.run(days=1)
    todays_own = reviewed(north, south, double_spades=True, rest="5s Ts Ac")
    assert todays(north) == [(doubled.pk, False), (plain.pk, False)]
    clock.run(days=30)
    assert todays(north) == [(todays_own.pk, False)]


def test_a_profile_shows_its_own_player_their_accuracy_and_commonest_mistake(clock, north, south):
    first = reviewed(north, south)
    clock.run(hours=1)
    second = resign(
        play(new_match(north, south, deck=stacked_deck(NORTH, SOUTH, "Kc")), "pass"), north
    )
    work_out_reviews()
    found = Api(north).get("me/accuracy/").json()
    shares = [(one["match"], round(one["accuracy"])) for one in found["matches"]]
    assert (shares, round(found["accuracy"])) == ([(first.pk, 50), (second.pk, 100)], 67)
    assert found["commonest_mistake"]["url"] == "/learn/strategy/#gin"
    own, others = (pages(viewer).get("/players/north/").text for viewer in (north, south))
    for fact in ("67%", 'href="/learn/strategy/#gin"', "Missing gin"):
        assert (fact in own, fact in others) == (True, False)


def test_the_api_goes_by_the_players_own_day(clock, north, south):
    north.time_zone = "Asia/Tokyo"  # where it is 21:00
    north.save()
    match = reviewed(north, south)
    clock.run(hours=4)
    Api(north).post(mistake(match), GIN)
    assert Review.objects.get(player=north).solved == {str(BLUNDER): "2027-01-05"}
    assert todays(north) == [(match.pk, True)]
    clock.run(hours=24)
    assert todays(north) == []
