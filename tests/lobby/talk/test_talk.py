from datetime import timedelta

import pytest
from django.utils import timezone

from ginclub.serving.watcher import read_stamps
from lobby.talk import remarks
from lobby.talk.models import Remark
from tests.harness.matches import fresh, new_match, play_turn, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.words import ESCAPED, MARKUP, leave, page_text


@pytest.fixture
def match(north, south, clock):
    return new_match(north, south)


def say(match, speaker, text="Nice weather"):
    return Api(speaker).post(f"matches/{match.pk}/talk/", {"text": text})


def heard(match, reader):
    said = Api(reader).get(f"matches/{match.pk}/talk/").json()["results"]
    return [(remark["speaker"], remark["text"]) for remark in said]


def state(match, player, **switch):
    method = "PUT" if switch else "GET"
    return Api(player).request(method, f"matches/{match.pk}/talk/state/", switch or None).json()


def test_the_two_talk_outside_the_log(north, south, match):
    before = Api(south).get(f"matches/{match.pk}/").json()
    assert say(match, north, MARKUP).status_code == 201
    assert say(match, south, " Indeed\r\n").status_code == 201
    assert heard(match, north) == heard(match, south) == [("north", MARKUP), ("south", "Indeed")]
    assert Api(south).get(f"matches/{match.pk}/").json() == before


def test_nobody_else_listens_or_speaks(match):
    stranger = make_player("west")
    assert say(match, stranger).status_code == 404
    assert Api(stranger).get(f"matches/{match.pk}/talk/").status_code == 404
    assert state(match, stranger, on=False)["error"]["code"] == "not_found"
    assert pages(stranger).get(f"/matches/{match.pk}/talk/").status_code == 404


def test_words_are_unread_until_the_listener_says_so(north, south, match):
    say(match, north)
    heard(match, south)
    assert [state(match, player)["unread"] for player in (north, south)] == [0, 1]
    assert Api(south).post(f"matches/{match.pk}/talk/seen/").status_code == 204
    assert state(match, south)["unread"] == 0


def test_either_turns_it_off_and_only_they_turn_it_on(north, south, match):
    assert not state(match, south, on=False)["on"]
    assert not state(match, north, on=True)["partner_on"]
    assert {refusal(say(match, player)) for player in (north, south)} == {(409, "talk_off")}
    state(match, south, on=True)
    assert say(match, north).status_code == 201


def test_a_muted_player_has_only_the_ready_phrases(north, match):
    north.muted_until = timezone.now() + timedelta(days=7)
    north.save()
    assert refusal(say(match, north)) == (403, "muted")
    phrases = [*state(match, north)["phrases"], "Удачи!"]
    assert {say(match, north, phrase).status_code for phrase in phrases} == {201}
    assert 'class="saying"' not in pages(north).get(f"/matches/{match.pk}/talk/").text


def test_twenty_messages_a_minute(north, south, match, clock, settings):
    settings.GINCLUB_RATE_LIMITS = True
    assert [say(match, north).status_code for _ in range(21)] == [201] * 20 + [429]
    assert say(match, south).status_code == 201
    clock.run(seconds=60)
    assert say(match, north).status_code == 201


def test_a_match_holds_only_so_many(north, south, match):
    said = [Remark(match=match, speaker=north, text="!") for _ in range(remarks.MOST_IN_A_MATCH)]
    Remark.objects.bulk_create(said)
    assert refusal(say(match, north)) == (409, "talk_full")
    assert say(match, south).status_code == 201


def test_bad_words_are_refused(north, match):
    texts = ["", "\u200b", "я" * 201, "a\0", "\ud800", None]
    assert {say(match, north, text).status_code for text in texts} == {400}
    assert heard(match, north) == []


def test_a_club_player_does_not_talk(north):
    api = Api(north)
    practice = api.post("invitations/", {"club_player": "novice"}).json()["match"]
    assert refusal(api.post(f"matches/{practice}/talk/", {"text": "Hi"})) == (409, "no_talk")


def test_the_end_closes_the_talk_and_leaves_it_on_the_summary(north, south, match):
    say(match, north, MARKUP)
    resign(play_turn(play_turn(match)), north)
    assert refusal(say(match, north)) == (409, "match_over")
    assert ESCAPED in pages(south).get(match.get_absolute_url()).text


