"""What has happened in a hand, as the table shows it: the news, the story and the grid of cards."""

from functools import cache
from typing import Any, NamedTuple

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.log import history
from games.log.history import CARD_PLAYS, Event
from games.log.story import story_of
from games.models import Match
from games.rules.cards import DECK, Card, cards_in, mask_of, rank_of
from games.rules.entries import Action, Seat
from games.rules.hand import Hand
from games.rules.view import SeatView
from games.templatetags.cards import draw_card, draw_chip
from games.wording import narration
from games.wording.labels import SUIT_SIGNS, rank_label

_MARK = 0xF0000  # private-use characters stand in for cards while a sentence is escaped
_LEAVE_THE_UPCARD = (Action.PASS, Action.DRAW_STOCK)


def events_of(match: Match, seat: Seat, hand: SeatView | Hand) -> list[Event]:
    """A hand's steps tell all but which of them the clock made, so the log is seldom read."""
    if any(attendance.turns_missed for attendance in match.position.attendance):
        return list(history.events(match, seat, hand.number))
    head = (0, hand.number, match.started_at)
    events = [Event(*head, Action.DEAL, hand.dealer, False, hand.first_upcard)]
    for actor, action, card in hand.steps:
        shown = None if action is Action.DRAW_STOCK else card
        left = card if action in _LEAVE_THE_UPCARD else None
        events.append(Event(*head, action, actor, False, shown, left))
    if isinstance(hand, Hand) and hand.showdown:
        events.append(Event(*head, Action.KNOCK, hand.turn, False, hand.knock_card))
    return events


def news_in(events: list[Event], seat: Seat) -> list[Event]:
    """Since the reader's last play. Where the clock has played since, the news starts there."""
    news = history.since_last_play(events, seat)
    missed = [n for n, event in enumerate(news) if event.by_clock and event.action in CARD_PLAYS]
    return news[missed[0] :] if missed and news[missed[0]].seat == seat else news


def news_with_cards(match: Match, seat: Seat, events: list[Event]) -> list[str]:
    told = narration.tell(match, seat, events, lambda card: chr(_MARK + card), narration.brief_name)
    return [_with_chips(sentence) for sentence in told]


def _with_chips(sentence: str) -> str:
    marks = (ord(sign) for sign in sentence if ord(sign) - _MARK in DECK)
    chips = {mark: draw_chip(mark - _MARK) for mark in marks}
    return mark_safe(conditional_escape(sentence).translate(chips))


class Turn(NamedTuple):
    owner: str
    who: str
    left: str
    took: str
    threw: str


def story_context(match: Match, seat: Seat, events: list[Event]) -> dict[str, Any]:
    story = story_of(events, seat)
    owners = {seat: "yours", 1 - seat: "theirs", None: "dealt"}
    names = {seat: _("You"), 1 - seat: narration.brief_name(match, 1 - seat)}
    tags = {
        seat: names[seat],
        1 - seat: pgettext("short for opponent", "Opp."),
        None: pgettext("turned the card up", "Deal"),
    }
    blind = {Action.PASS: _("pass"), Action.DRAW_STOCK: _("stock")}
    turns: list[Turn] = []
    for play in story.plays:
        if play.action in (Action.DISCARD, Action.KNOCK):
            turns[-1] = turns[-1]._replace(threw=_chip(play.card))
        else:
            took = blind.get(play.action) or _chip(play.card)
            turns.append(Turn(owners[play.seat], names[play.seat], _chip(play.let_go), took, ""))
        if play.by_clock:
            who = _("The clock, for you") if play.seat == seat else _("The clock, for them")
            turns[-1] = turns[-1]._replace(who=who)
    return {
        "number": str(story.number),
        "turns": turns[::-1],
        "pile": [(draw_card(card), owners[by], tags[by]) for card, by in story.pile],
        "let_go": mark_safe(" ".join(map(draw_chip, story.let_go))),
    }


def _chip(card: Card | None) -> str:
    return "" if card is None else draw_chip(card)


def draw_grid(view: SeatView) -> str:
    """The rows of a table that says what this player knows of each of the 52 cards."""
    masks = {"held": view.held, "thrown": mask_of(view.pile), "taken": view.known}
    where = {card: kind for kind, mask in masks.items() for card in cards_in(mask)}
    cells = _cells(get_language())
    rows = (
        f'<tr><th scope="row">{sign}\ufe0e</th>'
        + "".join(cells[rank_of(c), where.get(c, "unknown")] for c in DECK[13 * n : 13 * n + 13])
        + "</tr>"
        for n, sign in enumerate(SUIT_SIGNS)
    )
    return mark_safe("".join(rows))


def grid_legend() -> dict[str, str]:
    return {
        "held": _("In my hand"),
        "thrown": _("In the pile"),
        "taken": _("Taken by the opponent"),
        "unknown": _("Unseen"),
    }


@cache
def _cells(_language: str) -> dict[tuple[int, str], str]:
    cell = '<td class="{}">{}<span class="unseen"> {}</span></td>'
    return {
        (rank, kind): format_html(cell, kind, rank_label(rank), label)
        for rank in range(13)
        for kind, label in grid_legend().items()
    }
