"""A hand's plays by one seat, each with what that seat could see as it chose."""

from bisect import bisect_left
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max

from games.log.history import CARD_PLAYS, replay_hands
from games.models import Match
from games.rules.cards import Card
from games.rules.entries import Move, Seat
from games.rules.hand import Hand
from games.rules.position import Position
from games.rules.score import Game, Sheet
from games.rules.view import SeatView, seat_view


class Choice(NamedTuple):
    number: int  # in the log
    view: SeatView
    move: Move
    drawn: Card | None


class SeatHistory(NamedTuple):
    dealt: SeatView
    choices: list[Choice]
    ended_at: datetime


def seat_history(match: Match, seat: Seat, hand_number: int) -> SeatHistory:
    """No other hand is replayed, so a late hand costs no more than an early one."""
    rules, sheet = replace(match.parsed_rules, hands_at_once=1), match.position.sheet
    last_entries = match.log.filter(hand__in=sheet.numbers).values("hand").order_by()
    endings = sorted(last_entries.annotate(last=Max("number")).values_list("last", flat=True))

    def view_at(number: int, hand: Hand) -> SeatView:
        then = _sheet_after(sheet, bisect_left(endings, number), rules.target)
        return seat_view(Position(rules, then, hand), seat)

    (row, _deal, before), *later = replay_hands(match, [hand_number])
    dealt, choices = view_at(row.number, before), []
    for row, entry, after in later:
        if isinstance(entry, Move) and entry.seat == seat and entry.action in CARD_PLAYS:
            choices.append(Choice(row.number, view_at(row.number, before), entry, after.drawn))
        before = after
    return SeatHistory(dealt, choices, row.at)


def _sheet_after(sheet: Sheet, count: int, target: int) -> Sheet:
    """As much of it as the expert reads, when only so many hands had ended."""
    lines, games = sheet.lines[:count], []
    for game in range(len(sheet.games)):
        won = [[x.points for x in lines if x.winner == s and game in x.games] for s in (0, 1)]
        winner = next((seat for seat in (0, 1) if sum(won[seat]) >= target), None)
        games.append(Game((sum(won[0]), sum(won[1])), (len(won[0]), len(won[1])), winner))
    return Sheet(tuple(games), lines, numbers=sheet.numbers[:count])