def test_an_open_table_learns_of_words_switches_and_the_end_but_not_of_moves(north, south, match):
    def stamp():
        return read_stamps([f"talk:{match.pk}"])[f"talk:{match.pk}"]

    first = stamp()
    assert f'data-stamp="{first}"' in pages(north).get(match.get_absolute_url()).text
    play_turn(match)
    assert stamp() == first
    stamps = {first}
    for change in (
        lambda: say(match, north),
        lambda: state(match, south, on=False),
        lambda: resign(fresh(match), north),
    ):
        change()
        assert stamp() not in stamps
        stamps.add(stamp())


def test_the_talk_works_without_javascript(north, south, match):
    talk, browser = f"/matches/{match.pk}/talk/", pages(north)
    assert ESCAPED in browser.post(talk, {"text": MARKUP}, follow=True).text
    assert ESCAPED in pages(south).get(match.get_absolute_url()).text
    refused = browser.post(talk, {"text": MARKUP.ljust(201, "!")})
    assert refused.status_code == 400
    assert f'value="{ESCAPED}!!' in refused.text
    assert ESCAPED not in browser.post(f"{talk}switch/", follow=True).text
    assert "prefers to play in silence" in pages(south).get(talk).text
    assert ESCAPED in browser.post(f"{talk}switch/", {"on": ""}, follow=True).text


def test_words_are_exported_and_go_with_their_speaker(north, south, match):
    say(match, north, "Mine")
    say(match, south, "Yours")
    assert [remark["text"] for remark in exported(north)["table_talk"]] == ["Mine", "Yours"]
    leave(north)
    assert list(Remark.objects.values_list("text", flat=True)) == ["Yours"]
    assert heard(match, south) == [("south", "Yours")]
    assert "Yours" in pages(south).get(match.get_absolute_url()).text


def test_a_reply_clears_the_unread_count_by_the_api_as_on_the_page(north, south, match):
    say(match, north)
    say(match, south)
    assert [state(match, player)["unread"] for player in (north, south)] == [1, 0]
    pages(north).post(f"/matches/{match.pk}/talk/", {"text": "Quite"})
    assert [state(match, player)["unread"] for player in (north, south)] == [0, 1]


def test_the_table_brings_the_talk_at_once_only_if_some_is_unread(north, south, match):
    say(match, north)
    tables = [pages(player).get(match.get_absolute_url()).text for player in (north, south)]
    assert ["Nice weather" in table for table in tables] == [False, True]
    drawer = pages(north).get(f"/matches/{match.pk}/talk/?whole", headers={"HX-Request": "true"})
    assert "Nice weather" in drawer.text
    assert 'class="saying"' in drawer.text


@pytest.mark.parametrize("ended", [False, True])
def test_the_reader_can_show_what_a_complaint_hid(north, south, match, ended):
    say(match, north)
    if ended:
        resign(match, north)
    remarks.set_hidden(match=match, player=south, hidden=True)
    talk, browser = f"/matches/{match.pk}/talk/", pages(south)
    speakers_page = page_text(pages(north).get(talk))
    assert (heard(match, south), state(match, south)["hidden"]) == ([], 1)
    assert "1 message of your partner’s is hidden" in browser.get(talk).text
    assert "Nice weather" not in browser.get(talk).text
    assert "Nice weather" in browser.post(f"{talk}show/", follow=True).text
    assert page_text(pages(north).get(talk)) == speakers_page
    for hidden in (True, False):
        Api(south).request("PUT", f"matches/{match.pk}/talk/hidden/", {"hidden": hidden})
        assert bool(heard(match, south)) is not hidden


def test_talk_that_was_off_at_the_end_can_be_shown(north, south, match):
    say(match, north)
    state(match, south, on=False)
    resign(match, north)
    talk, summary = f"/matches/{match.pk}/talk/", pages(south).get(match.get_absolute_url()).text
    assert "Nice weather" not in summary
    assert f'href="{talk}"' in summary
    assert "Nice weather" in pages(south).get(talk).text


def test_report_stands_beside_the_partners_words(north, south, match):
    say(match, north)
    talk, report = f"/matches/{match.pk}/talk/", f"/matches/{match.pk}/complain/"
    assert [report in pages(one).get(talk).text for one in (north, south)] == [False, True]


def test_a_sign_in_by_an_admins_help_sees_no_trace_of_a_complaint(north, south, match):
    say(match, north)
    remarks.mark_seen(match=match, player=south)
    south.helped_at = timezone.now()
    south.save()
    browser, talk = pages(south), f"/matches/{match.pk}/talk/"

    def shown():
        return [
            page_text(browser.get(one)) for one in (talk, f"/api/v1{talk}", f"/api/v1{talk}state/")
        ]

    before = shown()
    remarks.set_hidden(match=match, player=south, hidden=True)
    assert shown() == before
