import pytest
from django.utils.html import escape

from lobby.afterword.kudos import give_kudos
from lobby.talk.remarks import say
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import appeal, complain, decide, hear, reloaded, sanctioned


def test_the_queue_is_by_due_time(north, south, moderator, settings, clock):
    slow = complain(new_match(north, south))
    clock.run(minutes=1)
    settings.GINCLUB_COMPLAINT_SECONDS = 600
    urgent = complain(new_match(north, south))
    rows = Api(moderator).get("moderation/complaints/").json()["results"]
    assert [(row["id"], row["overdue"]) for row in rows] == [(urgent.pk, False), (slow.pk, False)]
    page = pages(moderator).get("/desk/").text
    assert page.index(urgent.pk) < page.index(slow.pk)
    assert "2 cases are waiting" in pages(moderator).get("/").text


def test_a_case_shows_both_players_other_cases(match, north, south, moderator):
    west = make_player("west")
    against_south = sanctioned(new_match(west, south), moderator, "warning").complaint
    by_north = complain(new_match(north, west))
    case = complain(match)
    others = Api(moderator).get(f"moderation/complaints/{case.pk}/").json()["other_cases"]
    assert [row["id"] for row in others["reporter"]] == [by_north.pk]
    assert [row["sanction"]["kind"] for row in others["accused"]] == ["warning"]
    page = pages(moderator).get(case.get_absolute_url()).text
    assert all(shown in page for shown in (against_south.pk, by_north.pk, "1 breach"))


def test_a_ready_answer_is_in_its_readers_language_and_needs_no_script(match, north, moderator):
    north.language = "ru"
    north.save()
    page = pages(moderator).get(complain(match).get_absolute_url(), {"ready": 1}).text
    assert ">You are right</a>" in page
    assert "что так вышло.</textarea>" in page
    assert 'value="upheld" checked' in page


def test_admins_appoint_and_remove_moderators(admin, moderator, north):
    route = "moderation/moderators/NORTH/"
    assert refusal(Api(moderator).request("PUT", route)) == (403, "not_an_admin")
    assert pages(moderator).post("/desk/moderators/", {"name": "north"}).status_code == 403
    assert "Nobody in the club" in pages(admin).post("/desk/moderators/", {"name": "nort"}).text
    pages(admin).post("/desk/moderators/", {"name": " North "})
    assert reloaded(north).is_moderator
    team = Api(admin).get("moderation/moderators/").json()["results"]
    assert [officer["name"] for officer in team] == ["admin", "moderator", "north"]
    assert Api(admin).request("DELETE", route).status_code == 204
    pages(admin).post("/desk/moderators/moderator/remove/")
    for former in (north, moderator):
        assert refusal(Api(former).get("moderation/complaints/")) == (403, "not_a_moderator")


def test_every_action_is_logged_for_admins_alone(match, moderator, admin):
    make_player("west")
    hear(appeal(sanctioned(match, moderator, "mute")), admin)
    for method in ("PUT", "PUT", "DELETE"):
        Api(admin).request(method, "moderation/moderators/west/")
    log = Api(admin).get("moderation/log/").json()["results"]
    assert [(act["actor"], act["kind"], act["subject"], act["sanction"]) for act in log] == [
        ("admin", "relieved", "west", ""),
        ("admin", "appointed", "west", ""),
        ("admin", "granted", "south", "mute"),
        ("moderator", "upheld", "south", "mute"),
    ]
    assert "Appeal granted" in pages(admin).get("/desk/log/").text
    assert Api(moderator).get("moderation/log/").status_code == 403
    assert pages(moderator).get("/desk/log/").status_code == 403


@pytest.mark.parametrize(
    "words", ['<img src=x onerror="go()">', "=SUM(A1) {{ 7|add:7 }} %(time)s", "one\nBcc: two"]
)
def test_anyones_words_stay_text(north, south, moderator, mail, words):
    match = play_turn(play_turn(new_match(north, south)))
    say(match=match, speaker=south, text=words)
    give_kudos(match=resign(match, north), giver=south, text=words)
    case = complain(match, text=words)
    desk = pages(moderator)
    assert escape(words) in desk.get("/desk/").text
    filed = appeal(decide(case, moderator, answer=words, sanction="warning").sanction, words)
    assert escape(words) in desk.get("/desk/").text
    hear(filed, moderator, answer=words)

    assert desk.get(filed.get_absolute_url()).text.count(escape(words)) == 6
    for player in (north, south):
        assert pages(player).get("/complaints/").text.count(escape(words)) == 2
    assert Api(north).get("complaints/").json()["results"][0]["answer"] == words
    answers = [letter for letter in mail() if letter.subject.startswith(("Your co", "Your ap"))]
    assert len(answers) == 2
    for letter in answers:
        assert words in letter.body
        assert all(escape(line) in letter.alternatives[0].content for line in words.split("\n"))
        assert "Bcc" not in letter.message()
