"""The match's page, and the forms that play on it. With htmx, only the table is sent back."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.clock import extensions
from games.log.lookup import find_match
from games.models import Match
from games.pages import scoring
from games.pages.knock_preview import BIG_GIN, open_knocks
from games.pages.misses import tell_all_misses
from games.pages.onward import onward_context
from games.pages.seating import seating_of
from games.pages.showdowns import showdown_context, unseen_hands
from games.pages.table import table_context
from games.play import notebook
from games.play.moves import play_move, read_move
from games.rules.cards import NAMES
from games.rules.entries import Action
from games.wording import narration
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.errors import ClubError, NotFound
from ginclub.text.cleaning import whole_number
from ginclub.web import slots
from ginclub.web.handling import takes_moves
from ginclub.web.pages import is_htmx


def _show(
    request: HttpRequest,
    match: Match,
    choices: Mapping[str, str],
    *,
    all_seen: bool = False,
    **extra: Any,
) -> HttpResponse:
    player, partial = player_of(request), is_htmx(request)
    kept = notebook.notebook_of(match, player)
    unseen: list[int] = []
    if not (match.is_running and all_seen):
        unseen = unseen_hands(match, match.seat_of(player), kept.hands_seen)
        if not (match.is_running or unseen):
            to_summary = HttpResponseClientRedirect(match.get_absolute_url())
            return to_summary if partial else _summary(request, match, kept.text)

    order = request.COOKIES.get("sort", "")
    context = table_context(
        match, player, choices, unseen=unseen, order=order, own_orders=kept.orders
    )
    context |= slots.about(match=match) | extra
    if not partial:
        return render(request, "games/table.html", context)
    context["stays_in_room"] = request.headers.get("HX-Target") != "main"
    return render(request, "games/_table_update.html", context)


def _summary(request: HttpRequest, match: Match, notes: str) -> HttpResponse:
    player = player_of(request)
    seat = match.seat_of(player)
    context = {
        "match": seating_of(match, seat),
        "won": match.winner == seat,
        "verdict": narration.tell_verdict(match, seat),
        "ending": narration.tell_ending(match, seat),
        "sheet": scoring.sheet_context(match.position, seat),
        "notes": notes,
        "misses": tell_all_misses(match, seat),
        **onward_context(match, player),
    }
    return render(request, "games/summary.html", context | slots.about(match=match))


def _after_post(request: HttpRequest, match: Match, **extra: Any) -> HttpResponse:
    """The table as it is now. Once the turn is over, it stays on the hand just played."""
    if not is_htmx(request):
        return redirect(match)
    waits = match.turn == match.seat_of(player_of(request))
    return _show(request, match, {} if waits else {"hand": request.POST.get("hand", "")}, **extra)


def _hand_of(request: HttpRequest) -> int:
    return whole_number(request.POST.get("hand", "")) or 0


def _refuse(request: HttpRequest, match_id: str, refused: ClubError) -> HttpResponse:
    match = find_match(match_id, player_of(request))
    if not is_htmx(request):
        messages.error(request, refused.message)
    return _after_post(request, match, refusal=refused.message)


@open_to_guests
@require_safe
@login_required
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    # The match that the arrow led to may have been played since, on another screen or by the clock.
    if request.headers.get("HX-Target") == "main" and match.turn == 1 - match.seat_of(player):
        following = onward_context(match, player)["next_match"]
        return redirect(following) if following else HttpResponseClientRedirect("/")
    choices = {name: request.GET.get(name, "") for name in request.GET}
    # A refresh says what it showed, and at which version: after a play that is out of date.
    if choices.get("at", str(match.played_version)) != str(match.played_version):
        choices = {} if match.turn == match.seat_of(player) else {"hand": choices.get("hand", "")}
    return _show(request, match, choices)


@open_to_guests
@takes_moves
@require_POST
@login_required
def move(request: HttpRequest, match_id: str) -> HttpResponse:
    player, form = player_of(request), request.POST
    card, melds = form.get("card") or None, form.get("melds")
    version = whole_number(form.get("version", ""))
    try:
        chosen = read_move(
            {
                "action": form.get("action"),
                "card": None if card == BIG_GIN else card,
                "melds": [meld.split() for meld in melds.split(",")] if melds else None,
            }
        )
        if chosen.action is Action.DISCARD and chosen.card is not None and "sure" not in form:
            match = find_match(match_id, player)
            knocks = open_knocks(match.view(match.seat_of(player))).values()
            if (version or 0) >= match.played_version and any(not k.deadwood for k in knocks):
                return _show(request, match, {"throwing": NAMES[chosen.card]})
        match = play_move(
            match_id=match_id,
            player=player,
            version=version,
            action=chosen.action,
            card=chosen.card,
            melds=chosen.melds,
        )
    except ClubError as refused:
        return _refuse(request, match_id, refused)
    if chosen.action is Action.DISCARD and (order := form.get("order", "").split()):
        with suppress(ClubError):  # the discard may have ended the hand
            notebook.save_order(match=match, player=player, hand=_hand_of(request), cards=order)
    # A player is past whatever ended before their play, and a hand that it ended is dealt anew.
    is_latest = match.played_version - 1 == version
    return _after_post(request, match, all_seen=is_latest, goes_on=player.goes_to_next_match)


@open_to_guests
@require_POST
@login_required
def seen(request: HttpRequest, match_id: str) -> HttpResponse:
    player, hands = player_of(request), whole_number(request.POST.get("hands", "")) or 0
    match = find_match(match_id, player)
    notebook.mark_seen(match=match, player=player, hands=hands)
    return _after_post(request, match, goes_on=player.goes_to_next_match)


@open_to_guests
@require_POST
@login_required
def arrange(request: HttpRequest, match_id: str) -> HttpResponse:
    """Keeps the `order` of a hand's cards, after moving one `card` a place to either `side`."""
    player, form = player_of(request), request.POST
    match, number = find_match(match_id, player), _hand_of(request)
    order, card = form.get("order", "").split(), form.get("card", "")
    if card in order and "side" in form:
        place = max(order.index(card) + (-1 if form["side"] == "left" else 1), 0)
        order.remove(card)
        order.insert(place, card)
    try:
        cards = [] if "sort" in form else order
        notebook.save_order(match=match, player=player, hand=number, cards=cards)
    except ClubError as refused:
        return _refuse(request, match_id, refused)
    choices = {"hand": str(number)} | ({"arrange": "", "card": card} if "side" in form else {})
    if not is_htmx(request):
        return redirect(f"{match.get_absolute_url()}?{urlencode(choices)}")
    # After a drag the page shows the order already.
    return _show(request, match, choices) if "sort" in form else HttpResponse(status=204)


@takes_moves
@require_POST
@login_required
def gift(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = extensions.give_time(match_id=match_id, player=player_of(request))
    except ClubError as refused:
        return _refuse(request, match_id, refused)
    response = _after_post(request, match)
    if is_htmx(request):
        response.status_code = 201  # so that a copy of this request gives no more
    return response


@open_to_guests
@require_safe
@login_required
def hand(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = find_match(match_id, player_of(request))
    if match.position.sheet.line_of(number) is None:
        raise NotFound
    seat = match.seat_of(player_of(request))
    context = {"match": seating_of(match, seat), "showdown": showdown_context(match, seat, number)}
    return render(request, "games/hand.html", context | slots.about(match=match))


@open_to_guests
@require_safe
@login_required
def turns_waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_turns_waiting.html")
