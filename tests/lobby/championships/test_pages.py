import re

from django.utils.html import strip_tags

from games.rules.variants import Rules
from lobby.championships import live
from lobby.championships.actions.stages import advance_championships
from lobby.championships.models import Championship
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, make_player, pages
from tests.lobby.championships.cup import Cup

FORM = {
    "name": "<b>Cup</b>",
    "starts_at": "2027-01-10T12:00",
    "stage_days": 28,
    "group_size": 6,
    "target": 100,
    "hands_at_once": 5,
    "variant": "classic",
    "rated": "on",
}


def test_an_admin_founds_one_and_a_member_enters_and_withdraws(clock, north):
    admin = pages(make_player("admin", is_admin=True, time_zone="Europe/Moscow"))
    refused = admin.post("/championships/new/", FORM | {"starts_at": "2026-01-10T12:00"})
    assert refused.status_code == 400
    assert "must lie in the future" in refused.text
    assert 'value="&lt;b&gt;Cup&lt;/b&gt;"' in refused.text

    path = admin.post("/championships/new/", FORM)["Location"]
    founded = Championship.objects.get()
    assert (founded.starts_at.hour, founded.rated, founded.rules["hands_at_once"]) == (9, True, 5)
    assert "taking entries already" in admin.post("/championships/new/", FORM).text
    member = pages(north)
    assert path in member.get("/").text
    page = member.get(path).text
    assert "<b>Cup" not in page
    assert "days away and automatic gifts of time do not apply" in page
    assert "You are entered" in member.post(path + "enter/", follow=True).text
    assert "you have entered" in member.get("/championships/").text
    assert "you have entered" not in admin.get("/championships/").text
    assert "You are entered" not in member.post(path + "withdraw/", follow=True).text


def test_the_form_takes_write_rules_and_the_page_names_them(clock):
    admin = pages(make_player("admin", is_admin=True))
    rare = {"variant": "oklahoma", "double_spades": "on", "big_gin_bonus": 31, "streak_bonus": 20}
    page = admin.post("/championships/new/", FORM | rare, follow=True).text.lower()
    assert Championship.objects.get().rules == rare | {
        "double_spades": True,
        "target": 100,
        "hands_at_once": 5,
    }
    assert all(rule in page for rule in ("oklahoma", "spades", "big gin", "streak"))


def test_the_lobby_tells_a_championships_matches_from_the_others(north):
    player = Cup(3).players[0]
    new_match(player, north)
    lists = (pages(player).get(f"/lobby/{one}/").text for one in ("my-turn", "waiting"))
    assert "".join(lists).count(">championship<") == 2


def test_withdraw_on_a_page_drawn_before_the_start_resigns_nothing(db):
    cup = Cup(3)
    browser = pages(cup.players[0])
    assert browser.post(f"/{cup.path}withdraw/").status_code == 409
    assert cup.match(0, 1).is_running
    browser.post(f"/{cup.path}withdraw/", {"resign": "yes"})
    assert not cup.match(0, 1).is_running


def test_the_cross_table_shows_what_the_api_gives_and_its_stamp_follows(north):
    cup = Cup(3, rules=Rules(target=500))
    stamps = [live.stamps([cup.id])]
    running = cup.match(0, 1)
    while not running.position.sheet.lines:
        running = play_turn(running)
    stamps.append(live.stamps([cup.id]))
    resign(cup.match(1, 2), cup.players[1])
    stamps.append(live.stamps([cup.id]))
    assert len({stamp[cup.id] for stamp in stamps}) == 3

    page = pages(north).get(f"/{cup.path}").text
    rows = re.findall(r">(p\d)</a>.*?<b>(\S+)</b>", page, re.S)
    assert rows == [(row["name"], f"{row['points']:.0f}") for row in cup.groups()[0]["standings"]]
    assert "{} : {}".format(*cup.meeting(running)["score"]) in strip_tags(page)
    assert running.pk not in page
    assert running.pk in pages(cup.players[0]).get(f"/{cup.path}").text
    assert cup.path in pages(cup.players[0]).get(f"/matches/{running.pk}/options/").text


def next_step(player, cup):
    """The words at the head of the page, and where its button leads."""
    head = re.search(
        r'<section class="panel felt.*?</section>', pages(player).get(f"/{cup.path}").text, re.S
    )[0]
    return " ".join(strip_tags(head).split()), re.findall(r'<a [^>]*href="([^"]*)"', head)


def test_the_page_begins_with_the_readers_next_step(clock, north):
    cup = Cup(3)
    me, first, second = cup.players[0], cup.match(0, 1), cup.match(0, 2)

    def pass_turn(match, to_me):
        clock.run(minutes=1)
        match = play_turn(match)
        return match if (match.player_at(match.turn) == me) == to_me else pass_turn(match, to_me)

    for match in (second, first) * 2:  # past the first turns, which are longer and fall by lot
        play_turn(match)
    second, first = pass_turn(second, True), pass_turn(first, True)
    words, links = next_step(me, cup)
    assert words.startswith("p2 is waiting for your play Deadline: ")  # the nearer of the two
    assert links == [second.get_absolute_url()]
    pass_turn(second, False)
    assert next_step(me, cup)[1] == [first.get_absolute_url()]
    pass_turn(first, False)
    words, links = next_step(me, cup)
    assert (words.startswith("It is your opponents’ turn"), links) == (True, [])
    resign(first, cup.players[1])
    resign(second, cup.players[2])
    assert "Your place in the group so far: 1. The stage ends on" in next_step(me, cup)[0]
    assert "You are not playing in this stage" in next_step(north, cup)[0]


def test_others_can_look_over_a_match_only_once_it_has_ended(north, south):
    cup = Cup(3)
    match, private = cup.match(0, 1), resign(new_match(cup.players[0], south), south)

    def answers(match):
        path = f"championships/matches/{match.pk}/"
        return [pages(north).get(f"/{path}replay/"), Api(north).get(path + "record/")]

    assert [answer.status_code for answer in answers(match) + answers(private)] == [404] * 4
    resign(match, match.host)
    assert [answer.status_code for answer in answers(match)] == [200, 200]
    assert f"{match.pk}/replay/" in pages(north).get(f"/{cup.path}").text


def test_a_champion_stands_on_the_roll_of_honour_and_their_profile(north):
    cup = Cup(3)
    cup.resign_to_lower_numbers()
    advance_championships()
    for path in ("/championships/", "/championships/champions/", "/players/p0/"):
        text = strip_tags(pages(north).get(path).text)
        assert ("Winter Cup" in text, "p0" in text) == (True, True)
    assert "Winter Cup" not in pages(north).get("/players/p1/").text
