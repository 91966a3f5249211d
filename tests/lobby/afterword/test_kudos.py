from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.play.expiry import expire_due_turns
from ginclub.notices.tasks import send_due_mail
from lobby.afterword import kudos
from lobby.afterword.authority import authority_of
from lobby.afterword.models import Kudos
from tests.harness.matches import new_match, play_out, play_turn, sit_down
from tests.harness.players import Api, exported, make_player, refusal
from tests.harness.words import MARKUP, finished, leave, pass_upcard


def thank(match, giver, text="A fine game"):
    return Api(giver).post(f"matches/{match.pk}/kudos/", {"text": text})


def left_for(match, reader):
    return Api(reader).get(f"matches/{match.pk}/kudos/").json()["results"]


def points(*players):
    return [authority_of(player) for player in players]


def test_a_kudos_gives_two_and_one_and_only_once(north, south, clock):
    match = finished(north, south)
    answer = thank(match, north)
    assert answer.status_code == 201
    assert answer.json() == {
        "match": match.pk,
        "giver": "north",
        "giver_is_program": False,
        "receiver": "south",
        "receiver_is_program": False,
        "text": "A fine game",
        "hidden": False,
        "carries_points": True,
        "at": answer.json()["at"],
    }
    assert refusal(thank(match, north, "Again")) == (409, "already_given")
    assert points(north, south) == [1, 2]
    assert thank(match, south, "Thanks").status_code == 201
    assert points(north, south) == [3, 3]
    assert left_for(match, north) == left_for(match, south)
    assert [one["text"] for one in left_for(match, north)] == ["A fine game", "Thanks"]


def test_nobody_else_reads_or_writes(north, south):
    match, stranger = finished(north, south), make_player("west", is_moderator=True)
    thank(match, north)
    assert thank(match, stranger).status_code == 404
    assert Api(stranger).get(f"matches/{match.pk}/kudos/").status_code == 404


def test_a_match_won_on_score_or_on_time_has_an_afterword(north, south, clock):
    by_score = play_out(new_match(north, south, target=1))
    by_time = play_turn(play_turn(new_match(north, south, on_timeout="forfeit")))
    clock.run(hours=25)
    expire_due_turns()
    seen = [Api(north).get(f"matches/{match.pk}/").json() for match in (by_score, by_time)]
    assert [match["ended_by"] for match in seen] == ["score", "time"]
    assert [thank(match, north).status_code for match in (by_score, by_time)] == [201, 201]


def test_running_aborted_and_practice_matches_have_none(north, south, clock):
    match = new_match(north, south, on_timeout="forfeit")
    assert refusal(thank(match, north)) == (409, "match_running")
    clock.run(hours=25)
    expire_due_turns()
    assert refusal(thank(match, north)) == (409, "no_afterword")
    api = Api(north)
    practice = api.post("invitations/", {"club_player": "novice"}).json()["match"]
    api.post(f"matches/{practice}/moves/", {"action": "resign", "version": 1})
    assert refusal(thank(Match(pk=practice), north)) == (409, "no_afterword")
    assert points(north, south) == [0, 0]


def test_words_can_be_left_for_fourteen_days(north, south, clock):
    match = finished(north, south)
    clock.run(days=14)
    assert thank(match, north).status_code == 201
    clock.run(seconds=1)
    assert refusal(thank(match, south)) == (409, "too_late")


@pytest.mark.parametrize("text", ["", " \n ", "\u200b", "я" * 281, "a\0", "\ud800", None, ["a"]])
def test_bad_words_are_refused_and_use_up_nothing(north, south, text):
    match = finished(north, south)
    assert thank(match, north, text).status_code == 400
    assert thank(match, north).status_code == 201


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("!", "!"), ("🃏" * 280, "🃏" * 280), ("\ufeff a\r\nb ", "a\nb"), (MARKUP, MARKUP)],
    ids=["shortest", "longest", "line ends", "markup"],
)
def test_words_are_kept_as_text(north, south, typed, kept):
    match = finished(north, south)
    thank(match, north, typed)
    assert left_for(match, south)[0]["text"] == kept


