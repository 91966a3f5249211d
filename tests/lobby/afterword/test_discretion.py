"""Whoever said the words never learns that they were read, hidden, reported or blocked."""

import pytest
from django.db import transaction

from ginclub.notices.models import Notice, NoticeKind
from ginclub.serving.watcher import read_stamps
from lobby.afterword import kudos
from lobby.members.blocks import block, unblock
from lobby.talk import remarks
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, exported, pages, refusal
from tests.harness.words import page_text

WORDS = "zebra crossing"


@pytest.fixture
def match(north, south, clock):
    return play_turn(play_turn(new_match(north, south)))


def all_that_reaches(player, match):
    api, browser, table = Api(player), pages(player), match.get_absolute_url()
    calls = [f"matches/{match.pk}/{part}" for part in ("", "kudos/", "talk/", "talk/state/")]
    calls += ["afterword/", "players/north/", "players/south/"]
    paths = [table, f"{table}talk/", "/", "/players/north/", "/players/south/"]
    parts = [f"{table}talk/", f"{table}afterword/"]
    return {
        "api": [api.get(call).text for call in calls],
        "pages": [page_text(browser.get(path, follow=True)) for path in paths],
        "parts": [page_text(browser.get(part, headers={"HX-Request": "true"})) for part in parts],
        "events": read_stamps([f"talk:{match.pk}", f"afterword:{match.pk}", f"lobby:{player.pk}"]),
        "notices": list(Notice.objects.filter(player=player).values_list("writer", "channel")),
        "export": {name: exported(player)[name] for name in ("authority", "kudos", "table_talk")},
    }


def speak(match, speaker, *, to_the_end):
    remarks.say(match=match, speaker=speaker, text=WORDS)
    if to_the_end:
        kudos.give_kudos(match=resign(match, speaker), giver=speaker, text=WORDS)


@pytest.mark.parametrize("to_the_end", [False, True])
def test_a_complaint_hides_words_from_the_reporter_and_nothing_changes_for_the_accused(
    north, south, match, to_the_end
):
    remarks.say(match=match, speaker=south, text="My own words")
    speak(match, north, to_the_end=to_the_end)
    before = all_that_reaches(north, match)
    assert WORDS in str(all_that_reaches(south, match))

    kudos.hide_reported(match=match, reporter=south)
    remarks.set_hidden(match=match, player=south, hidden=True)

    assert all_that_reaches(north, match) == before
    reporter_gets = str(all_that_reaches(south, match))
    assert WORDS not in reporter_gets
    assert "My own words" in reporter_gets


def test_reading_and_hiding_change_nothing_for_the_speaker(north, south, match):
    speak(match, north, to_the_end=True)
    before = all_that_reaches(north, match)
    remarks.mark_seen(match=match, player=south)
    kudos.set_hidden(match=match, player=south, hidden=True)
    assert all_that_reaches(north, match) == before


@pytest.mark.parametrize("to_the_end", [False, True])
def test_a_blocked_players_words_never_arrive_and_all_looks_as_usual(
    north, south, match, to_the_end
):
    with transaction.atomic():
        speak(match, north, to_the_end=to_the_end)
        unblocked = all_that_reaches(north, match)
        transaction.set_rollback(True)

    block(player=south, other=north)
    speak(match, north, to_the_end=to_the_end)

    assert all_that_reaches(north, match) == unblocked
    unblock(player=south, other=north)
    assert WORDS not in str(all_that_reaches(south, match))
    assert not Notice.objects.filter(kind=NoticeKind.KUDOS).exists()


def test_the_one_who_blocks_is_told_why_they_cannot_speak(north, south, match):
    block(player=south, other=north)
    api, body = Api(south), {"text": WORDS}
    assert refusal(api.post(f"matches/{match.pk}/talk/", body)) == (403, "blocked")
    resign(match, north)
    assert refusal(api.post(f"matches/{match.pk}/kudos/", body)) == (403, "blocked")
    assert "You have blocked this player" in pages(south).get(match.get_absolute_url()).text
