"""The front page, a new match and an invitation, without JavaScript."""

import pytest

from games.models import Match
from games.rules.variants import Rules
from games.terms import Terms
from lobby.models import Invitation
from tests.harness.players import make_player, pages
from tests.lobby.offers import USUAL_FORM, offer, sit, status


def test_the_front_page_bears_the_clubs_name(db, client, settings):
    assert "Играем вместе" in client.get("/", headers={"Accept-Language": "ru"}).text
    settings.GINCLUB_NAME = "Knock & Co"
    assert "Knock &amp; Co" in client.get("/").text


def test_one_button_deals_a_match_with_a_club_player(north):
    answer = pages(north).post("/play/")
    assert answer.url == Match.objects.get(club_player="regular").get_absolute_url()


@pytest.mark.parametrize("target", [1, 50, 100])
def test_a_club_player_plays_each_length_with_one_hand_and_unrated(north, target):
    assert f'name="length" value="{target}"' in pages(north).get("/play/").text
    pages(north).post("/play/", {"length": target, "level": "expert"})
    assert Match.objects.get(club_player="expert").terms == Terms(rules=Rules(target=target))


def test_a_new_match_states_its_lengths_and_both_paces_limits(north, settings):
    settings.GINCLUB_LIVE_SECONDS = 45
    page = " ".join(pages(north).get("/new/").text.split())
    assert "about 141 turns" in pages(north).get("/new/?hands=1").text
    for words in ("One hand", "24 hours a turn", "7 days", "Live, 45 seconds"):
        assert words in page
    assert "60 seconds for a player who closes the table, up to 3 times" in page
    assert '<details class="fold"> <summary>More options' in page


def test_the_form_sets_every_term(north, south):
    rules = {"variant": "hollywood", "target": 75, "big_gin_bonus": 31, "streak_bonus": 10}
    terms = {"pace": "live", "on_timeout": "forfeit", "double_spades": "on", **rules}
    answer = pages(north).post("/new/", USUAL_FORM | terms | {"partner": "", "name": "South"})
    made = Invitation.objects.get()
    assert answer.url == made.get_absolute_url()
    assert (made.opponent, made.pace, made.on_timeout) == (south, "live", "forfeit")
    assert made.rules.items() >= (rules | {"double_spades": True}).items()


@pytest.mark.parametrize(
    ("partner", "public", "dealt"),
    [("link", False, False), ("table", True, False), ("regular", False, True)],
)
def test_a_name_left_in_the_form_counts_only_when_inviting_by_name(north, partner, public, dealt):
    pages(north).post("/new/", USUAL_FORM | {"partner": partner, "name": "nobody"})
    made = Invitation.objects.get()
    assert (made.opponent, made.public, bool(made.match)) == (None, public, dealt)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "<b>suoth"}, "Nobody in the club has that name."),
        ({"name": ""}, "Whom do you invite?"),
        ({"name": "north"}, "That is your own name."),
        ({"name": "a\0b"}, "Null characters"),
        ({"target": "9" * 30}, "less than or equal to 500"),
        ({"pace": "blitz"}, "blitz is not one of"),
    ],
    ids=ascii,
)
def test_a_mistake_is_named_and_nothing_chosen_is_lost(north, south, typed, why):
    chosen = {"partner": "", "name": "south", "length": "50", "variant": "oklahoma"}
    answer = pages(north).post("/new/", USUAL_FORM | chosen | typed)
    assert answer.status_code == 400
    for words in (why, 'value="50" selected', 'value="oklahoma" selected', 'class="fold" open'):
        assert words in answer.text
    assert "<b>suoth" not in answer.text


def test_the_terms_come_before_sitting_down_even_for_a_visitor(north, south, client):
    invitation = offer(north, on_timeout="forfeit", rules={"target": 50, "variant": "oklahoma"})
    for browser, button in ((client, "Your name at the table"), (pages(south), "Sit down")):
        page = browser.get(invitation.get_absolute_url()).text
        for words in ("north invites you", "to 50", "loses the match", "Oklahoma", button):
            assert words in page
    assert status(invitation, north) == "open"


def test_a_visitor_signs_in_to_see_an_invitation_by_name(north, south, client):
    path = offer(north, opponent=south).get_absolute_url()
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_the_host_gets_the_link_and_then_the_way_to_the_table(north, south):
    invitation = offer(north)
    path = invitation.get_absolute_url()
    waiting = pages(north).get(path).text
    assert f'value="http://127.0.0.1:8000{path}"' in waiting
    assert "Play a club player" in waiting
    match_id = sit(south, invitation).json()["id"]
    assert f"/matches/{match_id}/" in pages(north).get(path).text
    assert pages(north).post(f"{path}withdraw/").url == path


def test_a_latecomer_is_told_and_offered_another_table(north, south):
    invitation = offer(north)
    match_id = sit(south, invitation).json()["id"]
    late = pages(make_player("east")).post(f"{invitation.get_absolute_url()}accept/")
    assert late.status_code == 409
    assert "This seat is already taken." in late.text
    assert "Play a club player" in late.text
    assert match_id not in late.text


def test_declining_and_withdrawing(north, south):
    declined, withdrawn = (offer(north, opponent=south).get_absolute_url() for _ in range(2))
    assert pages(south).post(f"{declined}decline/").url == "/"
    assert "was declined" in pages(south).get(declined).text
    assert pages(north).post(f"{withdrawn}withdraw/").url == "/"
    assert "was withdrawn" in pages(south).post(f"{withdrawn}decline/", follow=True).text
