"""Hands that have ended: which of them a player has yet to see, and how one is shown."""

from typing import Any

from django.utils.translation import gettext as _

from games.log import history
from games.models import Match
from games.pages import story
from games.pages.scoring import arithmetic, tell_games_reached
from games.rules.entries import Seat
from games.rules.hand import spreads
from games.wording import narration
from games.wording.labels import seat_name

LOOK_BACK = 40  # entries: the opponent's turn in eight hands, with room to spare


def unseen_hands(match: Match, seat: Seat, hands_seen: int) -> list[int]:
    """In the order of ending. Whoever has played since, by the API say, is past a hand."""
    numbers = match.position.sheet.numbers[hands_seen:]
    if not numbers or not match.position.attendance[seat].has_played:
        return list(numbers)
    played_in = set()
    for hand, entry in match.log.order_by("-number").values_list("hand", "data")[:LOOK_BACK]:
        if entry["action"] in history.CARD_PLAYS:
            played_in.add(hand)
            if entry["seat"] == seat and "by" not in entry:
                return [number for number in numbers if number in played_in]
    return list(numbers)


def showdown_context(match: Match, seat: Seat, number: int) -> dict[str, Any]:
    hand, sheet = history.finished_hand(match, number), match.position.sheet
    line, rules = sheet.line_of(number), match.position.rules
    assert hand
    assert line
    knocker = hand.turn if hand.showdown else None
    sides = [
        {
            "name": _("You") if s == seat else seat_name(match, s),
            "spread": spreads(hand)[s],
            "knock_card": hand.knock_card if s == knocker else None,
            "won": s == line.winner,
        }
        for s in (1 - seat, seat)
    ]
    events = story.events_of(match, seat, hand)
    by_clock = [event for event in story.news_in(events, seat) if event.by_clock]
    return {
        "number": number,
        "count": sheet.numbers.index(number) + 1,
        "line": line,
        "won": line.winner == seat,
        "headline": narration.tell_hand(match, seat, line),
        "arithmetic": arithmetic(hand, line, rules) + tell_games_reached(line, rules),
        "sides": sides,
        "missed": story.news_with_cards(match, seat, by_clock),
        "story": story.story_context(match, seat, events),
    }
