"""The match's page, and the forms that play on it. With htmx, only the table is sent back."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.clock import extensions
from games.log import history
from games.log.lookup import find_match
from games.models import Match
from games.pages import hand_layout, scoring
from games.pages.knock_preview import BIG_GIN, open_knocks
from games.pages.table import table_context, unseen_showdown
from games.play import notebook
from games.play.hints import hint_for
from games.play.moves import play_move, read_move
from games.rules.cards import NAMES
from games.rules.entries import Action
from games.wording import narration
from ginclub.accounts.caller import player_of
from ginclub.errors import ClubError, NotFound
from ginclub.text.cleaning import whole_number
from ginclub.web import slots
from ginclub.web.pages import is_htmx


def show(request: HttpRequest, match: Match, **extra: Any) -> HttpResponse:
    player, partial = player_of(request), is_htmx(request)
    seat = match.seat_of(player)
    events = history.current_events(match, seat)
    unseen = unseen_showdown(match, player, events)
    if not match.is_running and not unseen:
        return (
            HttpResponseClientRedirect(match.get_absolute_url())
            if partial
            else _summary(request, match)
        )

    order = request.COOKIES.get("sort", "")
    context = table_context(match, player, events, order) | slots.about(match=match) | extra
    context["knock"] = context["knocks"].get(request.GET.get("knock"))
    context["next_match"] = next((pk for pk in context["waiting"] if pk != match.pk), None)
    context.setdefault("selected", request.GET.get("card"))
    if unseen:
        context["showdown"] = scoring.showdown_context(match, seat, unseen)
    if not match.is_running:
        context["task"] = narration.tell_verdict(match, seat)
    if "hint" in request.GET and match.club_player and context["mine"]:
        move, context["hint"] = hint_for(match, player)
        context["selected"] = None if move.card is None else NAMES[move.card]
    if partial:
        return render(request, "games/_table_update.html", context)
    context.setdefault("notes", notebook.notebook_of(match, player).text)
    context["order"] = order if order in hand_layout.ORDERS else hand_layout.ORDERS[0]
    context["always_waits"] = extensions.always_waits(match, player)
    return render(request, "games/table.html", context)


def _summary(request: HttpRequest, match: Match) -> HttpResponse:
    player = player_of(request)
    seat = match.seat_of(player)
    context = {
        "match": match,
        "seat": seat,
        "opponent": match.opponent_of(player),
        "opponent_seat": 1 - seat,
        "verdict": narration.tell_verdict(match, seat),
        "ending": narration.tell_ending(match, seat),
        "sheet": scoring.sheet_context(match, seat),
        "notes": notebook.notebook_of(match, player).text,
        "next_match": Match.objects.waiting_for(player).values_list("pk", flat=True).first(),
    }
    return render(request, "games/summary.html", context | slots.about(match=match))


def _after_post(
    request: HttpRequest, match_id: str, refused: ClubError | None = None
) -> HttpResponse:
    """The table as it is now, with the reason if nothing changed."""
    match = find_match(match_id, player_of(request))
    if is_htmx(request):
        return show(request, match, refusal=refused and refused.message)
    if refused:
        messages.error(request, refused.message)
    return redirect(match)


@require_safe
@login_required
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    return show(request, find_match(match_id, player_of(request)))


@require_POST
@login_required
def move(request: HttpRequest, match_id: str) -> HttpResponse:
    player, form = player_of(request), request.POST
    card, melds = form.get("card"), form.get("melds")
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
            best = next(iter(open_knocks(match.view(match.seat_of(player))).values()), None)
            if best and not best.deadwood:
                return show(request, match, throwing=NAMES[chosen.card])
        play_move(
            match_id=match_id,
            player=player,
            version=whole_number(form.get("version", "")),
            action=chosen.action,
            card=chosen.card,
            melds=chosen.melds,
        )
    except ClubError as refused:
        return _after_post(request, match_id, refused)
    return _after_post(request, match_id)


@require_POST
@login_required
def seen(request: HttpRequest, match_id: str) -> HttpResponse:
    player, hands = player_of(request), whole_number(request.POST.get("hands", "")) or 0
    notebook.mark_seen(match=find_match(match_id, player), player=player, hands=hands)
    return _after_post(request, match_id)


@require_POST
@login_required
def gift(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        extensions.give_time(match_id=match_id, player=player_of(request))
    except ClubError as refused:
        return _after_post(request, match_id, refused)
    return _after_post(request, match_id)


@require_safe
@login_required
def hand(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = find_match(match_id, player_of(request))
    if not 1 <= number <= len(match.position.sheet.lines):
        raise NotFound
    showdown = scoring.showdown_context(match, match.seat_of(player_of(request)), number)
    return render(request, "games/hand.html", {"match": match, "showdown": showdown})


@require_safe
@login_required
def turns_waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "games/_turns_waiting.html")
