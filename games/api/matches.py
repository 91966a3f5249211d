"""A match and its log in JSON, as one seat sees them."""

from typing import Any

from games.clock.deadlines import Timekeeper
from games.log.history import Event, finished_hands
from games.log.records import write_player
from games.models import Match
from games.rules.cards import NAMES, Card, names_in
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action, Move
from games.rules.fair_deal import commitment
from games.rules.hand import spreads
from games.rules.melds import Melds, best_melds
from games.rules.score import write_sheet
from games.rules.showdown import Spread
from games.rules.view import legal_moves
from ginclub.accounts.models import Player
from ginclub.text.times import iso


def _name(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]


def _melds(melds: Melds) -> list[list[str]]:
    return [names_in(meld) for meld in melds]


def write_play(move: Move) -> dict[str, str]:
    return {"action": move.action.value} | ({} if move.card is None else {"card": NAMES[move.card]})


def write_match(match: Match, player: Player, keeper: Timekeeper | None = None) -> dict[str, Any]:
    keeper = keeper or Timekeeper()
    view = match.view(match.seat_of(player))
    return {
        "id": match.id,
        "version": match.version,
        "status": match.status,
        "pace": match.pace,
        "on_timeout": match.on_timeout,
        "rules": match.rules,
        "limit": match.limit,
        "commitment": commitment(match.secret),
        "players": [write_player(match, 0), write_player(match, 1)],
        "seat": view.seat,
        "turn": view.turn,
        "deadline": iso(keeper.deadline(match)) if match.is_running else None,
        "now": iso(keeper.now),
        "gifts": match.gifts,
        "dealer": view.dealer,
        "hand": names_in(view.held),
        "melds": _melds(best_melds(view.held)),
        "deadwood": least_deadwood(view.held),
        "drawn": _name(view.drawn),
        "upcard": _name(view.upcard),
        "pile": [NAMES[card] for card in view.pile],
        "known": names_in(view.known),
        "stock": view.stock,
        "knock_limit": view.knock_limit,
        "legal": [write_play(move) for move in legal_moves(view)],
        **write_sheet(view.sheet),
        "winner": match.winner,
        "ended_by": match.position.ended_by,
    }


def write_matches(matches: list[Match], player: Player) -> list[dict[str, Any]]:
    keeper = Timekeeper(matches)
    return [write_match(match, player, keeper) for match in matches]


def write_event(event: Event) -> dict[str, Any]:
    data = {"number": event.number, "at": iso(event.at), "action": event.action.value}
    if event.action is Action.DEAL:
        return data | {
            "dealer": event.seat,
            "hand": names_in(event.dealt),
            "upcard": _name(event.card),
        }
    details = {
        "card": None if event.action is Action.PASS else _name(event.card),
        "melds": event.melds and _melds(event.melds),
        "by": "clock" if event.by_clock else None,
        "reason": event.reason,
        "deadline": event.deadline and iso(event.deadline),
    }
    return data | {"seat": event.seat} | {key: value for key, value in details.items() if value}


def write_spread(spread: Spread) -> dict[str, Any]:
    return {
        "melds": _melds(spread.melds),
        "laid_off": names_in(spread.laid_off),
        "loose": names_in(spread.loose),
    }


def write_showdowns(match: Match) -> list[dict[str, Any]]:
    lines = write_sheet(match.position.sheet)["hands"]
    return [
        line
        | {
            "knocker": hand.turn if hand.showdown else None,
            "knock_card": _name(hand.knock_card),
            "cards": [write_spread(spread) for spread in spreads(hand)],
        }
        for line, hand in zip(lines, finished_hands(match), strict=True)
    ]
