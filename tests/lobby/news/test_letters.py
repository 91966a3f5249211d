import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from games.clock.absences import book_absence
from ginclub.accounts.models import Player
from ginclub.notices.models import Preferences
from lobby.afterword.kudos import give_kudos
from lobby.members.blocks import block
from lobby.news.letters import post_letters
from tests.harness.matches import new_match, play_out
from tests.harness.players import Api, exported, make_player, pages
from tests.lobby.championships.cup import Cup
from tests.lobby.offers import ban, offer


@pytest.fixture
def letters(clock, north, sent):
    """Those that north gets when so much time has passed."""

    def sweep(**later):
        clock.run(**later)
        post_letters()
        subjects = ("Your week at the club", "Ваша неделя в клубе")
        return [mail for mail in sent() if mail.subject in subjects and mail.to == [north.email]]

    return sweep


def test_there_is_a_letter_only_with_something_to_tell_and_after_a_week_away(letters, north):
    assert letters(days=30) == []
    cup = Cup(0, start=False)
    [letter] = letters(days=1)
    assert "“Winter Cup” is open" in letter.body
    assert letters(days=6) == []
    pages(north)
    assert letters(days=7) == []
    assert len(letters(days=1)) == 1
    Api(north).post(f"{cup.path}entry/")
    assert letters(days=9) == []


def test_it_says_who_waits_and_what_they_missed(letters, north, south, clock):
    clock.run(days=8)
    ended = play_out(new_match(north, south, target=1))
    give_kudos(match=ended, giver=south, text="Not for the mail")
    new_match(north, make_player("partner"))
    offer(make_player("friend"), opponent=north)
    offer(make_player("stranger"), public=True)
    offer(pest := make_player("pest"), public=True)
    block(player=north, other=pest)
    [letter] = letters(hours=1)
    for line in ("your move: partner", "to play: friend", "partner: stranger\n", "from: south"):
        assert line in letter.body
    assert "won the match" in letter.body
    assert not re.search("pest|Not for", letter.body)


@pytest.mark.both_databases
def test_it_stops_after_four_that_brought_no_visit_until_the_next_visit(letters, north, clock):
    Cup(0, start=False)
    assert [len(letters(days=7)) for _ in range(7)] == [1, 1, 1, 1, 0, 0, 0]
    assert exported(north)["weekly_letter"]["unanswered"] == 4
    pages(north)
    clock.run(days=1)
    assert [len(letters(days=7)) for _ in range(5)] == [1, 1, 1, 1, 0]


def test_its_link_stops_only_the_letter(letters, north):
    Player.objects.filter(pk=north.pk).update(language="ru")
    Cup(0, start=False)
    [letter] = letters(days=8)
    assert "открыта запись" in letter.body
    assert Client().post(letter.extra_headers["List-Unsubscribe"].strip("<>")).status_code == 200
    assert Preferences.objects.get().switched_off == {"mail": ["letter"]}
    assert letters(days=8) == []


@pytest.mark.parametrize("why", ["away", "banned", "program", "came_meanwhile"])
def test_some_get_none(letters, north, clock, why):
    Cup(0, start=False)
    clock.run(days=8)
    {
        "away": lambda: book_absence(player=north, days=5),
        "banned": lambda: ban(north),
        "program": lambda: Player.objects.filter(pk=north.pk).update(is_program=True),
        "came_meanwhile": lambda: (post_letters(), pages(north)),
    }[why]()
    assert letters(hours=1) == []


def test_an_upgrade_sends_no_letter_to_whoever_had_stopped_all_mail(north, south):
    migration = import_module("ginclub.notices.migrations.0005_spare_the_unsubscribed")
    stopped = {"mail": sorted(migration.EARLIER_KINDS), "push": ["turn"]}
    Preferences.objects.create(player=north, switched_off=stopped)
    migration.spare_the_unsubscribed(apps, SimpleNamespace(connection=connection))
    preferences = Preferences.objects.get()
    assert [preferences.wants("letter", channel) for channel in stopped] == [False, True]
