"""What the table shows to one seat."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import live
from games.models import Match
from games.pages import hand_layout, scoring, story
from games.pages.clock import clock_context
from games.pages.knock_preview import open_knocks
from games.pages.lessons import first_lessons
from games.pages.misses import tell_last_miss
from games.pages.onward import onward_context
from games.pages.seating import seating_of
from games.pages.showdowns import showdown_context
from games.play.hints import hint_for
from games.rules.cards import NAMES
from games.rules.deadwood import least_deadwood
from games.rules.entries import Seat
from games.rules.hand import Phase
from games.rules.variants import Variant
from games.rules.view import SeatView
from games.wording import narration
from games.wording.labels import spoken_object
from ginclub.accounts.models import Player
from ginclub.state import presence

CHOICES = ("hand", "knock", "throwing", "hint", "arrange")  # what a table's address may say

_TASKS = {
    Phase.OFFER: gettext_lazy("Your turn: take the upcard or pass"),
    Phase.STOCK: gettext_lazy("Your turn: draw from the stock"),
    Phase.DRAW: gettext_lazy("Your turn: draw a card"),
    Phase.DISCARD: gettext_lazy("Now discard a card"),
}
_TASKS_AMONG_SEVERAL = {
    Phase.OFFER: gettext_lazy("Hand %(number)d: take the upcard or pass"),
    Phase.STOCK: gettext_lazy("Hand %(number)d: draw from the stock"),
    Phase.DRAW: gettext_lazy("Hand %(number)d: draw a card"),
    Phase.DISCARD: gettext_lazy("Hand %(number)d: discard a card"),
}


class Tab(NamedTuple):
    """One open hand in the strip."""

    number: str
    back: str
    deadwood: str
    state: str
    label: str
    is_shown: bool


def table_context(
    match: Match,
    player: Player,
    choices: Mapping[str, str],
    *,
    unseen: list[int],
    order: str,
    own_orders: Mapping[str, list[str]],
) -> dict[str, Any]:
    seat = match.seat_of(player)
    context = {
        "match": seating_of(match, seat),
        "version": str(match.version),
        "played_version": str(match.played_version),
        "place": match.place,
        "mine": match.turn == seat,
        "score": scoring.game_scores(match.position.sheet, seat),
        "games_won": scoring.games_won(match.position.sheet, seat),
        "refresh": urlencode({"at": match.played_version}),
        **_presence(match, seat),
        **onward_context(match, player),
    }
    if match.is_running:
        context |= clock_context(match, seat)
        context["task"] = _("Your turn") if match.turn == seat else _("Your opponent’s turn")
    else:
        context["task"] = narration.tell_verdict(match, seat)
    context["remarks"] = _remarks(match, seat, context.get("clock_notes", []))
    if unseen:
        showdown = showdown_context(match, seat, unseen[0])
        return context | {"showdown": showdown, "story": showdown["story"], "more": unseen[1:]}
    return context | _hand_context(match, player, choices, order, own_orders)


def _remarks(match: Match, seat: Seat, clock_notes: list[str]) -> list[str]:
    position = match.position
    remarks = [
        tell_last_miss(match, seat) if position.rules.hands_at_once > 1 else "",
        *clock_notes,
        narration.tell_ending(match, seat) if position.ended_by not in (None, "score") else "",
        scoring.tell_standing(position, seat),
    ]
    return list(filter(None, remarks))


def _presence(match: Match, seat: Seat) -> dict[str, Any]:
    if not live.shares_presence(match):
        return {"stamp": live.stamp(match.version, [False, False])}
    opponent = match.player_at(1 - seat)
    there = opponent is not None and presence.is_there(opponent.pk, match.place)
    # The reader counts as there, or their page would fetch itself again on connecting.
    seats = [s == seat or there for s in (0, 1)]
    return {"stamp": live.stamp(match.version, seats), "opponent_is_there": there}


def _hand_context(
    match: Match,
    player: Player,
    choices: Mapping[str, str],
    order: str,
    own_orders: Mapping[str, list[str]],
) -> dict[str, Any]:
    seat = match.seat_of(player)
    views, following = match.open_views(seat), match.view(seat)
    view = next((v for v in views if str(v.number) == choices.get("hand")), following)
    playing = match.turn == seat and view.is_next
    events = story.events_of(match, seat, view)
    news = story.news_in(events, seat)
    own, arranging = own_orders.get(str(view.number), []), "arrange" in choices
    knocks, rows = open_knocks(view), hand_layout.lay_out(view, order, own)
    best_knock = next(iter(knocks.values()), None)
    kept = {name: choices[name] for name in CHOICES if name in choices}
    context = {
        "view": view,
        "playing": playing,
        "number": str(view.number),
        "next_number": str(following.number),
        "refresh": urlencode(kept | {"hand": view.number, "at": match.played_version}),
        "doubled": view.rules.multiplier(view.first_upcard) > 1,
        "hidden_cards": range(10 - view.known.bit_count()),
        "buried": view.pile[-4:-1],
        "news": story.news_with_cards(match, seat, news),
        "spoken_news": list(narration.tell(match, seat, news, spoken_object)),
        "story": story.story_context(match, seat, events),
        "grid": story.draw_grid(view),
        "legend": story.grid_legend().items(),
        "rows": rows,
        "widest_row": max(map(len, rows)),
        "arranging": arranging,
        "own_order": " ".join(s.code for row in rows for s in row) if own or arranging else "",
        "deadwood": str(least_deadwood(view.held)),
        "best_knock": best_knock,
        "has_gin": best_knock and not best_knock.deadwood,
        "knock": knocks.get(choices.get("knock", "")),
        "selected": choices.get("card"),
        "has_played": match.position.attendance[seat].has_played,
        "has_hints": playing and match.has_hints,
    }
    if context["has_gin"] and choices.get("throwing") in NAMES:
        context["throwing"] = choices["throwing"]
    if view.rules.variant is Variant.OKLAHOMA:
        context["no_knock"] = _why_no_knock(view)
    if len(views) > 1:
        context |= {"tabs": _tabs(views, view), "back": _back(view)}
    if match.turn == seat and not (context["knock"] or "throwing" in context):
        context["task"] = _task(view)
    if arranging:
        context["task"] = _("Drag a card, or tap it and an arrow")
    elif playing:
        context |= first_lessons(match, player, view, may_knock=bool(knocks))
    if context["has_hints"] and "hint" in choices:
        move, context["hint"] = hint_for(match, player)
        context["advised"] = move.action.value
        context["selected"] = None if move.card is None else NAMES[move.card]
    return context


def _task(view: SeatView) -> str:
    if view.rules.hands_at_once == 1:
        return str(_TASKS[view.phase])
    if view.is_next:
        sentence = str(_TASKS_AMONG_SEVERAL[view.phase])
    elif view.turn == view.seat:
        sentence = _("Hand %(number)d comes later in this turn")
    else:
        sentence = _("Hand %(number)d waits for your opponent")
    return sentence % {"number": view.number}


def _why_no_knock(view: SeatView) -> str:
    if not view.knock_limit:
        return _("No knock: an ace was turned up first")
    return _("No knock with deadwood over %(limit)d") % {"limit": view.knock_limit}


def _back(view: SeatView) -> str:
    """A hand takes over the backs of the one that it replaces, so no two open ones share theirs."""
    number, at_once = view.number, view.rules.hands_at_once
    while number > at_once:
        number = view.sheet.numbers[number - at_once - 1]
    return f"back-{number - 1}"


def _tabs(views: list[SeatView], shown: SeatView) -> list[Tab]:
    labels = {
        "now": _("Hand %(number)d, being played, deadwood %(deadwood)d"),
        "waits": _("Hand %(number)d, waiting for you, deadwood %(deadwood)d"),
        "done": _("Hand %(number)d, waiting for your opponent, deadwood %(deadwood)d"),
    }

    def tab(view: SeatView) -> Tab:
        state = "done" if view.turn != view.seat else "now" if view.is_next else "waits"
        deadwood = least_deadwood(view.held)
        label = labels[state] % {"number": view.number, "deadwood": deadwood}
        is_shown = view.number == shown.number
        return Tab(str(view.number), _back(view), str(deadwood), state, label, is_shown)

    return [tab(view) for view in views]