def test_three_in_any_seven_days_carry_points(north, south, clock):
    def carries(giver=north, receiver=south):
        return thank(finished(giver, receiver), giver).json()["carries_points"]

    assert carries()
    clock.run(days=6)
    assert [carries(), carries(), carries()] == [True, True, False]
    assert points(north, south) == [3, 6]
    assert len(exported(south)["kudos"]) == 4
    assert carries(south, north)
    assert carries(north, make_player("west"))
    clock.run(days=1)
    assert [carries(), carries()] == [True, False]


def test_revoking_takes_both_shares_and_frees_no_place(north, south):
    first, *others = (finished(north, south) for _ in range(4))
    for match in (first, *others[:2]):
        thank(match, north)
    kudos.set_revoked(match=first, giver=north, revoked=True)
    thank(others[2], north)
    assert points(north, south) == [2, 4]
    kudos.set_revoked(match=first, giver=north, revoked=False)
    assert points(north, south) == [3, 6]


def test_a_notice_tells_of_the_words_without_quoting_them(north, south, mailoutbox):
    match = finished(north, south)
    thank(match, north, "zebra crossing")
    send_due_mail()
    [mail] = [mail for mail in mailoutbox if "Warm words" in mail.subject]
    assert mail.to == [south.email]
    assert match.get_absolute_url() in mail.body
    assert not any("zebra" in one.message().as_string() for one in mailoutbox)


def test_words_wait_until_they_are_seen(north, south):
    match, api = finished(north, south), Api(south)
    thank(match, north)
    left_for(match, south)
    assert api.get("afterword/").json()["waiting"] == [match.pk]
    assert api.post(f"matches/{match.pk}/kudos/seen/").status_code == 204
    assert api.get("afterword/").json()["waiting"] == []


def test_the_receiver_hides_words_and_keeps_the_points(north, south):
    match, api = finished(north, south), Api(south)
    hiding = f"matches/{match.pk}/kudos/hidden/"
    assert api.request("PUT", hiding, {"hidden": True}).status_code == 404
    thank(match, north)
    assert api.request("PUT", hiding, {"hidden": True}).status_code == 200
    assert [(one["text"], one["hidden"]) for one in left_for(match, south)] == [(None, True)]
    assert points(north, south) == [1, 2]
    api.request("PUT", hiding, {"hidden": False})
    assert left_for(match, south)[0]["text"] == "A fine game"


@pytest.mark.parametrize("phrase", ["Thank you for the match!", " спасибо  за партию! "])
def test_a_muted_player_has_only_the_ready_phrases(north, south, clock, phrase):
    north.muted_until = timezone.now() + timedelta(days=7)
    north.save()
    match, later = finished(north, south), finished(north, south)
    assert refusal(thank(match, north, f"{phrase} Not.")) == (403, "muted")
    assert thank(match, north, phrase).status_code == 201
    clock.run(days=7, seconds=1)
    assert thank(later, north).status_code == 201


def test_one_who_leaves_takes_their_words_and_not_the_partners_points(north, south):
    match, unanswered = finished(north, south), finished(north, south)
    thank(match, north, "Goodbye")
    thank(match, south, "Farewell")
    leave(north)
    assert list(Kudos.objects.values_list("text", flat=True)) == ["", "Farewell"]
    assert [(one["receiver"], one["text"]) for one in left_for(match, south)] == [
        (None, "Farewell")
    ]
    assert exported(south)["authority"] == 3
    assert refusal(thank(unanswered, south)) == (409, "partner_left")


@pytest.mark.both_databases
def test_requests_sent_together_count_once_and_keep_to_three_a_week(club):
    north, south = club.members("north", "south")
    matches = [sit_down(north, south)["id"] for _ in range(5)]
    for match in matches:
        pass_upcard([north, south], match)
        seen = pass_upcard([north, south], match)
        south.post(f"matches/{match}/moves/", {"action": "resign", "version": seen["version"]})

    def send(match):
        return north.post(f"matches/{match}/kudos/", {"text": "Thanks"}).status_code

    with ThreadPoolExecutor(10) as pool:
        assert sorted(pool.map(send, matches[:1] * 10)) == [201] + [409] * 9
        assert north.get("players/south/").json()["authority"] == 2
        assert sorted(pool.map(send, matches[1:] * 2)) == [201] * 4 + [409] * 4
    assert [north.get(f"players/{p.name}/").json()["authority"] for p in (north, south)] == [3, 6]
