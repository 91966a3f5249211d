"""What the table shows to one seat."""

from typing import Any

from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games import live, notices
from games.clock import absences, extensions
from games.clock.deadlines import Timekeeper
from games.log import history
from games.log.history import Event
from games.models import Match
from games.pages import hand_layout, scoring
from games.pages.knock_preview import open_knocks
from games.play import notebook
from games.rules.cards import DECK, Card, mask_of
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action, Seat
from games.rules.hand import Phase
from games.rules.view import SeatView
from games.templatetags.cards import draw_chip
from games.terms import Pace
from games.wording import narration
from games.wording.labels import SUIT_SIGNS, rank_label, spoken_card
from ginclub.accounts.models import Player
from ginclub.state import presence
from ginclub.text.times import iso

SHORT_TIME = 3600
_MARK = 0xF0000  # private-use characters stand in for cards while a sentence is escaped


def unseen_showdown(match: Match, player: Player, events: list[Event]) -> int | None:
    """The number of the last hand, unless this player has seen it or played on."""
    hands, seat = len(match.position.sheet.lines), match.seat_of(player)
    if not hands or _has_played(events, seat):
        return None
    return hands if notebook.notebook_of(match, player).hands_seen < hands else None


def _has_played(events: list[Event], seat: Seat) -> bool:
    not_plays = (Action.DEAL, Action.EXTEND, Action.TIMEOUT)
    return any(e.seat == seat and not e.by_clock and e.action not in not_plays for e in events)


def table_context(match: Match, player: Player, events: list[Event], order: str) -> dict[str, Any]:
    seat = match.seat_of(player)
    view, news = match.view(seat), history.since_last_play(events, seat)
    opponent = match.opponent_of(player)
    there = presence.who_is_at([match.place]) if match.pace == Pace.LIVE else set()
    seated = [(pk, match.place) in there for pk in (match.host_id, match.guest_id)]
    knocks, rows = open_knocks(view), hand_layout.lay_out(view, order)
    told = narration.tell(match, seat, news, _mark, narration.brief_name)
    waiting = Match.objects.waiting_for(player).values_list("pk", flat=True)
    return {
        "match": match,
        "seat": seat,
        "view": view,
        "mine": view.turn == seat,
        "stamp": live.stamp(match.version, seated),
        "opponent": opponent,
        "opponent_seat": 1 - seat,
        "opponent_is_there": seated[1 - seat],
        "score": [(game.points[seat], game.points[1 - seat]) for game in view.sheet.games],
        "hand_number": len(view.sheet.lines) + 1,
        "doubled": view.rules.multiplier(view.first_upcard) > 1,
        "hidden_cards": range(10 - view.known.bit_count()),
        "news": [_with_chips(sentence) for sentence in told],
        "spoken_news": list(narration.tell(match, seat, news, spoken_card)),
        "rows": rows,
        "widest_row": max(sum(map(len, row)) for row in rows),
        "deadwood": least_deadwood(view.held),
        "knocks": knocks,
        "best_knock": next(iter(knocks.values()), None),
        "grid": _grid(view),
        "sheet": scoring.sheet_context(match, seat),
        "waiting": list(waiting),
        "has_played": match.position.attendance[seat].has_played,
        **(_clock(match, seat, view, events) if match.is_running else {}),
    }


def _clock(match: Match, seat: Seat, view: SeatView, events: list[Event]) -> dict[str, Any]:
    keeper, mine = Timekeeper(), view.turn == seat
    deadline = keeper.deadline(match)
    last_chance = mine and match.position.attendance[seat].missed_last
    tasks = {
        Phase.OFFER: _("Your turn: take the upcard or pass"),
        Phase.STOCK: _("Your turn: draw from the stock"),
        Phase.DRAW: _("Your turn: draw a card"),
        Phase.DISCARD: _("Now discard a card"),
    }
    return {
        "task": tasks[view.phase] if mine else _("Your opponent’s turn"),
        "deadline": None if match.is_club_player(view.turn) else deadline,
        "deadline_iso": iso(deadline),
        "now_iso": iso(keeper.now),
        # The countdown appears only when time is short, which in a live match it always is.
        "count_from": 10**9 if match.pace == Pace.LIVE else min(SHORT_TIME, match.limit // 5),
        "clock_notes": [
            *narration.tell_extensions(match, seat, events),
            *([notices.cost_of_a_miss(match, seat)] if last_chance else []),
        ],
        "back_at": absences.back_at(match.player_at(1 - seat)) if match.covers_absence else None,
        "may_give": match.gifts < extensions.MOST_GIFTS,
    }


def _mark(card: Card) -> str:
    return chr(_MARK + card)


def _with_chips(sentence: str) -> str:
    chips = {
        ord(sign): draw_chip(ord(sign) - _MARK) for sign in sentence if ord(sign) - _MARK in DECK
    }
    return mark_safe(conditional_escape(sentence).translate(chips))


def _grid(view: SeatView) -> dict[str, Any]:
    """What this player knows of each of the 52 cards."""
    kinds = {
        "mine": (view.held, _("In my hand")),
        "pile": (mask_of(view.pile), _("In the pile")),
        "theirs": (view.known, _("Taken by the opponent")),
        "unknown": (view.unseen, _("Unseen")),
    }
    ranks = [rank_label(rank) for rank in range(13)]
    where = {
        c: (kind, label) for kind, (mask, label) in kinds.items() for c in DECK if mask >> c & 1
    }
    return {
        "rows": [
            (sign, [(ranks[rank], *where[13 * suit + rank]) for rank in range(13)])
            for suit, sign in enumerate(SUIT_SIGNS)
        ],
        "legend": [(kind, label) for kind, (_mask, label) in kinds.items()],
    }
