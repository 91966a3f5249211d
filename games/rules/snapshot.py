"""A position as JSON, for the match row that caches it.

Every move reads and writes one, so cards go in as numbers and masks.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from games.rules.cards import Card
from games.rules.entries import Action
from games.rules.hand import Hand, Phase, Step
from games.rules.position import Attendance, Ending, Position
from games.rules.score import Game, Line, Sheet
from games.rules.showdown import Result, showdown
from games.rules.variants import Rules, read_rules, write_rules

# Version 1 has no `version`, and one hand at a time.
VERSION = 2

_ACTIONS = {action.value: action for action in Action}
_RESULTS = {result.value: result for result in Result}


def write_position(position: Position) -> dict[str, Any]:
    sheet = position.sheet
    return {
        "version": VERSION,
        "rules": write_rules(position.rules),
        "games": [[list(g.points), list(g.hands_won), g.winner] for g in sheet.games],
        "lines": [
            [result, winner, points, deadwood and list(deadwood), list(games)]
            for result, winner, points, deadwood, games in sheet.lines
        ],
        "reach": list(sheet.reach),
        "numbers": list(sheet.numbers),
        "hand": position.hand and _write_hand(position.hand),
        "others": [_write_hand(hand) for hand in position.others],
        "turn_begun": position.turn_begun,
        "attendance": [record._asdict() for record in position.attendance],
        "ended_by": position.ended_by,
        "winner": position.winner,
    }


def _upgraded(data: dict[str, Any]) -> dict[str, Any]:
    version = data.get("version", 1)
    if version > VERSION:
        raise ValueError(f"A later release wrote this snapshot, as version {version}.")
    if version == 1:
        hand, ended = data["hand"], len(data["lines"])
        hand = hand and hand | {"number": ended + (hand["phase"] != Phase.OVER)}
        numbers = range(1, ended + 1)
        return data | {"hand": hand, "numbers": numbers, "others": [], "turn_begun": False}
    return data


def read_position(data: dict[str, Any]) -> Position:
    data = _upgraded(data)
    rules = read_rules(data["rules"])
    first, second = data["attendance"]
    return Position(
        rules,
        _read_sheet(data),
        data["hand"] and _read_hand(data["hand"], rules.big_gin_bonus),
        (Attendance(**first), Attendance(**second)),
        data["ended_by"] and Ending(data["ended_by"]),
        data["winner"],
        tuple(_read_hand(hand, rules.big_gin_bonus) for hand in data["others"]),
        data["turn_begun"],
    )


class Outline(NamedTuple):
    """How a match stands, with no hidden card: all that a list of matches needs."""

    rules: Rules
    sheet: Sheet
    phase: Phase  # of the hand to be played next
    upcard: Card | None  # of the same
    hands_waiting: int  # for the player on turn
    missed_last: tuple[bool, ...]  # by seat


def read_outline(data: dict[str, Any]) -> Outline:
    """Of a match that has been dealt."""
    data = _upgraded(data)
    following = data["hand"]
    waiting = sum(hand["turn"] == following["turn"] for hand in (following, *data["others"]))
    return Outline(
        rules=read_rules(data["rules"]),
        sheet=_read_sheet(data),
        phase=Phase(following["phase"]),
        upcard=following["pile"][-1] if following["pile"] else None,
        hands_waiting=waiting,
        missed_last=tuple(record["missed_last"] for record in data["attendance"]),
    )


def _read_sheet(data: dict[str, Any]) -> Sheet:
    games = tuple(Game(tuple(points), tuple(won), winner) for points, won, winner in data["games"])
    lines = tuple(
        Line(_RESULTS[result], winner, points, deadwood and tuple(deadwood), tuple(reached))
        for result, winner, points, deadwood, reached in data["lines"]
    )
    return Sheet(games, lines, tuple(data["reach"]), tuple(data["numbers"]))


def _write_hand(hand: Hand) -> dict[str, Any]:
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "first_upcard": hand.first_upcard,
        "held": list(hand.held),
        "stock": list(hand.stock),
        "pile": list(hand.pile),
        "turn": hand.turn,
        "phase": hand.phase,
        "drawn": hand.drawn,
        "turns_without_stock": hand.turns_without_stock,
        "steps": [list(step) for step in hand.steps],
        "knock_card": hand.knock_card,
        "knock_melds": hand.showdown and list(hand.showdown.knocker.melds),
    }


def _read_hand(data: dict[str, Any], big_gin_bonus: int) -> Hand:
    hand = Hand(
        dealer=data["dealer"],
        first_upcard=data["first_upcard"],
        held=tuple(data["held"]),
        stock=tuple(data["stock"]),
        pile=tuple(data["pile"]),
        turn=data["turn"],
        phase=Phase(data["phase"]),
        drawn=data["drawn"],
        turns_without_stock=data["turns_without_stock"],
        steps=tuple(Step(seat, _ACTIONS[action], card) for seat, action, card in data["steps"]),
        knock_card=data["knock_card"],
        number=data["number"],
    )
    if data["knock_melds"] is None:
        return hand
    knocker, defender = hand.held[hand.turn], hand.held[1 - hand.turn]
    shown = showdown(knocker, tuple(data["knock_melds"]), defender, big_gin_bonus)
    return replace(hand, showdown=shown)
