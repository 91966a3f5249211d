"""Matches at chosen moments, in one real club that a module's tests share."""

from functools import reduce
from typing import NamedTuple

import pytest
from django.db import transaction
from django.test import override_settings

from games.clock.deadlines import Timekeeper
from games.clock.extensions import give_time
from games.log.append import LogAppender
from games.play.moves import advance_match
from games.rules.cards import NAMES
from games.rules.view import clock_move
from ginclub.accounts.models import Player
from tests.harness.club import Club, Member
from tests.harness.matches import fresh, new_match, play, stacked_deck

DEFENDER = "Ah 3h 5h 7h Jh 2d 4d 6d 8d Qc"
ONE_WAY = stacked_deck("2s 3s 4s 5s 6s 7s 9h 9d 9c Kd", DEFENDER, "Ts Th")
TWO_WAYS = stacked_deck("3s 4s 5s 3c 3d Tc Td Th Ts Kd", "6s 7s 8c 8d 8h Jh Qh Kh Ad 2d", "Ac")


def idle_turn(match):
    """Passes, or discards what it draws, in every hand that waits."""
    match = fresh(match)
    turn = match.turn
    while match.turn == turn:
        move = clock_move(match.view(turn))
        match = play(match, move.action + ("" if move.card is None else f" {NAMES[move.card]}"))
    return match


def knock(reader, other):
    return [play(new_match(reader, other, deck=TWO_WAYS), "draw_upcard")]


def writing(reader, other):
    return [new_match(reader, other)]


def live(reader, other):
    return [new_match(other, reader, pace="live")]


def tabs(reader, other):
    return [new_match(other, reader, pace="live") for _ in range(6)]


def drawing(reader, other):
    """The reader is to draw, with the queen of clubs on the pile."""
    match = new_match(reader, other, deck=ONE_WAY)
    return [play(match, "draw_upcard", "discard Kd", "draw_upcard", "discard Qc")]


def short(reader, other):
    """Two matches of three hands at once, which the first knock ends."""
    return [new_match(reader, other, deck=ONE_WAY, hands_at_once=3, target=1) for _ in range(2)]


def visiting(reader, other):
    matches = [new_match(reader, other, hands_at_once=5) for _ in range(2)]
    return [reduce(lambda match, _: idle_turn(match), range(4), match) for match in matches]


def fullest(reader, other):
    """The clock has played the reader's last turn, and the opponent has since taken a card and
    twice given time: every line that the table can show at once."""
    rules = {"variant": "hollywood", "double_spades": True, "target": 500, "hands_at_once": 8}
    match = new_match(reader, other, deck=ONE_WAY, **rules)
    match = fresh(idle_turn(idle_turn(match)))
    with transaction.atomic():
        keeper = Timekeeper()
        log = LogAppender(match, keeper.now)
        while match.turn == 0:
            log.play(clock_move(match.view(0)))
        advance_match(log, keeper)
    idle_turn(play(match, "draw_upcard", "discard Jh"))
    for _ in range(2):
        give_time(match_id=match.pk, player=other)
    return [match]


def build(club, scene, *names):
    members = club.members(*names)
    with override_settings(GINCLUB_LIVE_SECONDS=600):
        matches = club.inside(lambda: globals()[scene](*map(Player.objects.named, names)))
    return Scene(club, *members, [match.pk for match in matches])


class Scene(NamedTuple):
    club: Club
    reader: Member
    other: Member
    ids: list[str]

    def open(self, visit, number=0, **options):
        page = visit(self.club, self.reader, **{"reduced_motion": "reduce"} | options)
        page.goto(f"/matches/{self.ids[number]}/")
        return page

    def log(self, number=0):
        entries = self.reader.get(f"matches/{self.ids[number]}/moves/").json()["results"]
        return [entry["action"] for entry in entries]


def scenes_fixture(*wanted):
    """Each of `wanted` is a scene and its two players' names. A scene is found by its reader's."""

    @pytest.fixture(scope="module")
    def scenes(tmp_path_factory):
        with Club(tmp_path_factory.mktemp("club")) as club:
            yield {reader: build(club, scene, reader, other) for scene, reader, other in wanted}
        assert "Traceback" not in club.log.read_text()

    return scenes
