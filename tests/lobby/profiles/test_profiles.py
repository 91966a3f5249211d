import re

from lobby.afterword.kudos import give_kudos, set_revoked
from tests.harness.matches import new_match
from tests.harness.players import Api, make_player, pages
from tests.harness.words import finished
from tests.lobby.offers import offer


def test_a_profile_shows_authority_partners_and_results(north, south, clock):
    west = make_player("Иван")
    for host, guest in [(north, south), (north, south), (west, north)]:
        give_kudos(match=finished(host, guest), giver=host, text="zebra")
    new_match(north, south)
    expected = {
        "name": "north",
        "authority": 4,
        "partners": 2,
        "played": 3,
        "won": 2,
        "punctuality": 1.0,
        "joined": north.joined_at.date().isoformat(),
    }
    assert Api(south).get("players/NORTH/").json().items() >= expected.items()
    page = pages(south).get("/players/north/").text
    assert "Authority, from 2 partners" in page
    assert "100%" in page
    assert "zebra" not in page
    assert Api(south).get("players/иван/").json()["authority"] == 1


def test_a_newcomer_has_no_punctuality_and_a_stranger_no_profile(north):
    assert Api(north).get("players/north/").json()["punctuality"] is None
    assert "Block this player" not in pages(north).get("/players/north/").text
    assert Api(north).get("players/nobody/").status_code == 404
    assert pages(north).get("/players/nobody/").status_code == 404
    assert Api(north).get("players/a%00b/").status_code in (400, 404)


def test_an_authority_of_0_is_shown_nowhere(north, south):
    match = new_match(north, south)
    paths = ["/lobby/tables/", "/members/", "/players/south/", match.get_absolute_url()]
    paths.append(offer(south, public=True).get_absolute_url())

    def stars():
        return ['href="#icon-star"' in pages(north).get(path).text for path in paths]

    assert not any(stars())
    give_kudos(match=finished(north, south), giver=north, text="Thanks")
    assert all(stars())


def test_a_name_with_a_space_and_an_apostrophe_leads_everywhere(north):
    name = "Анна Мар’яна"
    make_player(name, email="m@example.org")
    browser = pages(north)
    links = re.findall(r'href="(/(?:players|new)/[^"]*%20[^"]*)"', browser.get("/members/").text)
    assert len(links) == 2
    for link in links:
        assert name in browser.get(link).text
    assert Api(north).post("invitations/", {"opponent": name}).json()["opponent"] == name


def test_the_mood_counts_the_words_of_seven_days_that_were_not_revoked(north, south, clock):
    west = make_player("west")
    matches = [finished(north, south) for _ in range(5)]
    assert "No warm words yet" in pages(west).get("/club/").text
    for match in matches:
        clock.run(days=1)
        give_kudos(match=match, giver=north, text="Thanks")
    assert "said 5 times" in pages(west).get("/club/").text
    clock.run(days=3)
    set_revoked(match=matches[-1], giver=north, revoked=True)
    assert Api(west).get("afterword/").json()["this_week"] == 3
